//! Web pages, for the Shockwave movies that they embed.

mod script;
mod tags;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use footlight_core::{FileError, Files, find_path};

use self::tags::{Tag, Tags};
use crate::Result;
use crate::names::{composed, split_extension, split_path};

const LONGEST_PAGE: usize = 4 << 20;
const MOST_SCRIPT_FILES: usize = 16;
/// Of all its scripts together.
const LONGEST_OUTPUT: usize = 1 << 20;
const SHOCKWAVE_CLASSES: [&str; 2] = ["166b1bca-3f9c-11cf", "233c1507-6a77-46a4"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// Where it says that it came from.
    pub address: Option<String>,
    pub embeddings: Vec<Embedding>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Embedding {
    /// The movie's address, as written.
    pub source: String,
    pub parameters: Vec<(String, String)>,
}

pub(crate) fn is_page(head: &[u8]) -> bool {
    const TAGS: [&str; 8] =
        ["<html", "<!doctype html", "<head", "<body", "<title", "<object", "<embed", "<script"];
    let text = decode(head).to_ascii_lowercase();
    !text.contains('\0') && TAGS.iter().any(|tag| text.contains(tag))
}

impl Page {
    pub fn read(files: &dyn Files, path: &str) -> Result<Self> {
        let text = decode(&files.read_part(path, 0, LONGEST_PAGE)?);
        let (mut tags, mut script_files, mut room) = (Vec::new(), 0, LONGEST_OUTPUT);
        for mut tag in Tags::new(&text) {
            if tag.name != "script" {
                tags.push(tag);
                continue;
            }
            if let Some(source) = tag.get("src").filter(|_| script_files < MOST_SCRIPT_FILES) {
                script_files += 1;
                tag.text = script_file(files, split_path(path).0, source)?;
            }
            let written = script::written_by(&tag.text, room);
            room = room.saturating_sub(written.len());
            tags.extend(Tags::new(&written));
        }
        let base = tags.iter().find(|tag| tag.name == "base").and_then(|tag| tag.get("href"));
        let address = base.or_else(|| saved_from(&text)).filter(|address| address.contains("://"));
        Ok(Self { address: address.map(str::to_owned), embeddings: embeddings(&tags) })
    }
}

fn script_file(files: &dyn Files, folder: &str, source: &str) -> Result<String> {
    let source = composed(source);
    let parts = folder.split('/').chain(source.split('/'));
    let parts: Vec<&str> = parts.filter(|part| !matches!(*part, "" | ".")).collect();
    match find_path(files, &parts).and_then(|path| files.read_part(&path, 0, LONGEST_PAGE)) {
        Err(FileError::NotYet) => Err(FileError::NotYet),
        script => Ok(decode(&script.unwrap_or_default())),
    }
}

/// Browsers note this in a comment when they save a page.
fn saved_from(text: &str) -> Option<&str> {
    let (_, note) = text.split_once("<!-- saved from url=(")?;
    note.split_once(')')?.1.split_whitespace().next()
}

fn decode(bytes: &[u8]) -> String {
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { declared_encoding(bytes) };
    encoding.decode(bytes).0.into_owned()
}

fn declared_encoding(bytes: &[u8]) -> &'static Encoding {
    let head =
        String::from_utf8_lossy(&bytes[..bytes.len().min(crate::HEAD_LENGTH)]).to_lowercase();
    let label = head.split_once("charset=").and_then(|(_, rest)| {
        rest.trim_start_matches(['"', '\'']).split(['"', '\'', ' ', '>', ';']).next()
    });
    let declared = label.and_then(|label| Encoding::for_label(label.as_bytes()));
    declared.filter(|it| it.is_ascii_compatible() && *it != UTF_8).unwrap_or(WINDOWS_1252)
}

/// An `<object>` and the `<embed>` in it are one movie, told to two kinds of browser.
fn embeddings(tags: &[Tag]) -> Vec<Embedding> {
    let mut groups: Vec<Vec<&Tag>> = Vec::new();
    let mut is_open = false;
    for tag in tags {
        match (&*tag.name, groups.last_mut()) {
            ("param" | "embed", Some(group)) if is_open => group.push(tag),
            ("object" | "embed", _) => {
                is_open = tag.name == "object";
                groups.push(vec![tag]);
            }
            ("/object", _) => is_open = false,
            _ => {}
        }
    }
    groups.iter().filter_map(|group| embedding(group)).collect()
}

