//! Text members of real files, against what their names, their saved sizes and Director's own
//! screenshots say.

use std::path::Path;
use std::rc::Rc;

use director_formats::DirectorFile;
use director_formats::text::{
    Alignment, BoxType, CharacterStyle, Effect, ParagraphStyle, TextKind, TextMember,
};
use footlight_core::Rgb;
use footlight_director_stage::text::{Appearance, Fonts, TextLayout};
use media::font::{FontRequest, PortableFont};
use test_support::{Failed, Random, Trial, corpus_test, director_files};

const ONE_PROPERTY_EACH: &str = "formats/mx2004/Texts_Fields";

pub fn tests() -> Vec<Trial> {
    vec![
        corpus_test("every_text_member_reads_and_draws", every_member_reads_and_draws),
        corpus_test("text_files_have_the_property_they_name", files_have_their_property),
        corpus_test("text_wraps_as_in_the_screenshot", wraps_as_in_the_screenshot),
        corpus_test("text_is_as_tall_as_director_made_it", is_as_tall_as_director_made_it),
        corpus_test("embedded_fonts_draw_and_measure", embedded_fonts_draw_and_measure),
        corpus_test("rich_text_has_its_words_and_its_picture", rich_text_has_words_and_picture),
        corpus_test("hyperlinks_cover_their_characters", hyperlinks_cover_their_characters),
        corpus_test("damaged_text_is_refused_or_drawn", damaged_text_is_refused_or_drawn),
    ]
}

fn texts_in(bytes: Vec<u8>) -> director_formats::Result<Vec<TextMember>> {
    let file = DirectorFile::open(bytes)?;
    let casts = file.internal_casts();
    let texts = casts.flat_map(|(_, cast)| cast.members().map(|member| cast.text(member)));
    texts.filter_map(Result::transpose).collect()
}

fn texts(path: &Path) -> Result<Vec<TextMember>, Failed> {
    Ok(texts_in(std::fs::read(path)?)?)
}

fn every_member_reads_and_draws(corpus: &Path) -> Result<(), Failed> {
    let fonts = Fonts::default();
    let mut count = 0;
    for (path, bytes) in director_files(corpus) {
        for text in texts_in(bytes).map_err(|error| format!("{}: {error}", path.display()))? {
            let layout = TextLayout::new(&text, &fonts);
            assert_eq!(layout.missing_character(), None, "{}", path.display());
            let picture = layout.rasterise(&Appearance::default());
            let shows_words = text.frame.box_type == BoxType::Adjust
                && text.frame.width > 0
                && text.content.text().chars().any(char::is_alphanumeric);
            let has_ink = picture.pixels().iter().any(|pixel| pixel >> 24 != 0);
            assert!(has_ink || !shows_words, "{}: {text:?}", path.display());
            count += 1;
        }
    }
    assert!(count > 1100, "only {count} members");
    Ok(())
}

fn style(text: &TextMember) -> &CharacterStyle {
    text.content.style_at(0)
}

fn paragraph(text: &TextMember) -> &ParagraphStyle {
    text.content.paragraph_at(0)
}

fn has(text: &TextMember, effect: Effect) -> bool {
    style(text).effects.has(effect)
}

type Property = fn(&TextMember) -> bool;

