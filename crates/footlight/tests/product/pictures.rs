//! What the player shows: in the midst of effects, and against screenshots of real Director.

use std::fs;
use std::path::Path;

use footlight_runtime::{Cursor, Engine, Picture, Point, Settings, Time, open};
use media::picture::{Still, decode_still};
use tempfile::TempDir;
use test_support::{Failed, Trial, corpus_test, files_below};

const WHITE: u32 = 0xFFFFFF;
const BLACK: u32 = 0;
const RED: u32 = 0xFF0000;
const GREEN: u32 = 0x00FF00;
const BLUE: u32 = 0x0000FF;

pub fn tests() -> Vec<Trial> {
    let test =
        |name: &str, run: fn() -> Result<(), Failed>| Trial::test(format!("effects/{name}"), run);
    vec![
        test("a transition is half done at half its time", transition),
        test("a palette turns into the next", palette_transition),
        test("a fade hides the change of frame", fade_to_black),
        test("a fade is spread over frames", fade_over_frames),
        test("colours cycle between frames", cycling),
        test("colours cycle by a step in each frame", cycling_over_frames),
        test("a linked GIF keeps its colours on either stage", linked_gif),
        test("a cursor member shows its bitmaps in turn", color_cursor),
        corpus_test("conformance/D4-win/inks", ink_cells),
        corpus_test("conformance/D4-win/INK8COL", every_color),
    ]
}

fn run_to(engine: &mut dyn Engine, millis: u64) -> Picture {
    engine.run_until(Time::from_millis(millis).into());
    engine.picture().clone()
}

/// The folder must outlast the movie.
fn start(movie: &str, files: &[(&str, &[u8])]) -> Result<(Box<dyn Engine>, TempDir), Failed> {
    let folder = tempfile::tempdir()?;
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes)?;
    }
    let (source, path) = (folder.path().join("movie.toml"), folder.path().join("movie.dir"));
    fs::write(&source, format!("stage = [2, 1]\ntempo = 10\n{movie}"))?;
    fs::write(&path, author::build_path(&source)?.movie)?;
    Ok((open(&path, Settings::default())?, folder))
}

/// Checks the two pixels of a tiny stage at each time.
fn assert_shows(
    movie: &str,
    files: &[(&str, &[u8])],
    expected: &[(u64, [u32; 2])],
) -> Result<(), Failed> {
    let (mut engine, _folder) = start(movie, files)?;
    for (millis, colors) in expected {
        let picture = run_to(&mut *engine, *millis);
        let shown: Vec<u32> = picture.pixels().iter().map(|pixel| pixel & WHITE).collect();
        assert_eq!(shown, colors, "at {millis} ms");
    }
    assert_eq!(engine.unsupported().len(), 0);
    Ok(())
}

fn transition() -> Result<(), Failed> {
    let movie = r#"
        member.box = { shape = "rect", size = [2, 1] }
        sprite = [{ member = "box", frames = [2, 30] }]
        frame = [{ at = 2, transition = { kind = 2, milliseconds = 1000 } }]"#;
    assert_shows(
        movie,
        &[],
        &[(590, [WHITE; 2]), (610, [WHITE, BLACK]), (1090, [WHITE, BLACK]), (1110, [BLACK; 2])],
    )
}

/// Index 1 is at the left. Index 2 is at the right in frame 1, and then index 3.
fn with_palettes(frames: &str) -> String {
    let movie = r##"
        version = 4
        member.warm = { colors = ["#ffffff", "#ff0000", "#00ff00", "#0000ff"] }
        member.dark = { colors = ["#ffffff", "#000000", "#000000", "#0000ff"] }
        member.dot = { shape = "rect", size = [1, 1] }
        sprite = [
            { member = "dot", color = 1, frames = [1, 40] },
            { member = "dot", color = 2, at = [1, 0], frames = 1 },
            { member = "dot", color = 3, at = [1, 0], frames = [2, 40] },
        ]"##;
    format!("{movie}\nframe = [{{ at = 1, palette = \"warm\" }}, {frames}]")
}

