//! The menus of `installMenu`. Their bar lies above the stage, and covers none of it.

use footlight_core::{Point, Rect};
use lingo::Str;
use serde::{Deserialize, Serialize};

use super::canvas::Lettering;
use super::chores::Chore;
use super::{STAGE, WindowId, life};
use crate::Vm;

const MOST_MENUS: usize = 32;
const MOST_ITEMS: usize = 128;
const BAR_HEIGHT: i32 = 20;
const ITEM_HEIGHT: i32 = 18;
pub(super) const TITLE_MARGIN: i32 = 8;
/// Room for a check mark on the left of an item, and twice over for a shortcut on its right.
pub(super) const ITEM_MARGIN: i32 = 18;
const WIDEST_NAME: i32 = 240;

/// The Macintosh's `≈` and `√` are also given as Windows reads their bytes.
const SCRIPT_MARKS: [char; 4] = ['|', '≈', 'Å', '¼'];
const CHECK_MARKS: [char; 2] = ['√', 'Ã'];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct MenuBar {
    pub list: Vec<Menu>,
    /// The window in whose movie the items' scripts run.
    owner: WindowId,
    /// The menu that is pulled down.
    open: Option<usize>,
    /// Its item that the pointer is on.
    pointed_at: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Menu {
    pub name: Str,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct Item {
    pub name: Str,
    pub checked: bool,
    pub enabled: bool,
    pub script: Str,
    pub shortcut: Option<char>,
}

impl MenuBar {
    /// A line `menu: Name` begins a menu, and each line after it is an item.
    pub fn parse(definition: &str, owner: WindowId) -> Self {
        let mut list: Vec<Menu> = Vec::new();
        for line in definition.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()) {
            let heading =
                line.split_once(':').filter(|(word, _)| word.trim().eq_ignore_ascii_case("menu"));
            match (heading, list.len(), list.last_mut()) {
                (Some(_), MOST_MENUS, _) => break,
                (Some((_, name)), ..) => {
                    list.push(Menu { name: name.trim().into(), items: Vec::new() })
                }
                (None, _, Some(menu)) if menu.items.len() < MOST_ITEMS => {
                    menu.items.push(Item::parse(line))
                }
                _ => {}
            }
        }
        Self { list, owner, open: None, pointed_at: None }
    }
}

impl Item {
    fn parse(line: &str) -> Self {
        let (label, script) = line.split_once(SCRIPT_MARKS).unwrap_or((line, ""));
        let mut item = Self { enabled: true, script: script.trim().into(), ..Self::default() };
        let (mut name, mut characters) = (String::new(), label.chars().peekable());
        while let Some(character) = characters.next() {
            match character {
                '(' => item.enabled = false,
                '/' => item.shortcut = characters.next().map(|key| key.to_ascii_uppercase()),
                '!' if characters.next_if(|mark| CHECK_MARKS.contains(mark)).is_some() => {
                    item.checked = true;
                }
                // Only the Macintosh showed these styles.
                '<' if characters.next_if(|&style| "BIUOS".contains(style)).is_some() => {}
                _ => name.push(character),
            }
        }
        Self { name: name.trim().into(), ..item }
    }

    pub(super) fn is_separator(&self) -> bool {
        self.name.as_str() == "-"
    }

    fn can_be_chosen(&self) -> bool {
        self.enabled && !self.is_separator()
    }
}

#[derive(Hash)]
pub(super) struct MenuLayout {
    pub bar: Rect,
    pub titles: Vec<(Rect, Str)>,
    pub pulled_down: Option<PulledDown>,
}

#[derive(Hash)]
pub(super) struct PulledDown {
    pub menu: usize,
    pub rect: Rect,
    pub items: Vec<(Rect, Item)>,
    pub pointed_at: Option<usize>,
}

impl MenuLayout {
    pub fn of(vm: &Vm, stage: Rect) -> Option<Self> {
        let menus = Some(&vm.host.windows.menus).filter(|menus| !menus.list.is_empty())?;
        let lettering = Lettering::new(vm);
        let width = |name: &str| lettering.width(name, WIDEST_NAME);
        let mut right = stage.left;
        let title = |menu: &Menu| {
            let left = right;
            right += width(&menu.name) + 2 * TITLE_MARGIN;
            (Rect::new(left, stage.top - BAR_HEIGHT, right, stage.top), menu.name.clone())
        };
        let titles: Vec<_> = menus.list.iter().map(title).collect();
        let pull_down = |menu: usize| {
            let (items, corner) =
                (&menus.list[menu].items, Point::new(titles[menu].0.left, stage.top));
            let width =
                items.iter().map(|item| width(&item.name)).max().unwrap_or(0) + 4 * ITEM_MARGIN;
            let row = |row: i32| {
                Rect::sized(corner + Point::new(0, row * ITEM_HEIGHT), width, ITEM_HEIGHT)
            };
            let rect = Rect::sized(corner, width, items.len() as i32 * ITEM_HEIGHT);
            let items = (0..).map(row).zip(items.iter().cloned()).collect();
            PulledDown { menu, rect, items, pointed_at: menus.pointed_at }
        };
        let pulled_down = menus.open.map(pull_down);
        let bar = Rect::new(stage.left, stage.top - BAR_HEIGHT, right.max(stage.right), stage.top);
        Some(Self { bar, titles, pulled_down })
    }

    pub fn extent(&self) -> Rect {
        self.pulled_down.as_ref().map_or(self.bar, |menu| menu.rect.union(self.bar))
    }

    /// While a menu is pulled down, the next click is its own wherever it falls.
    pub fn takes(&self, point: Point) -> bool {
        self.pulled_down.is_some() || self.bar.contains(point)
    }

    fn title_at(&self, point: Point) -> Option<usize> {
        self.titles.iter().position(|(rect, _)| rect.contains(point))
    }

    fn item_at(&self, point: Point) -> Option<usize> {
        let items = &self.pulled_down.as_ref()?.items;
        items.iter().position(|(rect, item)| rect.contains(point) && item.can_be_chosen())
    }
}

/// The title and the item at a point of the screen.
fn look(vm: &Vm, point: Point) -> (Option<usize>, Option<usize>) {
    let layout = MenuLayout::of(vm, vm.host.window_rect(STAGE));
    layout.map_or((None, None), |layout| (layout.title_at(point), layout.item_at(point)))
}

pub(super) fn press(vm: &mut Vm, point: Point) {
    if let (title, None) = look(vm, point) {
        let menus = &mut vm.host.windows.menus;
        menus.open = title.filter(|_| menus.open != title);
    }
}

pub(super) fn follow(vm: &mut Vm, point: Point) {
    if vm.host.windows.menus.open.is_some() {
        let (title, item) = look(vm, point);
        let menus = &mut vm.host.windows.menus;
        (menus.open, menus.pointed_at) = (title.or(menus.open), item);
    }
}

/// A menu stays down after a click on its title.
pub(super) fn release(vm: &mut Vm, point: Point) {
    let (None, item) = look(vm, point) else { return };
    let menus = &mut vm.host.windows.menus;
    menus.pointed_at = None;
    if let Some((menu, item)) = menus.open.take().zip(item) {
        let script = menus.list[menu].items[item].script.clone();
        run(vm, script);
    }
}

/// Says whether an item has this key.
pub(super) fn use_shortcut(vm: &mut Vm, key: char) -> bool {
    let mut items = vm.host.windows.menus.list.iter().flat_map(|menu| &menu.items);
    let item =
        items.find(|item| item.can_be_chosen() && item.shortcut == Some(key.to_ascii_uppercase()));
    item.map(|item| item.script.clone()).map(|script| run(vm, script)).is_some()
}

fn run(vm: &mut Vm, script: Str) {
    let owner = Some(vm.host.windows.menus.owner).filter(|&owner| life::is_listed(vm, owner));
    life::queue(vm, owner.unwrap_or(STAGE), Chore::Run(script));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_may_stand_anywhere_before_the_script() {
        let item = Item::parse("!√Save as<B<U/s( ≈ save (1) | 2");
        let (name, script) = ("Save as".into(), "save (1) | 2".into());
        assert_eq!(item, Item { name, checked: true, enabled: false, script, shortcut: Some('S') });
        assert_eq!(Item::parse("Go!").name.as_str(), "Go!");
    }
}
