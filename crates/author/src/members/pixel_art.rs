//! Pictures drawn in text, one character a pixel.

use director_formats::Color;

use super::Job;
use crate::error::Result;
use crate::source::Text;

/// Rows of equal length, in which `None` is transparent.
pub(super) fn parse(job: &Job, art: &Text) -> Result<Vec<Vec<Option<Color>>>> {
    let color = |character| {
        let given = job.source.key.as_ref().and_then(|key| key.get(&character));
        match (given.or(job.project.key.get(&character)), character) {
            (Some(color), _) => Ok(Some(color.0)),
            (None, '.') => Ok(None),
            (None, '#') => Ok(Some(Color::BLACK)),
            (None, _) => Err(format!("{character:?} is not in the picture's `key`")),
        }
    };
    let mut rows: Vec<Vec<_>> = Vec::new();
    let art = job.project.passage(art, ".txt")?;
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
    job.require(!rows.is_empty(), "the picture has no pixels")?;
    Ok(rows)
}
