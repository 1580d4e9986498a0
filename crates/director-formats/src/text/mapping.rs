//! A movie's font mapping table (`FXmp`): which font replaces one of the other platform.
//!
//! It is text, with lines like `Mac:Times => Win:"Times New Roman" 14=>12 18=>14`.

use crate::Platform;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Mapping {
    pub name: String,
    pub sizes: Vec<(i32, i32)>,
}

/// What becomes of a font of `platform`.
pub(super) fn find(table: &str, platform: Platform, font: &str) -> Mapping {
    let mut rules = table.split(['\r', '\n']).filter_map(|line| rule(line, platform));
    let own = rules.find(|(from, _)| from.eq_ignore_ascii_case(font));
    own.map_or_else(|| Mapping { name: font.to_owned(), sizes: Vec::new() }, |(_, own)| own)
}

fn rule(line: &str, platform: Platform) -> Option<(&str, Mapping)> {
    let (from, to) = line.split(';').next()?.split_once("=>")?;
    let ((source, from), (_, to)) = (from.split_once(':')?, to.split_once(':')?);
    let wanted = if platform == Platform::Macintosh { "Mac" } else { "Win" };
    let ((from, _), (to, rest)) = (name(from)?, name(to)?);
    let size = |(old, new): (&str, &str)| {
        let (old, new) = (old.split_whitespace().last()?, new.split_whitespace().next()?);
        old.parse().ok().zip(new.parse().ok())
    };
    let sizes = rest.split("=>").zip(rest.split("=>").skip(1)).filter_map(size).collect();
    (source.trim().eq_ignore_ascii_case(wanted) && !from.is_empty())
        .then(|| (from, Mapping { name: to.to_owned(), sizes }))
}

/// A word or a quotation, and what follows it.
fn name(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    match text.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"'),
        None => Some(text.split_once(char::is_whitespace).unwrap_or((text, ""))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_font_is_mapped_from_its_own_platform_only() {
        let table = "; Mac:Times => Win:Wrong\rMac: => Win: 128=>196\r\n\
                     Mac:Times => Win:\"Times New Roman\" Map None 14=>12 18 => 14\r\
                     Win:\"MS Serif\"=>Mac:Palatino";
        let times = find(table, Platform::Macintosh, "times");
        assert_eq!((&*times.name, times.sizes), ("Times New Roman", vec![(14, 12), (18, 14)]));
        assert_eq!(find(table, Platform::Windows, "MS Serif").name, "Palatino");
        assert_eq!(find(table, Platform::Windows, "Times").name, "Times");
    }
}
