use std::io::Cursor;

use director_formats::bitmap::Pixels;
use director_formats::text::{ButtonKind, TextKind};
use director_formats::{CastSource, DirectorFile, MemberId, MemberKind, ScriptKind, ShapeKind};
use footlight_author::{build, build_text};
use footlight_core::{Picture, Rgb};
use lingo::bytecode::{Format, read_scripts};
use test_support::Random;

use crate::{TARGETS, in_every_layout, member, movie};

fn with_file(source: &str, contents: &[u8]) -> DirectorFile {
    let built = build("movie.toml", source, &|_| Ok(contents.to_vec())).unwrap();
    DirectorFile::open(built.movie).unwrap()
}

#[test]
fn members_are_numbered_in_the_order_written() {
    let source = "member.z.field = ''\nmember.y = { shape = 'line', number = 7, line_size = 3 }
        member.x = { button = 'OK', name = 'other' }";
    for file in in_every_layout(source) {
        let members = file.first_cast().unwrap().members();
        let names: Vec<_> = members.map(|member| (member.number, &*member.name)).collect();
        assert_eq!(names, [(1, "z"), (7, "y"), (8, "other")]);
        let shape = member(&file, 7).shape().unwrap();
        assert_eq!((shape.kind, shape.line_size), (ShapeKind::Line, 3));
    }
}

#[test]
fn scripts_have_source_and_bytecode() {
    let source = r#"script = "on startMovie\n  put \"é\"\nend"
        member.box = { shape = 'rect', script = "on mouseUp\n  beep\nend" }"#;
    for file in in_every_layout(source) {
        let script = member(&file, 2);
        assert_eq!(script.kind, MemberKind::Script(ScriptKind::Movie));
        assert_eq!(script.script_text, "on startMovie\r  put \"é\"\rend");
        let context = file.first_cast().unwrap().scripts().unwrap().unwrap();
        assert_eq!(context.is_extended, file.version().major() == 10);
        let chunks = context.scripts.iter().map(|s| (s.id, &**s.bytes.as_ref().unwrap()));
        let format = Format::of(file.version().0, file.config().encoding);
        let scripts = read_scripts(&context.names, chunks, format).unwrap();
        let handler = |number| {
            let script = scripts[&member(&file, number).script_id.unwrap()].as_ref().unwrap();
            script.handlers[0].name.to_string()
        };
        assert_eq!([handler(1), handler(2)], ["mouseUp", "startMovie"]);
    }
}

#[test]
fn pixel_art_at_each_depth() {
    let art = |depth| {
        format!("member.a = {{ pixels = \".r#\", key.r = '#ff0000', scale = 2, depth = {depth} }}")
    };
    let pixels = |file: &DirectorFile| member(file, 1).bitmap().unwrap().pixels().clone();
    fn doubled<T: Copy>(row: [T; 3]) -> Vec<T> {
        row.map(|pixel| [pixel; 2]).as_flattened().repeat(2)
    }
    for file in in_every_layout(&art(1)) {
        assert_eq!(pixels(&file), Pixels::Indexed(doubled([0, 1, 1])));
    }
    // 35 is pure red in the Macintosh system palette.
    for file in in_every_layout(&art(8)) {
        assert_eq!(pixels(&file), Pixels::Indexed(doubled([0, 35, 255])));
    }
    let direct = doubled([0x00FF_FFFF, 0xFFFF_0000, 0xFF00_0000]);
    assert_eq!(pixels(&movie(&art(32))), Pixels::Direct(direct));
}

#[test]
fn any_png_comes_back_as_it_was() {
    let mut random = Random(3);
    for _ in 0..40 {
        let (width, height) = (1 + random.below(200) as u32, 1 + random.below(3) as u32);
        let colors = [0xFF12_3456, 0x8012_3456, 0xFF00_00FF];
        let variety = 1 + random.below(3);
        let pixels = (0..width * height).map(|_| colors[random.below(variety) as usize]).collect();
        let picture = Picture::from_pixels(width, height, pixels).unwrap();
        let png = media::picture::encode_png(&picture).unwrap();
        let bitmap = member(&with_file("member.a.picture = 'a.png'", &png), 1).bitmap().unwrap();
        assert_eq!(bitmap.pixels(), &Pixels::Direct(picture.pixels().to_vec()));
    }
}

#[test]
fn a_picture_uses_its_palette() {
    let source = "member.art = { pixels = 'x', key.x = '#0000f0', palette = 'own' }
        member.own.colors = ['#ffffff', '#ff0000', '#0000ff']";
    for file in in_every_layout(source) {
        assert_eq!(member(&file, 1).bitmap().unwrap().pixels(), &Pixels::Indexed(vec![2]));
        assert_eq!(member(&file, 2).palette().unwrap().color(2), Rgb::new(0, 0, 255));
    }
}

#[test]
fn fields_and_buttons() {
    let source = r#"member.a = { field = "über\nall", font = 'Courier', editable = true, border = 2 }
        member.b = { button = 'Yes', button_type = 'radio' }"#;
    for file in in_every_layout(source) {
        let text =
            |number| file.first_cast().unwrap().text(&member(&file, number)).unwrap().unwrap();
        let field = text(1);
        assert_eq!(field.content.text(), "über\rall");
        assert_eq!(field.content.style_at(0).font, "Courier");
        assert_eq!((field.frame.editable, field.frame.border), (true, 2));
        assert_eq!(text(2).kind, TextKind::Button(ButtonKind::Radio));
    }
}

