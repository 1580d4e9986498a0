//! Pictures drawn in text, one character a pixel.

use crate::document::Document;
use crate::error::Result;
use crate::source::Text;

/// Rows of equal length, in which `None` is transparent.
pub(crate) fn parse<C: Copy>(
    document: &Document,
    art: &Text,
    black: C,
    key: impl Fn(char) -> Option<C>,
) -> Result<Vec<Vec<Option<C>>>> {
    let color = |character| match (key(character), character) {
        (Some(color), _) => Ok(Some(color)),
        (None, '.') => Ok(None),
        (None, '#') => Ok(Some(black)),
        (None, _) => Err(format!("{character:?} is not in the picture's `key`")),
    };
    let place = art.span();
    let mut rows: Vec<Vec<_>> = Vec::new();
    let art = document.passage(art, ".txt")?;
    for (line, text) in (1..).zip(art.text.lines().map(str::trim)) {
        let error = |cause| art.error(line, cause);
        let row = text.chars().map(color).collect::<std::result::Result<Vec<_>, _>>();
        let row = row.map_err(error)?;
        match rows.first().map(Vec::len) {
            _ if row.is_empty() => {}
            Some(width) if width != row.len() => {
                return Err(error(format!("this row has {} pixels, the first {width}", row.len())));
            }
            _ => rows.push(row),
        }
    }
    document.require(!rows.is_empty(), &place, "the picture has no pixels")?;
    Ok(rows)
}
