//! What the interpreter itself shows while the game stands still.

use footlight_core::{Picture, Point, Rect, Rgb};
use scumm_scene::{Charset, HEIGHT, WIDTH};
use serde::{Deserialize, Serialize};

use crate::controls::Press;
use crate::keys;
use crate::machine::Machine;
use crate::saves::{Request, Slot};
use crate::steps::Step;
use crate::text::FIRST_CHARSET;

const SLOTS: u8 = 9;
const PANEL_WIDTH: i32 = 200;
const ROW_HEIGHT: i32 = 14;
const MARGIN: i32 = 4;
const BACKGROUND: Rgb = Rgb::new(0x20, 0x1C, 0x50);
const CHOSEN: Rgb = Rgb::new(0x58, 0x50, 0xB0);
const HEADING: Rgb = Rgb::new(0xFF, 0xE0, 0x60);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Menu {
    Paused,
    Main,
    Save,
    Load,
    Restart,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct OpenMenu {
    menu: Menu,
    chosen: usize,
}

#[derive(Clone, Copy)]
enum Choice {
    Close,
    Open(Menu),
    Ask(Request),
    Restart,
    Quit,
}

/// The heading, and then each choice.
struct Page {
    heading: &'static str,
    choices: Vec<(String, Choice)>,
}

impl Page {
    fn panel(&self) -> Rect {
        let height = ROW_HEIGHT * (self.choices.len() as i32 + 1) + 2 * MARGIN;
        Rect::sized(
            Point::new((WIDTH - PANEL_WIDTH) / 2, (HEIGHT - height) / 2),
            PANEL_WIDTH,
            height,
        )
    }

    /// The heading is row 0.
    fn row(&self, row: usize) -> Rect {
        let corner = self.panel().top_left() + Point::new(MARGIN, MARGIN + ROW_HEIGHT * row as i32);
        Rect::sized(corner, PANEL_WIDTH - 2 * MARGIN, ROW_HEIGHT)
    }

    fn choice_at(&self, point: Point) -> Option<usize> {
        (0..self.choices.len()).find(|index| self.row(index + 1).contains(point))
    }
}

impl Machine {
    pub fn open_menu(&mut self, menu: Menu) {
        self.menu = Some(OpenMenu { menu, chosen: 0 });
        self.revision += 1;
    }

    fn page(&self, menu: Menu) -> Page {
        let fixed = |heading, choices: &[(&str, Choice)]| Page {
            heading,
            choices: choices.iter().map(|(label, choice)| ((*label).to_owned(), *choice)).collect(),
        };
        match menu {
            Menu::Paused => fixed("Paused", &[("Play", Choice::Close)]),
            Menu::Restart => {
                fixed("Start again?", &[("No", Choice::Close), ("Yes", Choice::Restart)])
            }
            Menu::Main => fixed(
                "Menu",
                &[
                    ("Save", Choice::Open(Menu::Save)),
                    ("Load", Choice::Open(Menu::Load)),
                    ("Play", Choice::Close),
                    ("Quit", Choice::Quit),
                ],
            ),
            Menu::Save => Page { heading: "Save", choices: self.slots(Request::Save) },
            Menu::Load => Page { heading: "Load", choices: self.slots(Request::Load) },
        }
    }

    fn slots(&self, request: fn(Slot) -> Request) -> Vec<(String, Choice)> {
        let choice = |number| {
            let slot = Slot::Player(number);
            let label = match self.saves.game(slot) {
                Some(state) => format!("{number}. After {} minutes", state.clock.minutes()),
                None => format!("{number}. Empty"),
            };
            (label, Choice::Ask(request(slot)))
        };
        (1..=SLOTS).map(choice).chain([("Cancel".to_owned(), Choice::Close)]).collect()
    }

    pub fn point_in_menu(&mut self, open: OpenMenu, point: Point) {
        if let Some(chosen) = self.page(open.menu).choice_at(point) {
            self.menu = Some(OpenMenu { chosen, ..open });
            self.revision += 1;
        }
    }

    pub fn press_in_menu(&mut self, open: OpenMenu, press: Press) {
        let page = self.page(open.menu);
        let count = page.choices.len();
        self.revision += 1;
        let index = match press {
            Press::Click(_, point) => page.choice_at(point),
            Press::Key(keys::RETURN) => Some(open.chosen),
            Press::Key(key @ (keys::UP | keys::DOWN)) => {
                let step = if key == keys::UP { count - 1 } else { 1 };
                self.menu = Some(OpenMenu { chosen: (open.chosen + step) % count, ..open });
                None
            }
            Press::Key(keys::ESCAPE | keys::F5 | keys::SPACE) => return self.menu = None,
            // A choice is also made by its first letter or digit.
            Press::Key(key) => page.choices.iter().position(|(label, _)| {
                u8::try_from(key).is_ok_and(|key| key.eq_ignore_ascii_case(&label.as_bytes()[0]))
            }),
        };
        if let Some(index) = index {
            self.choose(page.choices[index].1);
        }
    }

    fn choose(&mut self, choice: Choice) {
        if matches!(choice, Choice::Ask(Request::Load(slot)) if self.saves.game(slot).is_none()) {
            return;
        }
        self.menu = None;
        match choice {
            Choice::Close => {}
            Choice::Open(menu) => self.open_menu(menu),
            Choice::Ask(request) => self.carry_out(request),
            Choice::Restart => self.then([Step::Restart]),
            Choice::Quit => self.then([Step::Quit]),
        }
    }

    /// In colours of its own, since the game's palette may be dark, and in the game's letters.
    pub fn draw_menu(&self, picture: &mut Picture) {
        let Some(open) = self.menu else { return };
        let page = self.page(open.menu);
        fill(picture, page.panel(), BACKGROUND);
        fill(picture, page.row(open.chosen + 1), CHOSEN);
        let Ok(font) = self.game.charset(FIRST_CHARSET) else { return };
        write(picture, font, page.heading, page.row(0), HEADING);
        for (index, (label, _)) in page.choices.iter().enumerate() {
            write(picture, font, label, page.row(index + 1), Rgb::WHITE);
        }
    }
}

/// `area` is on the screen.
fn fill(picture: &mut Picture, area: Rect, colour: Rgb) {
    for y in area.top..area.bottom {
        let row = (y * WIDTH + area.left) as usize..(y * WIDTH + area.right) as usize;
        picture.pixels_mut()[row].fill(colour.to_pixel());
    }
}

fn write(picture: &mut Picture, font: &Charset, text: &str, row: Rect, ink: Rgb) {
    let spare = Point::new(row.width() - font.width(text.as_bytes()), row.height() - font.height);
    let mut pen = row.top_left() + Point::new(spare.x / 2, spare.y / 2);
    for glyph in text.bytes().filter_map(|letter| font.glyph(letter)) {
        for (offset, value) in glyph.pixels().filter(|(offset, _)| row.contains(pen + *offset)) {
            fill(
                picture,
                Rect::sized(pen + offset, 1, 1),
                if value == 1 { ink } else { Rgb::BLACK },
            );
        }
        pen.x += glyph.bounds.right;
    }
}
