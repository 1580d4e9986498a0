//! Styled text as HTML and as Rich Text Format. Reading forgives everything, as Director did.

mod html_reader;
mod html_writer;
mod rtf_reader;
mod rtf_writer;
#[cfg(test)]
mod tests;

use super::{CharacterStyle, Effect, PARAGRAPH_END, ParagraphStyle, StyledText, TextMember};

/// Ends a line, but not its paragraph.
const LINE_BREAK: char = '\u{B}';
/// Styles that are nested deeper than this are not told apart.
const DEEPEST_NESTING: usize = 256;
/// Each run of text holds a copy of its font's name and its link, so these are cut short.
const LONGEST_NAME: usize = 1024;

/// What HTML's sizes 1 to 7 are in points.
const HTML_SIZES: [i32; 7] = [8, 10, 12, 14, 18, 24, 36];

/// The first tag for an effect is the one that is written.
const HTML_EFFECTS: [(&str, Effect); 10] = [
    ("b", Effect::Bold),
    ("strong", Effect::Bold),
    ("i", Effect::Italic),
    ("em", Effect::Italic),
    ("cite", Effect::Italic),
    ("u", Effect::Underline),
    ("strike", Effect::Strikeout),
    ("s", Effect::Strikeout),
    ("sup", Effect::Superscript),
    ("sub", Effect::Subscript),
];

const RTF_EFFECTS: [(&str, Effect); 8] = [
    ("b", Effect::Bold),
    ("i", Effect::Italic),
    ("ul", Effect::Underline),
    ("outl", Effect::Outline),
    ("shad", Effect::Shadow),
    ("strike", Effect::Strikeout),
    ("super", Effect::Superscript),
    ("sub", Effect::Subscript),
];

/// RTF measures in twentieths of a point, and letter spacing in quarters.
const TWIPS: i32 = 20;
const QUARTERS: i32 = 4;

impl TextMember {
    /// Takes the contents of a file of RTF, HTML or plain text.
    pub fn import(&mut self, text: &str) {
        let starts = |mark: &str| {
            text.trim_start()
                .get(..mark.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(mark))
        };
        if starts("{\\rtf") {
            self.set_rtf(text);
        } else if starts("<html") || starts("<!doctype html") {
            self.set_html(text);
        } else {
            self.content.set_text(text);
        }
    }

    pub fn html(&self) -> String {
        html_writer::write(&self.content, self.frame.background)
    }

    pub fn set_html(&mut self, html: &str) {
        let (content, background) = html_reader::read(html);
        self.content = content;
        self.frame.background = background.unwrap_or(self.frame.background);
    }

    pub fn rtf(&self) -> String {
        rtf_writer::write(&self.content)
    }

    pub fn set_rtf(&mut self, rtf: &str) {
        self.content = rtf_reader::read(rtf);
    }
}

/// Collects styled text from its start to its end.
#[derive(Default)]
struct Builder {
    text: String,
    length: usize,
    characters: Vec<(usize, CharacterStyle)>,
    paragraphs: Vec<(usize, ParagraphStyle)>,
    paragraph_start: usize,
}

impl Builder {
    fn push(&mut self, character: char, style: &CharacterStyle) {
        if self.characters.last().is_none_or(|(_, last)| last != style) {
            self.characters.push((self.length, style.clone()));
        }
        self.text.push(character);
        self.length += 1;
    }

    fn end_paragraph(&mut self, style: &CharacterStyle, paragraph: &ParagraphStyle) {
        self.push(PARAGRAPH_END, style);
        self.paragraphs.push((self.paragraph_start, paragraph.clone()));
        self.paragraph_start = self.length;
    }

    fn is_at_paragraph_start(&self) -> bool {
        self.paragraph_start == self.length
    }

    /// The end of the last paragraph is not a character.
    fn finish(mut self, last: &ParagraphStyle) -> StyledText {
        if self.is_at_paragraph_start() {
            self.text.pop();
        }
        self.paragraphs.push((self.paragraph_start, last.clone()));
        StyledText::with_runs(self.text, self.characters, self.paragraphs)
    }
}

struct Paragraph<'a> {
    style: &'a ParagraphStyle,
    runs: Vec<(&'a CharacterStyle, String)>,
}

fn paragraphs(content: &StyledText) -> Vec<Paragraph<'_>> {
    let mut start = 0;
    let paragraph = |text: &str| {
        let mut paragraph = Paragraph { style: content.paragraph_at(start), runs: Vec::new() };
        for character in text.chars() {
            let style = content.style_at(start);
            match paragraph.runs.last_mut() {
                Some((last, run)) if std::ptr::eq(*last, style) => run.push(character),
                _ => paragraph.runs.push((style, character.into())),
            }
            start += 1;
        }
        start += 1;
        paragraph
    };
    content.text().split(PARAGRAPH_END).map(paragraph).collect()
}

fn shortened(name: &str) -> String {
    name.trim().chars().take(LONGEST_NAME).collect()
}
