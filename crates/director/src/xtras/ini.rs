//! The settings files of Windows: `[section]` lines, each followed by `key=value` lines.

use std::ops::Range;

fn is_same(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}

fn heading(line: &str) -> Option<&str> {
    Some(line.trim().strip_prefix('[')?.rsplit_once(']')?.0)
}

fn pair(line: &str) -> Option<(&str, &str)> {
    line.split_once('=').filter(|(key, _)| !key.trim_start().starts_with(';'))
}

/// It keeps the lines that it does not change, comments and all.
pub struct Ini(Vec<String>);

impl Ini {
    pub fn parse(text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self(text.lines().map(str::to_owned).collect())
    }

    pub fn text(&self) -> String {
        self.0.iter().flat_map(|line| [line, "\r\n"]).collect()
    }

    /// The lines under a heading.
    fn section(&self, name: &str) -> Option<Range<usize>> {
        let is_it = |line: &String| heading(line).is_some_and(|own| is_same(own, name));
        let start = self.0.iter().position(is_it)? + 1;
        let length = self.0[start..].iter().take_while(|line| heading(line).is_none()).count();
        Some(start..start + length)
    }

    fn line_of(&self, section: &str, key: &str) -> Option<usize> {
        let has_key = |&line: &usize| pair(&self.0[line]).is_some_and(|(own, _)| is_same(own, key));
        self.section(section)?.find(has_key)
    }

    /// Without the spaces and the quotation marks around it.
    pub fn get(&self, section: &str, key: &str) -> Option<&str> {
        let value = pair(&self.0[self.line_of(section, key)?])?.1.trim();
        Some(value.strip_prefix('"').and_then(|value| value.strip_suffix('"')).unwrap_or(value))
    }

    pub fn keys(&self, section: &str) -> impl Iterator<Item = &str> {
        let lines = self.0[self.section(section).unwrap_or_default()].iter();
        lines.filter_map(|line| Some(pair(line)?.0.trim()))
    }

    pub fn set(&mut self, section: &str, key: &str, value: &str) {
        let line = format!("{key}={value}").replace(['\r', '\n'], " ");
        match (self.line_of(section, key), self.section(section)) {
            (Some(index), _) => self.0[index] = line,
            (None, Some(lines)) => {
                let last = lines.clone().rfind(|&index| !self.0[index].trim().is_empty());
                self.0.insert(last.map_or(lines.start, |last| last + 1), line);
            }
            (None, None) => self.0.extend([format!("[{section}]"), line]),
        }
    }

    /// With no key, the whole section.
    pub fn remove(&mut self, section: &str, key: Option<&str>) {
        let lines = match key {
            Some(key) => self.line_of(section, key).map(|line| line..line + 1),
            None => self.section(section).map(|lines| lines.start - 1..lines.end),
        };
        self.0.drain(lines.unwrap_or_default());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_ends_and_letter_case_read_alike() {
        for ending in ["\r\n", "\n", "\r"] {
            let lines = ["[Other]", "name=no", " [GAME] ", ";name=old", "Name = \" A=B \"", ""];
            assert_eq!(Ini::parse(&lines.join(ending)).get("game", "NAME"), Some(" A=B "));
        }
    }

    #[test]
    fn a_change_leaves_the_other_lines_alone() {
        let mut ini = Ini::parse("; mine\n[a]\nx=1\n\n[b]\ny=2\n[c]\nz=3");
        ini.set("A", "w", "4");
        ini.set("b", "Y", "5");
        ini.set("d", "v", "6");
        ini.remove("c", None);
        assert_eq!(ini.text().replace("\r\n", "|"), "; mine|[a]|x=1|w=4||[b]|Y=5|[d]|v=6|");
    }
}
