//! Picture files against ImageMagick's reading of them, and QuickDraw's operations one by one.

use std::path::PathBuf;

use footlight_core::{Picture, Rgb, Time};
use footlight_media::picture::{Animation, PictureError, Still, decode_png, decode_still};

const EXACT: [&str; 9] = [
    "direct.pict",
    "wide.pict",
    "indexed.pict",
    "direct.tga",
    "runs.tga",
    "indexed.tga",
    "lzw.tif",
    "indexed.tif",
    "bilevel.tif",
];

fn read(name: &str) -> Vec<u8> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/pictures/files");
    std::fs::read(folder.join(name)).unwrap()
}

fn letters(picture: &Picture) -> String {
    let letter = |pixel: &u32| match pixel {
        0xFFFF_FFFF => '.',
        0xFF00_0000 => '#',
        0xFFFF_0000 => 'r',
        0xFF00_FF00 => 'g',
        0xFF00_00FF => 'b',
        0x00FF_FFFF => '_',
        _ => '?',
    };
    let rows = picture.pixels().chunks(picture.width() as usize);
    rows.map(|row| row.iter().map(letter).collect()).collect::<Vec<String>>().join(" ")
}

#[test]
fn files_equal_imagemagick_s_reading() {
    for name in EXACT {
        let expected = decode_png(&read(&format!("{name}.png"))).unwrap();
        let still = decode_still(&read(name)).unwrap();
        assert!(matches!(still, Still::Indexed { .. }) || !name.starts_with("indexed"), "{name}");
        assert_eq!(still.into_picture(), expected, "{name}");
    }
}

#[test]
fn a_pict_may_hold_a_jpeg() {
    let expected = decode_png(&read("jpeg.pict.png")).unwrap();
    let actual = decode_still(&read("jpeg.pict")).unwrap().into_picture();
    assert_eq!(actual.pixels().len(), expected.pixels().len());
    let levels = |picture: &Picture| {
        picture.pixels().iter().flat_map(|it| it.to_be_bytes()).collect::<Vec<_>>()
    };
    assert!(
        levels(&actual)
            .iter()
            .zip(levels(&expected))
            .all(|(ours, theirs)| ours.abs_diff(theirs) < 8)
    );
}

#[test]
fn another_codec_is_named() {
    let mut file = read("jpeg.pict");
    let at = file.windows(4).position(|tag| tag == b"jpeg").unwrap();
    file[at..at + 4].copy_from_slice(b"qdrw");
    assert_eq!(
        decode_still(&file),
        Err(PictureError::Unsupported("PICT in the codec 'qdrw'".into()))
    );
}

#[test]
fn a_pict_is_the_same_as_a_resource_and_in_macbinary() {
    let file = read("direct.pict");
    let mut wrapped = vec![0; 128];
    wrapped[1] = 1;
    wrapped[65..69].copy_from_slice(b"PICT");
    wrapped[83..87].copy_from_slice(&(file.len() as u32).to_be_bytes());
    wrapped.extend(&file);
    assert_eq!(decode_still(&file[512..]), decode_still(&file));
    assert_eq!(decode_still(&wrapped), decode_still(&file));
}

/// Of version 2, with a frame of 6 by 4. Rectangles are top, left, bottom and right.
fn pict(operations: &[u16]) -> Vec<u8> {
    let words = [&[0, 0, 0, 4, 6, 0x11, 0x2FF], operations, &[0xFF]].concat();
    words.into_iter().flat_map(u16::to_be_bytes).collect()
}

const END: u16 = 0x7FFF;
const DRAWINGS: &[(&[u16], &str)] = &[
    // A framed rectangle; a red one that is then inverted in part; an oval.
    (&[0x30, 0, 0, 4, 5], "#####. #...#. #...#. #####."),
    (&[0x1A, 0xFFFF, 0, 0, 0x31, 0, 0, 1, 6, 0x33, 1, 1, 2, 3], "rrrrrr .##... ...... ......"),
    (&[0x51, 0, 0, 4, 4], ".##... ####.. ####.. .##..."),
    // The quarter of an oval from three o'clock to six, in the old code for blue.
    (&[0x0E, 0, 409, 0x61, 0, 0, 4, 4, 90, 90], "...... ...... ..bb.. ..b..."),
    // A line, and a short one on from it with a wider pen.
    (&[0x20, 0, 0, 2, 2, 0x07, 1, 2, 0x23, 0x0200], "#..... .#.... ..#### ......"),
    (&[0x71, 22, 0, 0, 4, 4, 0, 0, 4, 4, 4, 0], "...... #..... ##.... ###..."),
    // A pattern through a region in the form of an L.
    (
        &[
            0x01, 36, 0, 0, 4, 6, 0, 0, 2, END, 2, 2, 6, END, 4, 0, 6, END, END, 0x0A, 0xFFAA,
            0xFFAA, 0, 0, 0x34, 0, 0, 4, 6,
        ],
        "##.... #..... ###### #.#.#.",
    ),
    // A comment, a new origin, and a bitmap of 2 by 1 at twice its size.
    (
        &[0xA1, 100, 2, 0, 0x0C, 10, 0, 0x90, 2, 0, 0, 1, 2, 0, 0, 1, 2, 0, 11, 2, 15, 0, 0x8000],
        ".##... .##... ...... ......",
    ),
];

#[test]
fn operations_draw_as_quickdraw_defines_them() {
    for (operations, expected) in DRAWINGS {
        assert_eq!(letters(&decode_still(&pict(operations)).unwrap().into_picture()), *expected);
    }
}

#[test]
fn version_1_has_codes_of_one_byte_and_writes_on_the_baseline() {
    let file = b"\0\0\0\0\0\0\0\x14\0\x14\x11\x01\x03\0\x15\x28\0\x0F\0\x02\x01L\xFF";
    let still = decode_still(file).unwrap();
    assert!(matches!(still, Still::Indexed { bits: 1, .. }));
    let picture = still.into_picture();
    let ink = |y| (0..20).filter(|&x| picture.pixel(x, y) == Some(Rgb::BLACK.to_pixel())).count();
    assert!(ink(2) == 0 && (1..=2).contains(&ink(9)) && ink(14) > 3 && ink(15) == 0);
}

#[test]
fn an_animation_disposes_of_each_frame_as_it_says() {
    let animation = Animation::open(&read("patches.gif")).unwrap();
    let shown = [3, 0, 1, 2, 3, 1].map(|index| letters(&animation.picture(index)));
    assert_eq!(shown, ["rr_#", "rrrr", "rgrr", "rrbr", "rr_#", "rgrr"]);
    let ended =
        [199, 200, 500, 600, 999, 1200].map(|it| animation.frames_in(Time::from_millis(it)));
    assert_eq!((ended, animation.plays), ([0, 1, 2, 3, 3, 5], None));
}

#[test]
fn damage_gives_an_error_or_a_whole_picture() {
    let drawings = DRAWINGS.iter().map(|(operations, _)| pict(operations));
    for file in EXACT.into_iter().filter(|&name| name != "wide.pict").map(read).chain(drawings) {
        for at in 0..file.len() {
            let changed = |byte| [&file[..at], &[byte], &file[at + 1..]].concat();
            for bytes in [changed(0), changed(3), changed(0xFF), file[..at].to_vec()] {
                if let Ok(Still::Indexed { width, height, indices, .. }) = decode_still(&bytes) {
                    assert_eq!(indices.len(), (width * height) as usize);
                }
            }
        }
    }
}