fn embedding(group: &[&Tag]) -> Option<Embedding> {
    const MOST_PARAMETERS: usize = 256;
    let of_kind = |name: &'static str| group.iter().filter(move |tag| tag.name == name);
    let given = of_kind("param").filter_map(|tag| {
        Some((tag.get("name")?.to_owned(), tag.get("value").unwrap_or_default().to_owned()))
    });
    let attributes = of_kind("embed").flat_map(|tag| tag.attributes.iter().cloned());
    let mut merged = Tag::default();
    for (name, value) in given.chain(attributes).take(MOST_PARAMETERS) {
        if merged.get(&name).is_none() {
            merged.attributes.push((name, value));
        }
    }
    let source = merged.get("src").or_else(|| group[0].get("data"))?.trim().to_owned();
    let kinds = group.iter().flat_map(|tag| [tag.get("type"), tag.get("classid")]).flatten();
    let is_declared = kinds.map(str::to_lowercase).any(|kind| {
        kind.contains("x-director") || SHOCKWAVE_CLASSES.iter().any(|class| kind.contains(class))
    });
    let (_, extension) = split_extension(source.split(['?', '#']).next()?);
    (is_declared || matches!(&*extension, "dcr" | "dir" | "dxr"))
        .then_some(Embedding { source, parameters: merged.attributes })
}

#[cfg(test)]
mod tests {
    use footlight_core::MemoryFiles;

    use super::*;

    fn read(page: &[u8]) -> Page {
        let mut files = MemoryFiles::default();
        files.insert("site/page", page);
        files.insert("site/js/Write.js", *b"document.write('<embed src=a.dcr sw1=\\xE9&amp;b>')");
        assert!(is_page(page));
        Page::read(&files, "site/page").unwrap()
    }

    #[test]
    fn every_way_of_writing_a_page_gives_the_same_movie() {
        let pages: [&[u8]; 9] = [
            b"<embed src=a.dcr sw1=\xE9&b>",
            b"\xEF\xBB\xBF<EMBED\r\nsrc = 'a.dcr' sw1=\"\xC3\xA9&amp;b\" />",
            b"<meta charset=macintosh><embed src=a.dcr sw1='\x8E&#38;b'>",
            b"<!-- <embed src=old.dcr> --><embed src=a.swf><embed src=a.dcr sw1=&eacute;&#x26;b>",
            b"<object><param name=src value=a.dcr><embed SRC=b.dcr sw1=&#233;&b></object>",
            b"<script><!--\n// it's old\ndocument.write('<emb' + \"ed src=\\\"a.dcr\\\" \");\n\
              document.writeln('sw1=\\u00e9&b>') //--></script>",
            b"<script>var m = 'a.dcr'; document.write('<embed src=' + m + ' sw1=\xE9&b>')</SCRIPT>",
            b"<script>AC_SW_RunContent('src', 'a.dcr', 'sw1', '\xE9&b');</script>",
            b"<script src='./js/write.js'></script>",
        ];
        let parameters = [("src", "a.dcr"), ("sw1", "é&b")].map(|(a, b)| (a.into(), b.into()));
        let expected = [Embedding { source: "a.dcr".into(), parameters: parameters.into() }];
        for page in pages {
            assert_eq!(read(page).embeddings, expected, "{}", page.escape_ascii());
        }
    }

    #[test]
    fn a_saved_page_says_where_it_came_from() {
        let page = read(b"<!-- saved from url=(0022)http://example.com/a/b -->\n<html>");
        assert_eq!(page.address.as_deref(), Some("http://example.com/a/b"));
    }

    #[test]
    fn a_page_may_end_anywhere() {
        let page = "<script>a='\\u00e9é'+b/*é*/</script><object><param name='é' value=\"&#233;é\">";
        for (end, _) in page.char_indices().skip("<script".len()) {
            assert_eq!(read(&page.as_bytes()[..end]).embeddings, []);
        }
    }

    #[test]
    fn scripts_share_one_allowance_of_output() {
        let (long, uses) = ("x".repeat(4096), "+ v".repeat(160));
        let script = format!("<script>v = '{long}'; '<embed src=a.dcr sw1=' {uses} + '>'</script>");
        let mut files = footlight_core::MemoryFiles::default();
        files.insert("page", script.repeat(20).into_bytes());
        assert_eq!(Page::read(&files, "page").unwrap().embeddings.len(), 2);
    }
}
