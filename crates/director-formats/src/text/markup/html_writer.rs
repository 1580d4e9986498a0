//! Writes a whole page. HTML has only seven sizes, so each run gets the nearest.

use footlight_core::Rgb;

use super::{HTML_EFFECTS, HTML_SIZES, LINE_BREAK, paragraphs};
use crate::text::{Alignment, CharacterStyle, StyledText};

pub(super) fn write(content: &StyledText, background: Rgb) -> String {
    let mut html = String::from("<html>\r<head>\r<title>Untitled</title>\r</head>\r");
    html += &format!("<body bgcolor=\"{}\">\r", colour(background));
    for paragraph in paragraphs(content) {
        html += match paragraph.style.alignment {
            Alignment::Left => "<p>",
            Alignment::Centre => "<p align=\"center\">",
            Alignment::Right => "<p align=\"right\">",
            Alignment::Justify => "<p align=\"justify\">",
        };
        html.extend(paragraph.runs.iter().map(|(style, text)| run(style, text)));
        html += if paragraph.runs.is_empty() { "<br></p>\r" } else { "</p>\r" };
    }
    html + "</body>\r</html>\r"
}

fn run(style: &CharacterStyle, text: &str) -> String {
    let mut html = escaped(text);
    let mut effects = style.effects;
    for (tag, effect) in HTML_EFFECTS {
        if effects.has(effect) {
            effects.set(effect, false);
            html = format!("<{tag}>{html}</{tag}>");
        }
    }
    if let Some(link) = &style.link {
        html = format!("<a href=\"{}\">{html}</a>", escaped(link));
    }
    let nearest = HTML_SIZES.iter().zip(1..).min_by_key(|(size, _)| size.abs_diff(style.size));
    let (face, size) = (escaped(&style.font), nearest.map_or(1, |(_, step)| step));
    format!("<font face=\"{face}\" size={size} color=\"{}\">{html}</font>", colour(style.colour))
}

fn colour(Rgb { red, green, blue }: Rgb) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

fn escaped(text: &str) -> String {
    let escapes =
        [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), (LINE_BREAK, "<br>")];
    escapes.iter().fold(text.to_owned(), |text, (plain, escape)| text.replace(*plain, escape))
}