/// `Field_Hallo_bold` and `Field_Hallo_font_candera` are left out: their `STXT` chunks are the
/// same, byte for byte, as that of `Field_Hallo`.
const PROPERTIES: &[(&str, Property)] = &[
    ("Field_Hallo", |text| text.kind == TextKind::Field && text.content.text() == "Hallo"),
    ("Field_Hallo2", |text| text.content.text() == "Hallo2"),
    ("Field_Hallo_3lines", |text| text.content.text().split('\r').count() == 3),
    ("Field_Hallo_align_center", |text| paragraph(text).alignment == Alignment::Centre),
    ("Field_Hallo_align_right", |text| paragraph(text).alignment == Alignment::Right),
    ("Field_Hallo_fontsize_24", |text| style(text).size == 24),
    ("Field_Hallo_italic", |text| has(text, Effect::Italic)),
    ("Field_Hallo_underline", |text| has(text, Effect::Underline)),
    ("Text_12chars", |text| text.content.character_count() == 12),
    ("Text_3_Paragraps", |text| text.content.paragraph_at(usize::MAX).left_indent == 72),
    ("Text_Hallo", |text| text.kind == TextKind::Text && has(text, Effect::Bold)),
    ("Text_Hallo", |text| text.frame.word_wrap && !text.frame.editable && !text.frame.auto_tab),
    ("Text_Hallo2", |text| text.content.text() == "Hallo2"),
    ("Text_Hallo_2line_linespace_16", |text| paragraph(text).line_height == Some(16)),
    ("Text_Hallo_2line_linespace_30", |text| paragraph(text).line_height == Some(30)),
    ("Text_Hallo_2line_linespace_Default", |text| paragraph(text).line_height.is_none()),
    ("Text_Hallo_NoBold", |text| !has(text, Effect::Bold)),
    ("Text_Hallo_changed_color", |text| style(text).colour == Rgb::new(0xCC, 0xFF, 0x66)),
    ("Text_Hallo_editable_true", |text| text.frame.editable),
    ("Text_Hallo_font_Vivaldi", |text| style(text).font == "Vivaldi"),
    ("Text_Hallo_fontsize14", |text| style(text).size == 14),
    ("Text_Hallo_italic", |text| has(text, Effect::Italic)),
    ("Text_Hallo_letterSpace_6", |text| style(text).spacing == 6),
    ("Text_Hallo_margin_spacing_FirstInd", |text| {
        let style = paragraph(text);
        (style.left_indent, style.right_indent, style.first_indent) == (36, 43, 21)
            && (style.space_before, style.space_after) == (13, 9)
    }),
    ("Text_Hallo_multiLine", |text| text.content.text().contains('\r')),
    ("Text_Hallo_multifont", |text| text.content.style_at(2).font != style(text).font),
    ("Text_Hallo_strikeout", |text| has(text, Effect::Strikeout)),
    ("Text_Hallo_subscript", |text| has(text, Effect::Subscript)),
    ("Text_Hallo_superscript", |text| has(text, Effect::Superscript)),
    ("Text_Hallo_tab_true", |text| text.frame.auto_tab),
    ("Text_Hallo_textAlignLeft", |text| paragraph(text).alignment == Alignment::Left),
    ("Text_Hallo_textAlignRight", |text| paragraph(text).alignment == Alignment::Right),
    ("Text_Hallo_text_transform_all_on", |text| {
        [Effect::Bold, Effect::Italic, Effect::Underline, Effect::Strikeout]
            .iter()
            .all(|&effect| has(text, effect))
    }),
    ("Text_Hallo_underline", |text| has(text, Effect::Underline)),
    ("Text_Hallo_wrap_off", |text| !text.frame.word_wrap),
    ("Text_Multi_Line_Multi_Style", |text| text.content.styles().count() > 4),
    ("Text_Single_Line_Multi_Style", |text| text.content.styles().count() > 3),
    ("Text_Wider_Width4", |text| text.frame.width == 4 * 72),
];

fn files_have_their_property(corpus: &Path) -> Result<(), Failed> {
    for (name, holds) in PROPERTIES {
        let texts = texts(&corpus.join(ONE_PROPERTY_EACH).join(format!("{name}.cst")))?;
        assert!(texts.iter().any(holds), "{name}: {texts:?}");
    }
    Ok(())
}

/// In `scrbase/TEXTWRAP.BMP` the boxes labelled 94 to 96 wide break before the last letter, and
/// their white insides are 42 pixels tall; the others have one line and are 23 tall.
fn wraps_as_in_the_screenshot(corpus: &Path) -> Result<(), Failed> {
    const BORDERS_AND_SHADOW: i32 = 6;
    let texts = texts(&corpus.join("conformance/D4-win/TEXTWRAP.DIR"))?;
    let mut found: Vec<_> = (texts.iter().filter(|text| text.frame.border > 0))
        .map(|text| {
            let layout = TextLayout::new(text, &Fonts::default());
            let (width, height) = layout.size();
            (width, height - BORDERS_AND_SHADOW, layout.lines()[0].characters.end)
        })
        .collect();
    found.sort_unstable();
    let expected =
        (94..=100).map(|width| if width <= 96 { (width, 42, 8) } else { (width, 23, 9) });
    assert_eq!(found, expected.collect::<Vec<_>>());
    Ok(())
}

/// A box that adjusts was saved at the height that Director gave its text. Fonts differ between
/// machines by a pixel a line, so this compares the number of lines.
fn is_as_tall_as_director_made_it(corpus: &Path) -> Result<(), Failed> {
    let fonts = Fonts::default();
    let (mut total, mut agreeing) = (0, 0);
    for (_, bytes) in director_files(corpus) {
        for text in texts_in(bytes)? {
            let layout = TextLayout::new(&text, &fonts);
            let lines = layout.lines().len() as i32;
            if text.kind == TextKind::Text && text.frame.box_type == BoxType::Adjust && lines > 1 {
                total += 1;
                agreeing += i32::from((layout.content_height() - text.frame.height).abs() <= lines);
            }
        }
    }
    assert!(agreeing * 10 >= total * 9 && total > 100, "{agreeing} of {total} agree");
    Ok(())
}

