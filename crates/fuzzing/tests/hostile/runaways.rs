//! Titles that would take all the memory or the stack, and the words that they end in.

use std::rc::Rc;

use footlight_fuzzing::forging::zip_claiming;
use footlight_runtime::{
    MemoryFiles, Output, Report, Session, Settings, Stop, Time, Title, open_files, open_lingo,
};
use test_support::Trial;

use crate::trials;

const TWO_TO_THE_25: &str = "s = \"x\"\nrepeat with i = 1 to 25\ns = s & s\nend repeat";

pub fn tests() -> Vec<Trial> {
    let again = |statements: &str| {
        format!("{TWO_TO_THE_25}\nl = []\nrepeat while 1\n{statements}\nend repeat")
    };
    let cycle = |statement: &str| format!("l = [1]\nadd l, l\nm = [1]\nadd m, m\n{statement}");
    let scripts = [
        ("recursion", "startMovie".to_owned(), "calls are nested 5000 deep"),
        (
            "recursion_with_arguments",
            format!("startMovie 1{}", ", 1".repeat(2000)),
            "too many values",
        ),
        ("a_string_that_doubles", again("s = s & s"), "a string is longer than 64 MB"),
        ("many_strings", again("add l, s & 1"), "take over 256 MB"),
        ("many_symbols", again("symbol(s & count(l))\nadd l, 1"), "take over 256 MB"),
        ("a_list_in_itself_printed", cycle("put l"), "A list contains itself"),
        ("a_list_in_itself_compared", cycle("put l = m"), "A list contains itself"),
        ("a_list_in_itself_copied", cycle("put duplicate(l)"), "A list contains itself"),
        ("a_list_in_itself_added", cycle("put l + 1"), "A list contains itself"),
        (
            "many_windows",
            "repeat with i = 1 to 999\nwindow().new(string(i))\nend repeat".to_owned(),
            "More than 256 windows",
        ),
        ("a_huge_image", "image(32000, 32000, 32)".to_owned(), "is too large"),
        (
            "many_images",
            again("add l, image(5000, 5000 + count(l), 32)"),
            "images take over 512 MB",
        ),
        (
            "many_images_in_members",
            again("m = new(#bitmap)\nm.picture = image(5000, 5000 + m.number, 32)"),
            "images take over 512 MB",
        ),
    ];
    let scripts = scripts.map(|(name, body, words)| {
        Trial::test(format!("runaways::{name}"), move || {
            let source = format!("on startMovie\n{body}\nend");
            let mut engine = open_lingo("runaway", &source, 10, Settings::default())?;
            let stop = engine.run_until(Time::from_seconds(60).into());
            assert!(matches!(&stop, Stop::Fault(it) if it.message.contains(words)), "{stop:?}");
            Ok(())
        })
    });
    let others = trials![
        a_flood_of_output,
        a_flood_of_warnings,
        a_film_loop_in_itself,
        a_vast_stage,
        a_zip_bomb,
        a_shockwave_bomb,
        a_movie_of_endless_casts,
        a_tiff_of_idle_codes,
        a_cast_of_huge_pictures,
        a_picture_of_one_column,
    ];
    scripts.into_iter().chain(others).collect()
}

fn among(name: &str, contents: Vec<u8>) -> Rc<MemoryFiles> {
    let mut files = MemoryFiles::default();
    files.insert(name, contents);
    Rc::new(files)
}

fn report_of(movie: Vec<u8>) -> Report {
    let engine = open_files(among("movie.dir", movie), "movie.dir", Settings::default());
    let mut session = Session::new(engine.unwrap(), None);
    footlight_fuzzing::titles::play(&mut session, Time::from_millis(200));
    session.report()
}

fn a_flood_of_output() {
    let source =
        format!("on startMovie\n{TWO_TO_THE_25}\nrepeat with i = 1 to 5\nalert s\nend repeat\nend");
    let mut engine = open_lingo("flood", &source, 10, Settings::default()).unwrap();
    engine.run_until(Time::from_seconds(60).into());
    let output = engine.take_output();
    assert_eq!(output.len(), 4);
    assert!(matches!(&output[3], Output::Warning(words) if words.contains("over 128 MB")));
}

fn a_flood_of_warnings() {
    let mut diagnostics = footlight_core::Diagnostics::default();
    for number in 0..2000 {
        diagnostics.warn(number.to_string());
        diagnostics.unsupported(&number.to_string());
    }
    assert_eq!(diagnostics.take_output().len(), 1001);
    assert_eq!(diagnostics.unsupported_counts()["too many others to name"], 1000);
}

fn a_film_loop_in_itself() {
    let source = r#"
        version = 10
        script = '''
        on startMovie
          member("box").media = member("loop").media
        end
        '''
        member.box = { film_loop = [{ member = "dot" }] }
        member.dot = { shape = "rect" }
        member.loop = { film_loop = [{ member = "box" }, { member = "box" }] }
        sprite = [{ member = "loop" }]
    "#;
    let errors = report_of(author::build_text(source).unwrap().movie).errors;
    let messages: Vec<_> = errors.iter().map(|error| &error.message).collect();
    assert_eq!(messages, ["the film loop in member 1 of castLib 1 contains itself"]);
}

