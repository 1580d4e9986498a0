//! Makes movies, and wraps them. Archives and file systems are made by the usual tools.

use std::fs;
use std::path::Path;
use std::process::Command;

use test_support::servers::isolate;
use test_support::{Trial, needing_programs};

use crate::scratch::Scratch;

pub const RAW_SECTOR: usize = 2352;

pub fn needing_tools(test: Trial) -> Trial {
    needing_programs(test, &["zip", "genisoimage", "hformat"], "FOOTLIGHT_REQUIRE_DISC_TOOLS")
}

/// A movie of one frame, which it leaves only by reaching its end.
pub fn movie(statements: &str) -> Vec<u8> {
    let source = tempfile::tempdir().unwrap();
    let path = source.path().join("movie.toml");
    fs::write(&path, format!("length = 1\nscript = '''\non startMovie\n{statements}\nend\n'''"))
        .unwrap();
    author::build_path(&path).unwrap().movie
}

/// A movie that prints `word`.
pub fn saying(word: &str) -> Vec<u8> {
    movie(&format!("put #{word}"))
}

impl Scratch {
    /// As [`Scratch::write`], making the folders on the way.
    pub fn place(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        self.write(path, contents);
    }

    pub fn copy_folder(&self, from: &Path, to: &str, rename: impl Fn(&str) -> String) {
        for entry in fs::read_dir(from).unwrap().flatten().filter(|entry| entry.path().is_file()) {
            let name = rename(entry.file_name().to_str().unwrap());
            self.place(&format!("{to}/{name}"), fs::read(entry.path()).unwrap());
        }
    }

    /// Runs each command in turn. Their arguments hold no spaces.
    pub fn tools(&self, commands: &str) {
        for line in commands.split(';') {
            let mut words = line.split_whitespace();
            let mut command = Command::new(words.next().unwrap());
            isolate(command.args(words), &self.path(""));
            let output = command.output().expect(line);
            assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        }
    }

    /// An HFS volume that hfsutils has mounted, called "Mac".
    pub fn format_hfs(&self, image: &str, kilobytes: usize) {
        self.write(image, vec![0; kilobytes << 10]);
        self.tools(&format!("hformat -l Mac {image}"));
    }

    /// What is printed in the first few frames of `footlight run ARGUMENTS`, without the dashes.
    #[track_caller]
    pub fn prints(&self, arguments: &[&str]) -> String {
        let ended = self.footlight(&[&["run", "--frames", "5"], arguments].concat());
        assert_eq!(ended.status, 0, "{arguments:?}: {}", ended.stderr);
        ended
            .stdout
            .lines()
            .map(|line| line.trim_start_matches("-- "))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// The sectors of a disc as a drive reads them, with zeros for the error correction.
pub fn raw_sectors(image: &[u8], mode: u8) -> Vec<u8> {
    let raw = image.chunks(2048).flat_map(|data| {
        let subheader = &[0; 8][..if mode == 2 { 8 } else { 0 }];
        let mut sector = [&[0][..], &[0xFF; 10], &[0, 0, 0, 0, mode], subheader, data].concat();
        sector.resize(RAW_SECTOR, 0);
        sector
    });
    raw.collect()
}

/// A Windows projector of Director 8 that holds these files.
pub fn projector(files: &[(&str, Vec<u8>)], plays_every_movie: bool) -> Vec<u8> {
    const HEADER: usize = 8;
    const BUNDLE: usize = HEADER + 12;
    const MAP: usize = BUNDLE + 44;
    let words = |words: &[usize]| -> Vec<u8> {
        words.iter().flat_map(|&word| (word as u32).to_le_bytes()).collect()
    };
    let chunk = |tag: &[u8], body: Vec<u8>| [tag, &words(&[body.len()]), &body].concat();
    let count = files.len();
    let mut list = words(&[0, 0, count, count, 20 | 8 << 16]);
    let mut pairs = words(&[28 + 8 * count, 0, 0, 0, count, count, 28 | 8 << 16, 0, 0]);
    let mut text = Vec::new();
    for (index, (name, _)) in files.iter().enumerate() {
        list.extend(words(&[2 + index, 0]));
        pairs.extend(words(&[text.len(), index]));
        text.extend(chunk(b"", format!("C:\\Work\\{name}").into_bytes()));
    }
    let mut chunks = vec![chunk(b"tsiL", list), chunk(b"tciD", [pairs, text].concat())];
    chunks.extend(files.iter().map(|(_, contents)| contents.clone()));

    let mut map = words(&[12 | 12 << 16, chunks.len(), chunks.len()]);
    let mut offset = MAP + 8 + map.len() + 12 * chunks.len();
    for (index, chunk) in chunks.iter().enumerate() {
        let tag = if index < 2 { &chunk[..4] } else { b"eliF" };
        map.extend([tag, &words(&[chunk.len(), offset])].concat());
        offset += chunk.len();
    }
    let index = chunk(b"pami", words(&[1, MAP, 0, 0, 0, 0]));
    let bundle =
        chunk(b"XFIR", [b"LPPA".to_vec(), index, chunk(b"pamm", map), chunks.concat()].concat());
    let options = words(&[BUNDLE, plays_every_movie.into()]);
    [&b"MZ\0\0\0\0\0\x0010JP"[..], &options, &bundle, &words(&[HEADER])].concat()
}
