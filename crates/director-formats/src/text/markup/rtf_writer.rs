//! Writes Rich Text Format, in ASCII.

use footlight_core::{Encoding, Rgb};

use super::{LINE_BREAK, QUARTERS, RTF_EFFECTS, TWIPS, paragraphs};
use crate::text::{Alignment, ParagraphStyle, StyledText, TabKind};

pub(super) fn write(content: &StyledText) -> String {
    let (mut fonts, mut colours, mut body) = (Vec::new(), Vec::new(), String::new());
    for paragraph in paragraphs(content) {
        body += &paragraph_controls(paragraph.style);
        for (style, text) in paragraph.runs {
            let (font, colour) =
                (place(&mut fonts, &style.font), place(&mut colours, style.colour));
            body += &format!("\\plain\\f{font}\\fs{}\\cf{colour}", style.size.saturating_mul(2));
            body += &measure("expnd", style.spacing, QUARTERS);
            let effects = RTF_EFFECTS.iter().filter(|(_, effect)| style.effects.has(*effect));
            body.extend(effects.map(|(word, _)| format!("\\{word}")));
            body += &format!(" {}", escaped(&text));
        }
        body += "\\par\r";
    }
    let font =
        |(number, name): (usize, &&String)| format!("{{\\f{number}\\fnil {};}}", escaped(name));
    let colour = |Rgb { red, green, blue }: &Rgb| format!("\\red{red}\\green{green}\\blue{blue};");
    let fonts: String = fonts.iter().enumerate().map(font).collect();
    let colours: String = colours.iter().map(colour).collect();
    format!("{{\\rtf1\\ansi\\deff0 {{\\fonttbl{fonts}}}{{\\colortbl{colours}}}\r{body}}}")
}

/// Adds it to the table if it is new.
fn place<T: PartialEq>(table: &mut Vec<T>, entry: T) -> usize {
    table.iter().position(|known| *known == entry).unwrap_or_else(|| {
        table.push(entry);
        table.len() - 1
    })
}

fn measure(word: &str, pixels: i32, units: i32) -> String {
    if pixels == 0 { String::new() } else { format!("\\{word}{}", pixels.saturating_mul(units)) }
}

fn paragraph_controls(style: &ParagraphStyle) -> String {
    let mut controls = String::from(match style.alignment {
        Alignment::Left => "\\pard",
        Alignment::Centre => "\\pard\\qc",
        Alignment::Right => "\\pard\\qr",
        Alignment::Justify => "\\pard\\qj",
    });
    let distances = [
        ("li", style.left_indent),
        ("ri", style.right_indent),
        ("fi", style.first_indent),
        ("sb", style.space_before),
        ("sa", style.space_after),
    ];
    controls.extend(distances.map(|(word, pixels)| measure(word, pixels, TWIPS)));
    controls += &measure("sl", style.line_height.unwrap_or(0), -TWIPS);
    for tab in &style.tabs {
        controls += match tab.kind {
            TabKind::Left => "",
            TabKind::Centre => "\\tqc",
            TabKind::Right => "\\tqr",
            TabKind::Decimal => "\\tqdec",
        };
        controls += &measure("tx", tab.position, TWIPS);
    }
    controls
}

fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '\\' | '{' | '}' => format!("\\{character}"),
        '\t' => "\\tab ".to_owned(),
        LINE_BREAK | '\n' => "\\line ".to_owned(),
        _ if character.is_ascii() => character.to_string(),
        _ => match Encoding::Windows1252.encode(&character.to_string())[..] {
            [byte @ 0x80..=0xFF] => format!("\\'{byte:02x}"),
            _ => format!("\\u{}?", character as u16 as i16),
        },
    };
    text.chars().map(escape).collect()
}
