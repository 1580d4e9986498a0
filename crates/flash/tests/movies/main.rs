//! Plays the movie that `make.py` wrote, and movies that hold one script.

use footlight_flash::{Conditions, Effect, Matrix, Movie, NodeId, Playhead, Session, Spot};
use media::font::Fonts;
use swf::avm1::types::{self, Action};

const GRID: &[u8] = include_bytes!("../../../../tests/cases/flash/playing/grid.swf");
const CONDITIONS: Conditions = Conditions { loops: true, runs_actions: true, milliseconds: 0 };
const RED: u32 = 0xFFFF_0000;
const BLUE: u32 = 0xFF00_00FF;

struct Playing(Movie, Playhead);

impl Playing {
    fn start(movie: Movie) -> (Self, Vec<Effect>) {
        let mut playing = Self(movie, Playhead::default());
        let effects = playing.change(|session| session.go_to(NodeId::ROOT, 1));
        (playing, effects)
    }

    fn change(&mut self, change: impl FnOnce(&mut Session)) -> Vec<Effect> {
        let mut session = self.1.session(&self.0, CONDITIONS);
        change(&mut session);
        session.finish()
    }

    fn pixel(&self, x: u32, y: u32) -> Option<u32> {
        let drawing = self.1.drawing(&self.0, &Fonts::default(), &Matrix::IDENTITY);
        drawing.render(100, 60, true).ok()?.pixel(x, y)
    }
}

fn grid() -> Playing {
    Playing::start(Movie::open(GRID).unwrap()).0
}

#[test]
fn each_kind_of_fill_and_placing_has_its_colour() {
    let playing = grid();
    assert!(playing.0.damage.is_empty(), "{:?}", playing.0.damage);
    let expected = [
        ("a solid fill", (19, 19), RED),
        ("beside it", (20, 19), 0),
        ("15.5 twentieths along a gradient", (15, 30), 0xFFC6_C6C6),
        ("a bitmap's second pixel", (27, 30), 0xFF04_0506),
        ("its first, repeated", (32, 30), 0xFF01_0203),
        ("inside a morph at half way", (51, 31), 0xFF00_6400),
        ("outside it", (52, 31), 0),
        ("outside a mask", (69, 30), 0),
        ("inside it", (70, 30), BLUE),
        ("a colour transform", (95, 30), 0x7F00_00FF),
        ("the seam between two fills", (49, 50), 0xFF00_0000),
    ];
    for (what, (x, y), color) in expected {
        assert_eq!(playing.pixel(x, y), Some(color), "{what}");
    }
}

#[test]
fn a_clip_keeps_its_state_when_its_parent_loops() {
    let mut playing = grid();
    for is_down in [None, Some(true), Some(false)] {
        playing.change(|session| assert!(session.point(Spot::new(30.0, 50.0), is_down, true)));
    }
    (0..4).for_each(|_| drop(playing.change(|session| session.step())));
    assert_eq!([playing.pixel(5, 5), playing.pixel(5, 45)], [Some(RED), Some(BLUE)]);
    playing.change(|session| assert_eq!(session.variable(NodeId::ROOT, "/:LAPS").number(), 2.0));
}

#[test]
fn a_button_that_is_released_outside_does_nothing() {
    let mut playing = grid();
    for (x, is_down) in [(30.0, Some(true)), (90.0, None), (90.0, Some(false))] {
        let effects = playing.change(|it| assert!(it.point(Spot::new(x, 50.0), is_down, true)));
        assert_eq!(effects, []);
    }
}

fn effects_of(actions: &[Action]) -> Vec<Effect> {
    let (mut script, mut file) = (Vec::new(), Vec::new());
    let mut writer = swf::avm1::write::Writer::new(&mut script, 4);
    actions.iter().for_each(|action| writer.write_action(action).unwrap());
    let tags = [swf::Tag::DoAction(&script), swf::Tag::ShowFrame];
    swf::write_swf(&swf::Header::default_with_swf_version(4), &tags, &mut file).unwrap();
    Playing::start(Movie::open(&file).unwrap()).1
}