fn a_vast_stage() {
    let mut movie = author::build_text("stage = [3999, 10]").unwrap().movie;
    let right = movie.windows(2).position(|bytes| bytes == 3999_u16.to_be_bytes()).unwrap();
    movie[right..][..2].copy_from_slice(&30_000_u16.to_be_bytes());
    let words = "movie.dir: its stage of 30000 by 10 pixels is cut to 4096 a side";
    assert_eq!(report_of(movie).warnings, [words]);
}

/// Its directory overstates its packed length, and so hides how tightly it is packed.
fn a_zip_bomb() {
    let mut movie = vec![0; 80 << 20];
    movie[..12].copy_from_slice(b"RIFX\0\0\0\0MV93");
    let packed = miniz_oxide::deflate::compress_to_vec(&movie, 1);
    let bomb = zip_claiming("movie.dir", &packed, [1 << 30, 1 << 30], 0);
    let title = Title::among(among("bomb.zip", bomb), "bomb.zip", None);
    let error = title.and_then(|title| title.start(Settings::default())).err().unwrap();
    assert!(error.cause.ends_with("it would unpack to an implausible size"), "{error}");
}

fn refusal_of(movie: Vec<u8>) -> String {
    director_formats::DirectorFile::open(movie).unwrap_err().to_string()
}

/// Two chunks of 256 MB, in the same few bytes.
fn a_shockwave_bomb() {
    let section = |tag: &[u8], prefix: &[u8], contents: &[u8]| {
        let packed = [prefix, &miniz_oxide::deflate::compress_to_vec_zlib(contents, 6)].concat();
        [tag, &[packed.len() as u8], &packed].concat()
    };
    let entry = |id: u8| [&[id], &b"\0\x09\x81\x80\x80\x80\0\0CASt"[..]].concat();
    let zlib = section(b"Fcdr", &[], &[&b"\0\x01\xAC\x99\xE9\x04"[..], &[0; 12]].concat());
    let map = section(b"ABMP", &[0, 0], &[vec![0, 0, 2], entry(3), entry(4)].concat());
    let refusal = refusal_of([&b"RIFX\0\0\0\0FGDMFver\0"[..], &zlib, &map, b"FGEI\0"].concat());
    assert!(refusal.ends_with("its chunks would unpack to an implausible size"), "{refusal}");
}

fn a_movie_of_endless_casts() {
    let mut movie = author::build_text("version = 10").unwrap().movie;
    let file = director_formats::DirectorFile::open(movie.clone()).unwrap();
    let list = file.chunk(b"MCsL").unwrap().unwrap().bytes;
    let start = movie.windows(list.len()).position(|it| *it == *list).unwrap();
    movie[start + 6..][..2].fill(u8::MAX);
    let refusal = refusal_of(movie);
    assert!(refusal.ends_with("it names over 1024 casts"), "{refusal}");
}

/// One grey pixel, after so many codes of PackBits that stand for nothing.
fn a_tiff_of_idle_codes() {
    let decode = |idle: usize| {
        let fields = [(256, 1), (257, 1), (258, 8), (259, 32773), (273, 70)];
        let fields = fields.map(|(tag, value)| [tag, 3, 1, 0, value, 0].map(u16::to_le_bytes));
        let header = [b"II*\0\x08\0\0\0\x05\0", fields.as_flattened().as_flattened()].concat();
        media::picture::decode_still(&[header, vec![0x80; idle], vec![0, 9]].concat())
    };
    assert!(decode(10).is_ok());
    assert_eq!(decode(1000), Err(media::picture::PictureError::WrongLength));
}

fn a_cast_of_huge_pictures() {
    let members = (1..=4).map(|it| format!("member.m{it} = {{ pixels = \"###\", scale = 13 }}\n"));
    let source =
        format!("version = 10\nsprite = [{{ member = \"m1\" }}]\n{}", String::from_iter(members));
    let mut movie = author::build_text(&source).unwrap().movie;
    let rect = |height: u16, width: u16| [0, 0, height, width].map(u16::to_be_bytes).concat();
    for at in 0..movie.len() {
        if movie[at..].starts_with(&rect(13, 39)) {
            movie[at..][..8].copy_from_slice(&rect(8000, 8000));
        }
    }
    let words = "movie.dir: member 1 is left out, as the cast's pictures are implausibly large";
    assert_eq!(report_of(movie).warnings, [words]);
}

fn a_picture_of_one_column() {
    let fields = [0, 0, 54, 40, 1, 1 << 26, 0x8_0001, 1, 0, 0, 0, 0, 0].map(u32::to_le_bytes);
    let error = media::picture::decode_still(&[b"BM", fields.as_flattened(), &[0, 1]].concat());
    assert_eq!(error.unwrap_err().to_string(), "a picture of 1 by 67108864 pixels is too large");
}
