//! Bitmaps, inks and text against real files, another decoder's output and Director's screenshots.

mod bitmaps;
mod bmp;
mod screenshots;
mod text;

use std::path::Path;

use director_formats::palette::BuiltInPalette;
use director_formats::{DirectorFile, PaletteId};
use footlight_director_stage::SharedPalette;
use test_support::{Failed, corpus_test, run_tests};

fn main() {
    let mut tests = vec![
        corpus_test("every_bitmap_and_palette_decodes", bitmaps::all_decode),
        corpus_test("junkbot_equals_its_exported_bitmaps", bitmaps::junkbot),
        corpus_test("bitmap_chunks_equal_another_decoder_s", bitmaps::chunks),
        corpus_test("a_picture_is_the_same_at_16_and_32_bits", bitmaps::depths),
        corpus_test("pict_members_and_files_decode", bitmaps::picts),
        corpus_test("ink_cells_equal_the_screenshots", screenshots::ink_cells),
        corpus_test("inks_act_on_every_index_as_in_the_screenshot", screenshots::every_index),
    ];
    tests.extend(text::tests());
    run_tests(tests);
}

fn open(path: &Path) -> Result<DirectorFile, Failed> {
    Ok(DirectorFile::open(std::fs::read(path)?)?)
}

/// `cast_lib` is the cast of whatever names the palette.
fn palette(file: &DirectorFile, cast_lib: u16, id: PaletteId) -> Result<SharedPalette, Failed> {
    Ok(match id {
        PaletteId::BuiltIn(number) => {
            SharedPalette::built_in(BuiltInPalette::from_number(number).ok_or("unknown palette")?)
        }
        PaletteId::Member(id) => {
            let wanted = if id.cast_lib == 0 { cast_lib } else { id.cast_lib };
            let mut casts = file.internal_casts();
            let (_, cast) = casts.find(|(number, _)| *number == wanted).ok_or("no such cast")?;
            SharedPalette::new(cast.member(id.number)?.ok_or("no such palette")?.palette()?)
        }
    })
}
