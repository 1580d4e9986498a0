//! Reads the HTML of the 1990s: tags for style, with no style sheets. Table cells become tabs.

use footlight_core::{Encoding, Rgb};

use super::{Builder, DEEPEST_NESTING, HTML_EFFECTS, HTML_SIZES, LINE_BREAK, shortened};
use crate::text::{Alignment, CharacterStyle, Effect, ParagraphStyle, StyledText};

const PLAIN_FONT: &str = "Times New Roman";
const TYPEWRITER_FONT: &str = "Courier New";
const PLAIN_SIZE: i32 = 3;
const INDENT: i32 = 36;
const LONGEST_ENTITY: usize = 10;

const HEADINGS: [&str; 6] = ["h6", "h5", "h4", "h3", "h2", "h1"];
const BLOCKS: [&str; 9] = ["p", "div", "center", "pre", "li", "dt", "tr", "table", "hr"];
const INDENTED: [&str; 4] = ["blockquote", "ul", "ol", "dd"];
const TYPEWRITTEN: [&str; 3] = ["pre", "tt", "code"];
const HIDDEN: [&str; 3] = ["title", "script", "style"];
const EMPTY: [&str; 4] = ["br", "hr", "img", "meta"];
/// These end at the next one of their kind.
const UNNESTED: [&str; 6] = ["p", "li", "dt", "dd", "tr", "td"];

const ALIGNMENTS: [(&str, Alignment); 4] = [
    ("left", Alignment::Left),
    ("center", Alignment::Centre),
    ("right", Alignment::Right),
    ("justify", Alignment::Justify),
];

const COLOURS: [(&str, u32); 16] = [
    ("black", 0x000000),
    ("silver", 0xC0C0C0),
    ("gray", 0x808080),
    ("white", 0xFFFFFF),
    ("maroon", 0x800000),
    ("red", 0xFF0000),
    ("purple", 0x800080),
    ("fuchsia", 0xFF00FF),
    ("green", 0x008000),
    ("lime", 0x00FF00),
    ("olive", 0x808000),
    ("yellow", 0xFFFF00),
    ("navy", 0x000080),
    ("blue", 0x0000FF),
    ("teal", 0x008080),
    ("aqua", 0x00FFFF),
];

