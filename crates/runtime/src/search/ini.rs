//! What `autorun.inf` and other files in the form of Windows's `.ini` say is to be run.

use containers::{split_extension, split_path};
use footlight_core::{FileError, Files};

use super::{find_from, optional};
use crate::text::decode_text;

const LONGEST_FILE: usize = 64 << 10;
const MOST_FILES: usize = 16;

struct Setting {
    /// In lower case, as is the key.
    section: String,
    key: String,
    value: String,
}

fn read(files: &dyn Files, path: &str) -> Result<Vec<Setting>, FileError> {
    let text = decode_text(&optional(files.read_part(path, 0, LONGEST_FILE))?.unwrap_or_default());
    let (mut settings, mut section) = (Vec::new(), String::new());
    for line in text.lines().map(str::trim).filter(|line| !line.starts_with(';')) {
        if let Some(heading) = line.strip_prefix('[') {
            section = heading.trim_end_matches(']').trim().to_lowercase();
        } else if let Some((key, value)) = line.split_once('=') {
            let (key, value) = (key.trim().to_lowercase(), value.trim().to_owned());
            settings.push(Setting { section: section.clone(), key, value });
        }
    }
    Ok(settings)
}

/// The command may be a helper that is given the real start, so each of its words counts.
pub(super) fn targets_of_autorun(files: &dyn Files, path: &str) -> Result<Vec<String>, FileError> {
    let mut targets = Vec::new();
    for Setting { section, key, value } in read(files, path)? {
        if section == "autorun" && matches!(&*key, "open" | "shellexecute") {
            for word in value.split('"').chain(value.split_whitespace()) {
                targets.extend(find_from(files, split_path(path).0, word.trim())?);
            }
        }
    }
    Ok(targets)
}

/// From Director 7 on, a projector plays what the `.ini` file of its own name lists.
pub(super) fn movies_of_projector(files: &dyn Files, path: &str) -> Result<Vec<String>, FileError> {
    let ini = find_from(files, "", &format!("{}.ini", split_extension(path).0))?;
    let mut settings = ini.map(|ini| read(files, &ini)).transpose()?.unwrap_or_default();
    settings.retain(|setting| setting.section == "movies" && setting.key.starts_with("movie"));
    settings.sort_by(|first, second| first.key.cmp(&second.key));
    Ok(settings.iter().map(|setting| setting.value.trim_matches('"').to_owned()).collect())
}

/// The files that any of the `.ini` files among `paths` gives as a value.
pub(super) fn files_named_in(
    files: &dyn Files,
    paths: &[String],
) -> Result<Vec<String>, FileError> {
    let mut named = Vec::new();
    for path in paths.iter().filter(|path| split_extension(path).1 == "ini").take(MOST_FILES) {
        for setting in read(files, path)?.iter().filter(|setting| setting.value.contains('.')) {
            named.extend(find_from(files, split_path(path).0, setting.value.trim_matches('"'))?);
        }
    }
    named.sort();
    named.dedup();
    Ok(named)
}