fn embedded_fonts(file: &DirectorFile) -> Result<Vec<Rc<PortableFont>>, Failed> {
    let members = file.internal_casts().flat_map(|(_, cast)| cast.members());
    let fonts = members.filter(|member| member.is_font());
    fonts.map(|font| Ok(Rc::new(PortableFont::parse(&font.font_file()?)?))).collect()
}

/// Text in an embedded font was measured with that very font, so it should break into as many
/// lines. Some boxes were saved a pixel a line taller than the line heights saved with them.
fn embedded_fonts_draw_and_measure(corpus: &Path) -> Result<(), Failed> {
    let (mut total, mut exact, mut same_lines) = (0, 0, 0);
    for (_, bytes) in director_files(corpus) {
        let embedded = embedded_fonts(&DirectorFile::open(bytes.clone())?)?;
        let fonts = Fonts::default().with_embedded(embedded.clone());
        for name in embedded.iter().map(|font| font.name.as_str()) {
            let request =
                FontRequest { name, size: 24, bold: false, italic: false, anti_aliased: true };
            for letter in '!'..='~' {
                assert!(
                    fonts.get(request).glyph(letter).pixels().count() > 0,
                    "{letter} in {name}"
                );
            }
        }
        for text in texts_in(bytes)? {
            let is_embedded = embedded.iter().any(|font| font.name == style(&text).font);
            if is_embedded && text.kind == TextKind::Text && text.frame.box_type == BoxType::Adjust
            {
                let layout = TextLayout::new(&text, &fonts);
                let error = layout.content_height().abs_diff(text.frame.height) as usize;
                total += 1;
                exact += i32::from(error == 0);
                same_lines += i32::from(error <= layout.lines().len());
            }
        }
    }
    assert!(total > 100 && same_lines * 100 >= total * 95, "{same_lines} of {total}");
    assert!(exact * 100 >= total * 85, "{exact} of {total}");
    Ok(())
}

fn rich_text_has_words_and_picture(corpus: &Path) -> Result<(), Failed> {
    for (name, font) in [("text_d5_mac.dir", "Geneva"), ("text_d5_win.dir", "Arial")] {
        let texts = texts(&corpus.join("conformance/saving").join(name))?;
        let text = texts.iter().find(|text| text.content.saved_picture().is_some()).ok_or(name)?;
        assert_eq!((text.kind, text.content.text()), (TextKind::RichText, "Original Text"));
        assert_eq!((style(text).font.as_str(), style(text).size), (font, 12));
        let layout = TextLayout::new(text, &Fonts::default());
        assert_eq!(Some(&layout.rasterise(&Appearance::default())), text.content.saved_picture());
    }
    Ok(())
}

/// Junkbot's list of levels links each line, without its line end, to a number.
fn hyperlinks_cover_their_characters(corpus: &Path) -> Result<(), Failed> {
    let texts = texts(&corpus.join("games/junkbot/junkbot2_13g_asp.dcr"))?;
    let list = texts.iter().find(|text| style(text).link.is_some()).ok_or("no links")?;
    for (position, character) in list.content.text().chars().enumerate() {
        assert_eq!(list.content.style_at(position).link.is_none(), character == '\r');
    }
    Ok(())
}

fn damaged_text_is_refused_or_drawn(corpus: &Path) -> Result<(), Failed> {
    let (fonts, mut random) = (Fonts::default(), Random(1));
    let (mut refused, mut drawn) = (0, 0);
    for name in [
        "formats/mx2004/Texts_Fields/Text_3_Paragraps.cst",
        "formats/mx2004/Texts_Fields/Field_Hallo.cst",
        "conformance/saving/text_d5_win.dir",
    ] {
        let original = std::fs::read(corpus.join(name))?;
        for _ in 0..300 {
            let mut bytes = original.clone();
            for _ in 0..original.len() / 500 {
                bytes[random.below(original.len() as u64) as usize] = random.below(256) as u8;
            }
            let texts = texts_in(bytes);
            refused += usize::from(texts.is_err());
            for text in texts.unwrap_or_default() {
                TextLayout::new(&text, &fonts).rasterise(&Appearance::default());
                drawn += 1;
            }
        }
    }
    assert!(refused > 0 && drawn > 0);
    Ok(())
}
