//! A URL in place of a path, as Flashpoint gives it. It is looked for in a copy of the site.

use std::path::{Path, PathBuf};
use std::{env, fs};

use footlight_runtime::Title;
use percent_encoding::percent_decode_str;

use crate::arguments::TitleOptions;
use crate::failure::Failure;

/// Where the hosts' folders are: in a mirror, in one of Flashpoint's games, and in Flashpoint.
const ROOTS: [&[&str]; 4] = [&[], &["content"], &["htdocs"], &["Legacy", "htdocs"]];

/// The path and the options that mean the same as `path`, if it is a URL.
pub fn resolve(path: &Path, mut options: TitleOptions) -> Result<(PathBuf, TitleOptions), Failure> {
    let url = path.to_str().unwrap_or_default().trim();
    let Some(parts) = host_and_path(url) else { return Ok((path.to_owned(), options)) };
    let htdocs = options.htdocs.clone().or_else(|| env::var_os("FOOTLIGHT_HTDOCS").map(Into::into));
    let htdocs = htdocs.unwrap_or_else(|| ".".into());
    options.url.get_or_insert_with(|| url.to_owned());
    let parts: Vec<&str> = parts.iter().map(String::as_str).collect();
    let mut first_error = None;
    for place in ROOTS.map(|root| [root, &parts].concat()) {
        if htdocs.is_file() {
            options.start = Some(place.join("/"));
            match Title::at(&htdocs, &options.title_settings().choice()) {
                Ok(_) => return Ok((htdocs, options)),
                Err(error) => drop(first_error.get_or_insert(error)),
            }
        } else if let Some(found) = place.into_iter().try_fold(htdocs.clone(), entry_named) {
            return Ok((found, options));
        }
    }
    let cause = first_error.map_or_else(
        || format!("{} is not in {}", parts.join("/"), htdocs.display()),
        |error| error.to_string(),
    );
    let hint = "Footlight never uses the network: --htdocs names a copy of the site";
    Err(Failure::Unreadable(format!("{url}: {cause} ({hint})")))
}

/// The folders and the file that a copy of the site has for a URL.
fn host_and_path(url: &str) -> Option<Vec<String>> {
    let (scheme, rest) = url.split_once("://")?;
    ["http", "https", "ftp"].iter().find(|known| known.eq_ignore_ascii_case(scheme))?;
    let mut parts = rest.split(['?', '#']).next()?.split(['/', '\\']);
    let host = parts.next()?.rsplit('@').next()?.split(':').next()?;
    let path = parts.filter(|part| !part.is_empty());
    let decoded = path.map(|part| percent_decode_str(part).decode_utf8_lossy().into_owned());
    Some([host.to_owned()].into_iter().chain(decoded).collect())
}

/// In any letter case, as on Windows. Only entries are found, and so `..` is not.
fn entry_named(folder: PathBuf, name: &str) -> Option<PathBuf> {
    let names = fs::read_dir(&folder).ok()?.flatten().map(|entry| entry.file_name());
    let alike = names.filter(|it| it.to_string_lossy().to_lowercase() == name.to_lowercase());
    Some(folder.join(alike.min_by_key(|it| (it != name, it.clone()))?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_names_folders_and_a_file() {
        let parts = host_and_path("HTTP://me@a.example:80//b%20c/d.dcr?e=/f#g").unwrap();
        assert_eq!(parts, ["a.example", "b c", "d.dcr"]);
        assert_eq!(host_and_path("C://games/d.dcr"), None);
    }
}