#[test]
fn a_sound_keeps_its_file_s_loop_and_cue_points() {
    // 8-bit AIFF at 1,000 Hz, with a loop between markers at frames 1 and 5.
    let parts: [&[u8]; 4] = [
        b"FORM\0\0\0\0AIFFCOMM\0\0\0\x12\0\x01\0\0\0\x06\0\x08\x40\x08\xFA\0\0\0\0\0\0\0",
        b"MARK\0\0\0\x12\0\x02\0\x01\0\0\0\x01\x01a\0\x02\0\0\0\x05\x01b",
        b"INST\0\0\0\x0E\0\0\0\0\0\0\0\0\0\x01\0\x01\0\x02",
        b"SSND\0\0\0\x0E\0\0\0\0\0\0\0\0\0\x01\x02\xFF\xFE\0",
    ];
    for (version, cues) in [("", &[("a", 1), ("b", 5)][..]), ("version = 4", &[])] {
        let source = format!("{version}\nmember.a.sound = 'a.wav'");
        let sound = member(&with_file(&source, &parts.concat()), 1).sound().unwrap();
        assert_eq!(sound.samples(), [0, 256, 512, -256, -512, 0]);
        assert_eq!((sound.rate().hertz(), sound.loop_frames()), (1000, Some(1..5)));
        let found = sound.cue_points().iter().map(|cue| (cue.name.as_str(), cue.frame));
        assert_eq!(found.collect::<Vec<_>>(), cues);
    }
}

#[test]
fn sounds_are_stored_big_endian() {
    let sample_format = hound::SampleFormat::Int;
    let format =
        hound::WavSpec { channels: 1, sample_rate: 22050, bits_per_sample: 16, sample_format };
    let mut wav = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut wav, format).unwrap();
    [0x1234, -2].into_iter().try_for_each(|sample: i16| writer.write_sample(sample)).unwrap();
    writer.finalize().unwrap();
    let samples = [0x12, 0x34, 0xFF, 0xFE];

    let source = "member.a = { sound = 'a.wav', loops = true, cues = { hit = 258 } }";
    let sound = member(&with_file(source, wav.get_ref()), 1);
    let chunk = |tag| sound.chunk(tag).unwrap().unwrap().bytes;
    assert!(sound.sound_loops);
    assert_eq!((&*chunk(b"sndS"), chunk(b"sndH").len()), (&samples[..], 100));
    assert!(chunk(b"cupt").starts_with(b"\0\0\0\x01\0\0\x01\x02\x03hit"));

    let sound = member(&with_file("version = 4\nmember.a.sound = 'a.wav'", wav.get_ref()), 1);
    let resource = sound.chunk(b"snd ").unwrap().unwrap().bytes;
    assert!(!sound.sound_loops);
    // After 14 bytes of commands, the header is 64 long and has the rate as a float at 26.
    assert_eq!((&resource[40..44], &resource[78..]), (&[0x40, 0x0D, 0xAC, 0x44][..], &samples[..]));
}

#[test]
fn linked_media_keep_their_path() {
    for file in in_every_layout("member.a = { picture = 'Disk:Art:a.pct', linked = true }") {
        assert_eq!(member(&file, 1).linked_file.as_deref(), Some("Disk:Art:a.pct"));
    }
}

#[test]
fn internal_and_external_casts() {
    let source = "cast.more = {}\ncast.art = { file = 'art.cst', link = '@:ART.CST', first = 5 }
        member.a = { shape = 'rect', cast = 'art' }\nmember.b = { field = 'b', cast = 'more' }
        sprite = [{ member = 'a' }, { member = 'b' }]";
    let built = build_text(source).unwrap();
    let file = DirectorFile::open(built.movie).unwrap();
    let names: Vec<_> = file.casts().iter().map(|cast| &*cast.name).collect();
    assert_eq!(names, ["Internal", "more", "art"]);
    assert!(matches!(&file.casts()[2].source, CastSource::External(path) if path == "@:ART.CST"));
    let score = file.score().unwrap();
    let members: Vec<_> = score.sprites(1).filter_map(|(_, sprite)| sprite.member).collect();
    assert_eq!(members, [MemberId::new(3, 5), MemberId::new(2, 1)]);

    let [(name, bytes)] = &built.casts[..] else { panic!("{} casts", built.casts.len()) };
    let cast = DirectorFile::open(bytes.clone()).unwrap();
    assert_eq!((&**name, cast.is_movie(), &*member(&cast, 5).name), ("art.cst", false, "a"));
}

#[test]
fn the_shared_cast_of_version_4() {
    let source = "cast.shared.file = 'SHARED.DIR'\nmember.a = { shape = 'rect', cast = 'shared' }
        sprite = [{ member = 'a' }]";
    let built = build_text(&format!("{}{source}", TARGETS[0])).unwrap();
    let score = DirectorFile::open(built.movie).unwrap().score().unwrap();
    assert_eq!(score.sprite(1, 1).unwrap().member, Some(MemberId::new(1, 500)));
    let shared = DirectorFile::open(built.casts[0].1.clone()).unwrap();
    assert_eq!(shared.first_cast().unwrap().range(), 500..501);
}

#[test]
fn script_source_goes_on_past_a_zero() {
    assert_eq!(member(&movie(r#"script = "-- a\u0000b""#), 1).script_text, "-- a\0b");
}

#[test]
fn pixels_may_be_in_a_file_and_share_a_key() {
    let shared = "key = { r = '#ff0000', g = '#000000' }
        member.a = { pixels = 'a.txt', key = { g = '#00ff00' } }";
    let own = "member.a = { pixels = \"rg\\n.r\", key = { r = '#ff0000', g = '#00ff00' } }";
    let built = |art: &str| build("movie.toml", shared, &|_| Ok(art.into()));
    assert!(built("rg\r\n.r\r\n").unwrap() == build_text(own).unwrap());
    assert!(built("rg\n.x").unwrap_err().to_string().starts_with("a.txt:2: 'x' is not"));
}
