//! The tags of HTML as it was written, which is seldom as it was specified.

/// The characters from U+00A0 on.
const LATIN_1_ENTITIES: &str = "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not \
    shy reg macr deg plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 \
    frac34 iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave \
    Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc \
    Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc \
    euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave \
    uacute ucirc uuml yacute thorn yuml";
const LONGEST_ENTITY: usize = 10;

#[derive(Debug, Default)]
pub(super) struct Tag {
    /// In lower case, and after a `/` if it closes an element.
    pub name: String,
    pub attributes: Vec<(String, String)>,
    /// The contents of a script.
    pub text: String,
}

impl Tag {
    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, value)| &**value)
    }
}

pub(super) struct Tags<'a> {
    rest: &'a str,
}

impl<'a> Tags<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    fn take_until(&mut self, is_end: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.find(is_end).unwrap_or(self.rest.len()));
        taken
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn attribute(&mut self) -> Option<(String, String)> {
        self.take_until(|next| !next.is_whitespace() && !"/=\"'".contains(next));
        if self.rest.is_empty() || self.eat(">") {
            return None;
        }
        let name = self.take_until(|next| next.is_whitespace() || "=>".contains(next));
        self.rest = self.rest.trim_start();
        let value = if self.eat("=") { self.value() } else { "" };
        Some((name.to_owned(), unescape(value)))
    }

    fn value(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        match ["\"", "'"].into_iter().find(|quote| self.eat(quote)) {
            Some(quote) => self.take_until(|next| quote.contains(next)),
            None => self.take_until(|next| next.is_whitespace() || next == '>'),
        }
    }

    fn script(&mut self) -> &'a str {
        const END: &[u8] = b"</script";
        let end =
            self.rest.as_bytes().windows(END.len()).position(|it| it.eq_ignore_ascii_case(END));
        let script;
        (script, self.rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        script
    }
}

impl Iterator for Tags<'_> {
    type Item = Tag;

    fn next(&mut self) -> Option<Tag> {
        loop {
            self.rest = self.rest.split_once('<')?.1;
            if self.eat("!--") {
                // A comment for other browsers than Internet Explorer ends at once: `<!-->`.
                if !self.eat(">") {
                    self.rest = self.rest.split_once("-->")?.1;
                }
            } else if self.rest.starts_with(|next: char| next.is_ascii_alphabetic() || next == '/')
            {
                break;
            }
        }
        let name = self.take_until(|next| next.is_whitespace() || next == '>').to_lowercase();
        let attributes = std::iter::from_fn(|| self.attribute()).collect();
        let text = if name == "script" { self.script() } else { "" }.to_owned();
        Some(Tag { name, attributes, text })
    }
}

fn unescape(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let split = piece.split_once(';').filter(|(name, _)| name.len() <= LONGEST_ENTITY);
        let known = split.and_then(|(name, rest)| Some((entity(name)?, rest)));
        let (first, rest) = known.unwrap_or(('&', piece));
        plain.push(first);
        plain.push_str(rest);
    }
    plain
}

fn entity(name: &str) -> Option<char> {
    char::from_u32(match name.as_bytes() {
        [b'#', b'x' | b'X', ..] => u32::from_str_radix(&name[2..], 16).ok()?,
        [b'#', ..] => name[1..].parse().ok()?,
        b"amp" | b"AMP" => '&'.into(),
        b"quot" | b"QUOT" => '"'.into(),
        b"apos" => '\''.into(),
        b"lt" => '<'.into(),
        b"gt" => '>'.into(),
        _ => 0xA0 + LATIN_1_ENTITIES.split(' ').position(|known| known == name)? as u32,
    })
}