fn push(texts: &[&'static str]) -> Action<'static> {
    let values = texts.iter().map(|&text| types::Value::Str(text.into())).collect();
    Action::Push(types::Push { values })
}

#[test]
fn operators_answer_as_in_flash_4() {
    let cases: [(&[&str], _, _); 6] = [
        (&["0.1", "0.2"], Action::Add, "0.3"),
        (&["7", "word"], Action::Subtract, "7"),
        (&["1", "0"], Action::Divide, "#ERROR#"),
        (&["9", "10"], Action::Less, "1"),
        (&["9", "10"], Action::StringLess, "0"),
        (&["footlight", "5", "3"], Action::StringExtract, "lig"),
    ];
    for (operands, action, answer) in cases {
        assert_eq!(
            effects_of(&[push(operands), action, Action::Trace]),
            [Effect::Trace(answer.into())]
        );
    }
}

#[test]
fn later_actionscript_is_named_and_ends_its_script() {
    let effects = effects_of(&[push(&["0", "Date"]), Action::NewObject, Action::Trace]);
    assert_eq!(effects, [Effect::Unsupported("ActionScript Date()".into())]);
}

#[test]
fn an_endless_script_is_stopped() {
    let effects = effects_of(&[Action::Jump(types::Jump { offset: -5 })]);
    assert!(matches!(effects[..], [Effect::Warning(_)]), "{effects:?}");
}

#[test]
fn a_script_cannot_fill_the_memory() {
    let many = Action::Push(types::Push { values: vec![types::Value::Null; 1000] });
    let effects = effects_of(&[many, Action::Jump(types::Jump { offset: -1008 })]);
    assert_eq!(effects, [Effect::Warning("one of its scripts pushes too many values")]);

    let (mut playing, text) = (grid(), footlight_flash::Value::from(&*"x".repeat(1 << 16)));
    let mut is_refused = |number: &u32| {
        let name = format!("v{number}");
        !playing.change(|it| it.set_variable(NodeId::ROOT, &name, text.clone())).is_empty()
    };
    assert_eq!((0..1000).find(&mut is_refused), Some(256));
}

#[test]
fn no_damage_makes_it_panic() {
    let mut played = 0;
    for (at, flip) in (0..GRID.len()).flat_map(|at| [(at, 0x01), (at, 0xFF)]) {
        let mut file = GRID.to_vec();
        file[at] ^= flip;
        let Ok(movie) = Movie::open(if at % 7 == 0 { &file[..at] } else { &file }) else {
            continue;
        };
        let (mut playing, _) = Playing::start(movie);
        playing.change(|session| (0..5).for_each(|_| session.step()));
        let drawing = playing.1.drawing(&playing.0, &Fonts::default(), &Matrix::scaling(0.1, 0.1));
        played += usize::from(drawing.render(10, 10, true).is_ok());
    }
    assert!(played > GRID.len());
}

#[test]
fn typing_goes_to_the_field_that_was_clicked() {
    let (near, far) = (swf::Twips::ZERO, swf::Twips::from_pixels(50.0));
    let field = swf::EditText::new()
        .with_id(1)
        .with_bounds(swf::Rectangle { x_min: near, x_max: far, y_min: near, y_max: far })
        .with_variable_name("name".into())
        .with_max_length(Some(3));
    // PlaceObject2, of character 1 at depth 1.
    let place = swf::Tag::Unknown { tag_code: 26, data: &[2, 1, 0, 1, 0] };
    let tags = [swf::Tag::DefineEditText(Box::new(field)), place, swf::Tag::ShowFrame];
    let mut file = Vec::new();
    swf::write_swf(&swf::Header::default_with_swf_version(4), &tags, &mut file).unwrap();
    let (mut playing, _) = Playing::start(Movie::open(&file).unwrap());
    for (x, typed) in [(20.0, "Ax\u{8}\rnna"), (80.0, "\u{8}")] {
        playing.change(|session| {
            for is_down in [true, false] {
                session.point(Spot { x, y: 20.0 }, Some(is_down), true);
            }
            typed.chars().for_each(|character| session.type_character(character));
        });
        playing.change(|it| assert_eq!(it.variable(NodeId::ROOT, "name").to_string(), "Ann"));
    }
}
