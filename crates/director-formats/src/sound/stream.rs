//! Members of the Shockwave Audio streaming Xtra, which name a file and hold no samples.

use crate::{Member, MemberKind, Result};

const EXTENSIONS: [&[u8]; 2] = [b".swa", b".mp3"];

impl Member {
    /// Whether `the type` of the member is `#swa`.
    pub fn is_sound_stream(&self) -> bool {
        matches!(&self.kind, MemberKind::Xtra(name) if name.eq_ignore_ascii_case("swa"))
    }

    /// The URL or path that a streaming member was saved with, if one is found.
    ///
    /// The layout of the Xtra's data is not known, so it is searched for the name of a sound file.
    pub fn sound_stream_url(&self) -> Result<Option<String>> {
        let found = find_file_name(self.xtra_data()?).map(|name| self.encoding.decode(name));
        Ok(self.linked_file.clone().or(found))
    }
}

/// Text that ends in a known extension, without the length that may be stored before it.
fn find_file_name(data: &[u8]) -> Option<&[u8]> {
    let is_sound = |text: &&[u8]| {
        let ending = text.last_chunk::<4>();
        ending.is_some_and(|ending| EXTENSIONS.iter().any(|it| ending.eq_ignore_ascii_case(it)))
    };
    let text = data.split(u8::is_ascii_control).find(is_sound)?;
    let (&first, rest) = text.split_first()?;
    Some(if usize::from(first) == rest.len() { rest } else { text })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_however_its_end_is_marked() {
        let url = b"http://example.com/music/a song.SWA";
        let counted = [&[0, 0, 0, url.len() as u8][..], url, b"\0"].concat();
        assert_eq!(find_file_name(&counted), Some(&url[..]));
        assert_eq!(find_file_name(b"junk\0\x01a.mp3\0junk"), Some(&b"a.mp3"[..]));
        assert_eq!(find_file_name(b"\0\0\0\x05junk"), None);
    }
}
