use std::path::Path;

use director_formats::bitmap::{BitmapHeader, Depth};
use director_formats::palette::{BuiltInPalette, Palette};
use director_formats::{DirectorFile, Member, MemberId, MemberKind, PaletteId};
use footlight_core::{Picture, Point, Rect, Rgb};
use media::picture::{Still, decode_still};
use test_support::{Failed, director_files, files_below};

use crate::{bmp, open, palette};

pub fn all_decode(corpus: &Path) -> Result<(), Failed> {
    let (mut decoded, mut failures) = (0, Vec::new());
    for (path, bytes) in director_files(corpus) {
        let file = DirectorFile::open(bytes)?;
        for member in file.internal_casts().flat_map(|(_, cast)| cast.members()) {
            let outcome = match member.kind {
                MemberKind::Bitmap if member.linked_file.is_some() => {
                    member.bitmap_header().map(drop)
                }
                MemberKind::Bitmap => member.bitmap().map(|_| decoded += 1),
                MemberKind::Palette => member.palette().map(drop),
                _ => Ok(()),
            };
            failures.extend(outcome.err().map(|error| format!("{}: {error}", path.display())));
        }
    }
    assert_eq!(failures, Vec::<String>::new());
    assert!(decoded > 3000, "only {decoded} bitmaps were found");
    Ok(())
}

/// Whether `reference` has the colours of `picture` in its bottom right corner.
fn ends_with(reference: &Picture, picture: &Picture) -> bool {
    let rows = |picture: &Picture| -> Vec<Vec<Rgb>> {
        let colors = |row: &[u32]| row.iter().copied().map(Rgb::from_pixel).collect();
        picture.pixels().chunks(picture.width() as usize).rev().map(colors).collect()
    };
    picture.height() <= reference.height()
        && rows(reference).iter().zip(rows(picture)).all(|(long, short)| long.ends_with(&short))
}

fn picture_of(file: &DirectorFile, cast_lib: u16, member: &Member) -> Result<Picture, Failed> {
    let palette = palette(file, cast_lib, member.bitmap_header()?.palette)?;
    Ok(member.bitmap()?.to_picture(&palette))
}

pub fn junkbot(corpus: &Path) -> Result<(), Failed> {
    let file = open(&corpus.join("games/junkbot/junkbot2_13g_asp.dcr"))?;
    let references = files_below(&corpus.join("formats/junkbot-bitmaps"));
    let mut different = Vec::new();
    for path in &references {
        let reference = bmp::read(path)?;
        let name = path.file_stem().ok_or("no name")?.to_string_lossy();
        let mut is_found = false;
        for (cast_lib, cast) in file.internal_casts() {
            for member in cast.members().filter(|member| member.kind == MemberKind::Bitmap) {
                // Members without a name were exported by number.
                if member.name.eq_ignore_ascii_case(&name) || member.number.to_string() == name {
                    let picture = picture_of(&file, cast_lib, member)?;
                    is_found |= picture.pixels().len() == reference.pixels().len()
                        && ends_with(&reference, &picture);
                }
            }
        }
        different.extend((!is_found).then_some(name));
    }
    assert_eq!((references.len(), different), (746, Vec::new()));
    Ok(())
}

/// The references are padded at the left and the top, out to the Paint window's origin.
pub fn chunks(corpus: &Path) -> Result<(), Failed> {
    let mut paths = files_below(&corpus.join("formats/d4-chunks/bitd"));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "BITD"));
    assert_eq!(paths.len(), 9);
    let mut different = Vec::new();
    for path in paths {
        let header = described_header(&path.with_file_name("data.json"))?;
        let palette = match header.palette {
            PaletteId::BuiltIn(number) => {
                Palette::built_in(BuiltInPalette::from_number(number).ok_or("unknown palette")?)
            }
            PaletteId::Member(_) => Palette::parse(&std::fs::read(path.with_extension("CLUT"))?),
        };
        let picture = header.decode(&std::fs::read(&path)?)?.to_picture(&palette);
        if !ends_with(&bmp::read(&path.with_extension("bmp"))?, &picture) {
            different.push(path);
        }
    }
    assert!(different.is_empty(), "{different:?}");
    Ok(())
}

fn described_header(path: &Path) -> Result<BitmapHeader, Failed> {
    let data: serde_json::Value = serde_json::from_slice(&std::fs::read(path)?)?;
    let number = |name: &str| data[name].as_i64().unwrap_or_default() as i32;
    Ok(BitmapHeader {
        rect: Rect::new(
            number("w_padding"),
            number("h_padding"),
            number("width"),
            number("height"),
        ),
        registration: Point::default(),
        depth: Depth::from_bits(number("depth") as u32).ok_or("unknown depth")?,
        pitch: 0,
        palette: match number("palette") {
            stored @ ..=0 => PaletteId::BuiltIn(stored as i16 - 1),
            member => PaletteId::Member(MemberId::new(1, member as u32)),
        },
        use_alpha: false,
        alpha_threshold: 0,
        dither: false,
        center_registration: false,
        trim_white_space: false,
    })
}

pub fn depths(corpus: &Path) -> Result<(), Failed> {
    let top_bits = |name: &str| -> Result<Vec<u32>, Failed> {
        let file = open(&corpus.join("conformance/saving").join(name))?;
        let mut members = file.first_cast().ok_or("no cast")?.members();
        let member = members.find(|member| member.kind == MemberKind::Bitmap).ok_or("no bitmap")?;
        Ok(picture_of(&file, 1, member)?.pixels().iter().map(|pixel| pixel & 0xF8_F8F8).collect())
    };
    assert!(top_bits("bitmap_16bpp.dir")? == top_bits("bitmap_32bpp.dir")?);
    Ok(())
}

/// Director made one member by importing the file that the other keeps as it is.
pub fn picts(corpus: &Path) -> Result<(), Failed> {
    let file = open(&corpus.join("formats/d6/images.dir"))?;
    let member = |number| file.first_cast()?.member(number).ok().flatten();
    let imported = picture_of(&file, 1, member(31).ok_or("no bitmap")?)?;
    let kept = member(34).ok_or("no PICT")?.chunk(b"PICT")?.ok_or("no chunk")?;
    let decoded = decode_still(&kept.bytes)?.into_picture();
    assert!(ends_with(&decoded, &imported) && ends_with(&imported, &decoded));
    let face = decode_still(&std::fs::read(corpus.join("conformance/PICT/Face.pict"))?)?;
    assert!(matches!(face, Still::Indexed { width: 640, height: 480, bits: 8, .. }));
    Ok(())
}
