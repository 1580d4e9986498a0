//! The page that a Shockwave movie was in, and the address that it came from.

use containers::{Embedding, Page, join, split_extension, split_path};
use footlight_core::{Entry, FileError, Files};
use percent_encoding::percent_decode_str;

use super::{Failure, Search, find_from, optional, refusal};
use crate::engines::EngineKind;
use crate::text::decode_text;
use crate::title::Title;

const DOMAINS: [&str; 8] = ["com", "net", "org", "edu", "gov", "int", "info", "biz"];
const MOST_EMBEDDINGS: usize = 64;
const MOST_PARTS: usize = 16;

/// Whether a folder is called as a server would be.
pub(crate) fn is_host_name(name: &str) -> bool {
    let (_, domain) = split_extension(name);
    let is_country = domain.len() == 2 && domain.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    (is_country || DOMAINS.contains(&&*domain)) && name.split('.').all(is_label)
}

pub(crate) fn host_of(url: &str) -> Option<&str> {
    url.split_once("://")?.1.split(['/', ':', '?']).next()
}

/// A movie in a `host/path` layout takes its address from that.
pub(super) fn open_movie(mut search: Search, path: &str) -> Result<Title, Failure> {
    let (path, address) = place_in_layout(&mut search, path);
    search.implied.url = address;
    search.finish(&path, EngineKind::Director)
}

pub(super) fn open_page(mut search: Search, path: &str) -> Result<Title, Failure> {
    let page = Page::read(&*search.files, path)?;
    let Some((movie, embedding)) = first_movie(&*search.files, path, &page)? else {
        let cause = match page.embeddings.first() {
            Some(Embedding { source, .. }) => {
                format!("the page's movie {source:?} is not in its folder or below")
            }
            None => "the page embeds no Shockwave movie".to_owned(),
        };
        return Err(refusal(cause).into());
    };
    search.note("web page", path);
    let source = &embedding.source;
    let query = source.find('?').map_or("", |at| &source[at..]);
    let (movie, address) = place_in_layout(&mut search, &movie);
    search.implied.url = (source.contains("://").then(|| source.clone()))
        .or(address.map(|address| address + query))
        .or_else(|| Some(resolve(page.address.as_ref()?, source)));
    search.implied.run_mode = Some("Plugin");
    search.implied.parameters.clone_from(&embedding.parameters);
    search.finish(&movie, EngineKind::Director)
}

/// Of the pages whose movies are there. An `index` page is preferred to another of the same movie.
pub(super) fn one_page_for_each_movie(
    files: &dyn Files,
    mut paths: Vec<String>,
) -> Result<Vec<String>, FileError> {
    paths.sort_by_key(|path| !split_path(path).1.to_lowercase().starts_with("index."));
    let (mut pages, mut movies) = (Vec::new(), Vec::new());
    for path in paths {
        let page = optional(Page::read(files, &path))?.unwrap_or_default();
        if let Some((movie, _)) = first_movie(files, &path, &page)?
            && !movies.contains(&movie)
        {
            movies.push(movie);
            pages.push(path);
        }
    }
    Ok(pages)
}

fn first_movie<'a>(
    files: &dyn Files,
    path: &str,
    page: &'a Page,
) -> Result<Option<(String, &'a Embedding)>, FileError> {
    for embedding in page.embeddings.iter().take(MOST_EMBEDDINGS) {
        if let Some(movie) = locate(files, path, &embedding.source)? {
            return Ok(Some((movie, embedding)));
        }
    }
    Ok(None)
}

/// Tries ever shorter tails of the address, from the page's folder and from each one above it.
fn locate(files: &dyn Files, page: &str, source: &str) -> Result<Option<String>, FileError> {
    let address = source.split(['?', '#']).next().unwrap_or_default();
    let address = address.split_once("://").map_or(address, |(_, rest)| rest);
    let address = decode_text(&percent_decode_str(address).collect::<Vec<_>>());
    let cuts = address.match_indices(['/', '\\']).map(|(at, _)| at + 1).take(MOST_PARTS);
    // A browser that saves a page puts what it embeds in a folder named after it.
    let saved = format!("{}_files", split_extension(page).0);
    let above = page.rmatch_indices('/').map(|(at, _)| &page[..at]).chain([""]);
    for tail in std::iter::once(0).chain(cuts).map(|at| &address[at..]) {
        for folder in above.clone().chain([&*saved]) {
            if let Some(path) = find_from(files, folder, tail)?
                && files.entry(&path)? != Entry::Folder
            {
                return Ok(Some(path));
            }
        }
    }
    Ok(None)
}

/// Makes the folder that holds the hosts the top one. Gives the path as it is then, and its address.
fn place_in_layout(search: &mut Search, path: &str) -> (String, Option<String>) {
    let named = search.url.as_deref().and_then(host_of);
    let is_host = |folder: &&str| {
        let name = split_path(folder).1;
        is_host_name(name) || named.is_some_and(|host| host.eq_ignore_ascii_case(name))
    };
    let host = path.rmatch_indices('/').map(|(at, _)| &path[..at]).find(is_host);
    match host.filter(|_| search.launcher.is_none()) {
        Some(host) => {
            let path = search.narrow_to(split_path(host).0, path);
            let address = format!("http://{path}");
            (path, Some(address))
        }
        None => (path.to_owned(), None),
    }
}

/// The address that `link` stands for in the page at `base`.
fn resolve(base: &str, link: &str) -> String {
    let base = base.split(['?', '#']).next().unwrap_or_default();
    let (scheme, rest) = base.split_once("://").unwrap_or(("http", base));
    let (host, page) = rest.split_once('/').unwrap_or((rest, ""));
    let mut path = if link.starts_with('/') { "" } else { split_path(page).0 }.to_owned();
    for part in link.split('/').filter(|part| *part != ".") {
        path = if part == ".." { split_path(&path).0.to_owned() } else { join(&path, part) };
    }
    format!("{scheme}://{host}/{path}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_counts_from_its_page() {
        let from_page = |link| resolve("http://a.com/b/c/page.htm?x=/y", link);
        assert_eq!(from_page("./m.dcr?level=2"), "http://a.com/b/c/m.dcr?level=2");
        assert_eq!(from_page("../m.dcr"), "http://a.com/b/m.dcr");
        assert_eq!(from_page("/m.dcr"), "http://a.com/m.dcr");
    }
}