const ENTITIES: [(&str, char); 5] =
    [("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("trade", '™')];
/// The names of the characters from the no-break space on.
const LATIN_ENTITIES: &str = "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not \
    shy reg macr deg plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 \
    frac34 iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml \
    Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute \
    Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute \
    ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash \
    ugrave uacute ucirc uuml yacute thorn yuml";

#[derive(Clone, Default)]
struct Scope {
    tag: String,
    style: CharacterStyle,
    paragraph: ParagraphStyle,
    is_hidden: bool,
    keeps_blanks: bool,
    /// How many items a numbered list has had.
    items: Option<u32>,
}

#[derive(Default)]
struct Reader {
    built: Builder,
    scope: Scope,
    outer: Vec<Scope>,
    /// A run of blanks becomes one space, if more follows on its line.
    pending_space: Option<CharacterStyle>,
    background: Option<Rgb>,
}

/// The text, and its background if it has one.
pub(super) fn read(mut html: &str) -> (StyledText, Option<Rgb>) {
    let mut reader = Reader::default();
    PLAIN_FONT.clone_into(&mut reader.scope.style.font);
    while let Some(first) = html.chars().next() {
        let rest = &html[first.len_utf8()..];
        let opens_tag = rest.starts_with(|next: char| next.is_alphabetic() || "/!".contains(next));
        if first == '<' && opens_tag {
            let end = if rest.starts_with("!--") { "-->" } else { ">" };
            let (tag, after) = rest.split_once(end).unwrap_or((rest, ""));
            reader.tag(tag);
            html = after;
        } else {
            let (character, after) = next_character(first, rest);
            reader.character(character);
            html = after;
        }
    }
    (reader.built.finish(&reader.scope.paragraph), reader.background)
}

impl Reader {
    fn character(&mut self, character: char) {
        let Scope { style, is_hidden, keeps_blanks, .. } = &self.scope;
        let line_has_words = !self.built.text.ends_with([LINE_BREAK, '\t', '\r']);
        match character {
            _ if *is_hidden => {}
            '\n' if *keeps_blanks && self.built.text.ends_with('\r') => {}
            '\r' | '\n' if *keeps_blanks => self.built.end_paragraph(style, &self.scope.paragraph),
            _ if character.is_ascii_whitespace() && !keeps_blanks => {
                self.pending_space.get_or_insert_with(|| style.clone());
            }
            _ => {
                let space = self.pending_space.take();
                if let Some(style) = space.filter(|_| line_has_words && self.built.length > 0) {
                    self.built.push(' ', &style);
                }
                self.built.push(character, style);
            }
        }
    }

    fn tag(&mut self, tag: &str) {
        let (tag, closes) = tag.strip_prefix('/').map_or((tag, false), |tag| (tag, true));
        let end = tag.find(|character: char| !character.is_ascii_alphanumeric());
        let (name, attributes) = tag.split_at(end.unwrap_or(tag.len()));
        let name = shortened(name).to_ascii_lowercase();
        let is = |names: &[&str]| names.contains(&name.as_str());
        let is_block = is(&BLOCKS) || is(&HEADINGS) || is(&INDENTED);
        if is(&["br"]) || is_block && !self.built.is_at_paragraph_start() {
            self.built.end_paragraph(&self.scope.style, &self.scope.paragraph);
        }
        if closes || is(&UNNESTED) && self.scope.tag == name {
            self.close(&name);
        }
        if !closes && !name.is_empty() && !is(&EMPTY) && self.outer.len() < DEEPEST_NESTING {
            self.mark(&name);
            let inner = self.scope.inner(name, attributes);
            self.outer.push(std::mem::replace(&mut self.scope, inner));
            self.background = attribute(attributes, "bgcolor")
                .filter(|_| self.scope.tag == "body")
                .and_then(colour)
                .or(self.background);
        }
    }

    /// Writes what comes before a list's item or a table's cell.
    fn mark(&mut self, name: &str) {
        let mark = match (name, &mut self.scope.items) {
            ("li", Some(count)) => {
                *count += 1;
                format!("{count}.\t")
            }
            ("li", None) => "•\t".to_owned(),
            ("td" | "th", _) if !self.built.is_at_paragraph_start() => "\t".to_owned(),
            _ => return,
        };
        mark.chars().for_each(|character| self.built.push(character, &self.scope.style));
    }

    /// Closes whatever is open inside it too.
    fn close(&mut self, name: &str) {
        let open = self.outer.iter().chain([&self.scope]).skip(1).enumerate();
        let innermost = open.filter(|(_, scope)| scope.tag == name).map(|(parent, _)| parent).max();
        if let Some(parent) = innermost {
            self.scope = self.outer.drain(parent..).next().unwrap_or_default();
        }
    }
}

impl Scope {
    fn inner(&self, tag: String, attributes: &str) -> Self {
        let mut inner = Self { items: (tag == "ol").then_some(0), ..self.clone() };
        let is = |names: &[&str]| names.contains(&tag.as_str());
        let (style, paragraph) = (&mut inner.style, &mut inner.paragraph);
        if let Some(effect) = named(&HTML_EFFECTS, &tag) {
            style.effects.set(effect, true);
        }
        if let Some(level) = HEADINGS.iter().position(|&heading| heading == tag) {
            style.size = HTML_SIZES[level];
            style.effects.set(Effect::Bold, true);
        }
        if is(&TYPEWRITTEN) {
            TYPEWRITER_FONT.clone_into(&mut style.font);
        }
        if is(&["font", "body"]) {
            set_font(style, attributes);
        }
        if let Some(address) = attribute(attributes, "href").filter(|_| is(&["a"])) {
            style.link = Some(unescaped(&shortened(address)));
        }
        let alignment = attribute(attributes, "align").filter(|_| !is(&["td", "th", "table"]));
        paragraph.alignment =
            named(&ALIGNMENTS, alignment.unwrap_or(&tag)).unwrap_or(paragraph.alignment);
        paragraph.left_indent += if is(&INDENTED) { INDENT } else { 0 };
        inner.is_hidden |= is(&HIDDEN);
        inner.keeps_blanks |= is(&["pre"]);
        Self { tag, ..inner }
    }
}

fn set_font(style: &mut CharacterStyle, attributes: &str) {
    if let Some(first) = attribute(attributes, "face").and_then(|faces| faces.split(',').next()) {
        style.font = unescaped(&shortened(first));
    }
    if let Some(size) = attribute(attributes, "size") {
        let base = if size.starts_with(['+', '-']) { PLAIN_SIZE } else { 0 };
        let step = size.parse().map_or(PLAIN_SIZE, |size: i16| base + i32::from(size));
        style.size = HTML_SIZES[(step.max(1) as usize).min(HTML_SIZES.len()) - 1];
    }
    let given = attribute(attributes, "color").or_else(|| attribute(attributes, "text"));
    style.colour = given.and_then(colour).unwrap_or(style.colour);
}

fn named<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
}

fn colour(text: &str) -> Option<Rgb> {
    let hexadecimal = || u32::from_str_radix(text.trim_start_matches('#'), 16).ok();
    named(&COLOURS, text).or_else(hexadecimal).map(Rgb::from_pixel)
}

fn attribute<'a>(mut attributes: &'a str, wanted: &str) -> Option<&'a str> {
    loop {
        let (name, rest) = attributes.split_once('=')?;
        let rest = rest.trim_start();
        let (value, after) = match rest.chars().next()? {
            quote @ ('"' | '\'') => rest[1..].split_once(quote).unwrap_or((&rest[1..], "")),
            _ => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
        };
        if name.split_whitespace().last()?.eq_ignore_ascii_case(wanted) {
            return Some(value);
        }
        attributes = after;
    }
}

fn unescaped(mut text: &str) -> String {
    let next = || {
        let mut characters = text.chars();
        let (character, rest) = next_character(characters.next()?, characters.as_str());
        text = rest;
        Some(character)
    };
    std::iter::from_fn(next).collect()
}

/// `first` itself, or the entity that it starts, and what follows.
fn next_character(first: char, rest: &str) -> (char, &str) {
    let escaped = || {
        let end = rest.bytes().take(LONGEST_ENTITY).position(|byte| byte == b';')?;
        Some((entity(&rest[..end])?, &rest[end + 1..]))
    };
    (first == '&').then(escaped).flatten().unwrap_or((first, rest))
}

fn entity(name: &str) -> Option<char> {
    let Some(number) = name.strip_prefix('#') else {
        let mut latin = LATIN_ENTITIES.split(' ').zip('\u{A0}'..).chain(ENTITIES);
        return latin.find(|&(known, _)| known == name).map(|(_, character)| character);
    };
    let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |rest| (rest, 16));
    let code = u32::from_str_radix(digits, radix).ok()?;
    match u8::try_from(code) {
        Ok(byte) => Encoding::Windows1252.decode(&[byte]).chars().next(),
        Err(_) => char::from_u32(code),
    }
}