/// The slowest fade of Director 4 takes half a second.
fn palette_transition() -> Result<(), Failed> {
    let movie = with_palettes(r#"{ at = 2, palette = "dark", palette_effect = { speed = 1 } }"#);
    assert_shows(
        &movie,
        &[],
        &[(90, [RED, GREEN]), (360, [0x800000, 0x008000]), (610, [BLACK, BLUE])],
    )
}

fn fade_to_black() -> Result<(), Failed> {
    let cell = r#"{ at = 2, palette = "warm", palette_effect = { speed = 1, fade = "black" } }"#;
    let expected = [
        (360, [0x800000, 0x008000]),
        (900, [BLACK; 2]),
        (1360, [0x7F0000, 0x00007F]),
        (1610, [RED, BLUE]),
    ];
    assert_shows(&with_palettes(cell), &[], &expected)
}

fn fade_over_frames() -> Result<(), Failed> {
    let cells = r#"{ at = [2, 5], palette = "dark", palette_effect = { over_time = true } }"#;
    let expected = [
        (150, [0xC00000, BLUE]),
        (250, [0x800000, BLUE]),
        (450, [BLACK, BLUE]),
        (650, [BLACK, BLUE]),
    ];
    assert_shows(&with_palettes(cells), &[], &expected)
}

fn cycling() -> Result<(), Failed> {
    let effect = "{ cycle = [1, 3], speed = 5, cycles = 1, auto_reverse = true }";
    let cell = format!(r#"{{ at = 2, palette = "warm", palette_effect = {effect} }}"#);
    let (first, second, third) = ([RED, BLUE], [BLUE, GREEN], [GREEN, RED]);
    let steps = [first, second, third, first, third, second, first, first];
    let expected: Vec<_> = (200..).step_by(200).zip(steps).collect();
    assert_shows(&with_palettes(&cell), &[], &expected)
}

fn cycling_over_frames() -> Result<(), Failed> {
    let effect = "{ cycle = [1, 3], over_time = true }";
    let cells = format!(r#"{{ at = [2, 3], palette = "warm", palette_effect = {effect} }}"#);
    let expected = [(150, [BLUE, GREEN]), (250, [GREEN, RED]), (550, [GREEN, RED])];
    assert_shows(&with_palettes(&cells), &[], &expected)
}

fn linked_gif() -> Result<(), Failed> {
    /// Red and then white, of which the matte must take the white.
    const GIF: &[u8] = b"GIF87a\x02\0\x01\0\x80\0\0\xFF\0\0\xFF\xFF\xFF\
        ,\0\0\0\0\x02\0\x01\0\0\x02\x02\x44\x0A\0;";
    for version in [4, 8] {
        let movie = format!(
            r#"version = {version}
            color = 210
            script = "on startMovie\n set the fileName of cast 1 to \"art.gif\"\nend"
            member.art = {{ pixels = "..", registration = [0, 0] }}
            sprite = [{{ member = "art", ink = "matte", frames = [1, 9] }}]"#
        );
        assert_shows(&movie, &[("art.gif", GIF)], &[(250, [RED, BLUE])])?;
    }
    Ok(())
}

fn color_cursor() -> Result<(), Failed> {
    let movie = r##"
        member.first = { pixels = "rw", key = { r = "#ff0000", w = "#ffffff" } }
        member.second = { pixels = "wb", key = { b = "#0000ff", w = "#ffffff" } }
        script = """
        on startMovie
          own = new(#cursor)
          own.castMemberList = [member "first", member "second"]
          own.interval = 250
          own.hotSpot = point(1, 2)
          own.cursorSize = 16
          cursor own
        end""""##;
    let (mut engine, _folder) = start(movie, &[])?;
    let [red, blue] = [RED, BLUE].map(|color| color | 0xFF00_0000);
    for (millis, expected) in [(100, [red, 0]), (300, [0, blue]), (600, [red, 0])] {
        run_to(&mut *engine, millis);
        let Cursor::Picture { picture, hot_spot } = engine.cursor() else {
            return Err("the cursor is not a picture".into());
        };
        assert_eq!((picture.width(), hot_spot), (16, Point::new(1, 2)));
        assert_eq!(picture.pixels()[..2], expected);
    }
    Ok(())
}

type Cells = [(u32, u32); 18];

#[rustfmt::skip]
const ONE_BIT_CELLS: Cells = [
    (54, 150), (119, 150), (182, 151), (243, 152), (304, 152), (366, 151), (431, 151), (495, 151),
    (559, 150), (52, 217), (117, 217), (183, 218), (248, 217), (309, 215), (373, 216), (431, 215),
    (496, 215), (559, 214),
];
#[rustfmt::skip]
const EIGHT_BIT_CELLS: Cells = [
    (55, 163), (112, 164), (172, 164), (237, 162), (303, 162), (374, 162), (442, 161), (502, 163),
    (569, 162), (48, 235), (108, 237), (173, 236), (234, 235), (297, 237), (372, 237), (435, 234),
    (501, 232), (569, 229),
];

/// The first frame of a movie as Footlight shows it, and as Director did.
fn pictures(movie: &Path) -> Result<[Picture; 2], Failed> {
    let shown = run_to(&mut *open(movie, Settings::default())?, 20);
    let name = movie.file_name().ok_or("no name")?;
    let file = fs::read(movie.with_file_name("scrbase").join(name).with_extension("BMP"))?;
    let Still::Indexed { width, height, colors, indices, .. } = decode_still(&file)? else {
        return Err("the screenshot has no palette".into());
    };
    let pixels = indices.iter().map(|&index| colors[usize::from(index)].to_pixel()).collect();
    Ok([shown, Picture::from_pixels(width, height, pixels).ok_or("a bad screenshot")?])
}

fn differences(
    [shown, real]: &[Picture; 2],
    (x, y): (u32, u32),
    (width, height): (u32, u32),
) -> usize {
    let (left, top) = (x - width / 2, y - height / 2);
    let points = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
    points.filter(|&(x, y)| shown.pixel(x, y) != real.pixel(x, y)).count()
}

fn ink_cells(corpus: &Path) -> Result<(), Failed> {
    let (mut count, mut wrong) = (0, Vec::new());
    for path in files_below(&corpus.join("conformance/D4-win")) {
        let name = path.file_name().ok_or("no name")?.to_string_lossy();
        let (cells, size) = match name.strip_suffix(".DIR").and_then(|name| name.split_once('-')) {
            Some(("INK1B", _)) => (ONE_BIT_CELLS, (53, 52)),
            Some(("INK8B", _)) => (EIGHT_BIT_CELLS, (49, 57)),
            _ => continue,
        };
        let pictures = pictures(&path)?;
        count += cells.len();
        let differing = cells.into_iter().filter(|&cell| differences(&pictures, cell, size) > 0);
        wrong.extend(differing.map(|cell| format!("{name} {cell:?}")));
    }
    assert_eq!((count, wrong), (252, Vec::new()));
    Ok(())
}

fn every_color(corpus: &Path) -> Result<(), Failed> {
    let pictures = pictures(&corpus.join("conformance/D4-win/INK8COL.DIR"))?;
    assert_eq!(differences(&pictures, (320, 240), (640, 480)), 0);
    Ok(())
}
