//! Cue sheets, which divide one or more files into a CD's tracks.

use std::rc::Rc;

use footlight_core::{FileError, Files, find_path};

use super::{RAW_SECTOR, WITH_SUBCHANNELS};
use crate::blob::Blob;
use crate::names::{System, composed, split_extension, split_path};
use crate::tree::Tree;
use crate::{Result, Side, unreadable};

const LONGEST_SHEET: usize = 64 << 10;
const SECTORS_A_SECOND: u64 = 75;
const WAVE_FORMAT: &[u8] = b"WAVEfmt \x10\0\0\0\x01\0\x02\0\x44\xAC\0\0\x10\xB1\x02\0\x04\0\x10\0";

#[derive(Debug, PartialEq)]
struct SheetFile {
    name: String,
    /// Otherwise it is a sound file, or its samples are big-endian.
    is_binary: bool,
    tracks: Vec<Track>,
}

#[derive(Debug, PartialEq)]
struct Track {
    number: u8,
    is_audio: bool,
    sector_length: u64,
    first_sector: u64,
}

pub(crate) fn is_sheet(head: &[u8]) -> bool {
    !head.contains(&0) && parse(head).iter().any(|file| !file.tracks.is_empty())
}

/// The paths of the files that a cue sheet names, as far as they are there.
pub fn files_of_cue_sheet(files: &dyn Files, path: &str) -> Result<Vec<String>> {
    let sheet = parse(&files.read_part(path, 0, LONGEST_SHEET)?);
    let found = sheet.iter().map(|file| locate(files, path, &file.name, sheet.len() == 1));
    found.filter(|path| *path != Err(FileError::NotFound)).collect()
}

pub(crate) fn sides(files: &Rc<dyn Files>, path: &str) -> Result<Vec<Side>> {
    let sheet = parse(&files.read_part(path, 0, LONGEST_SHEET)?);
    let (mut data, mut audio) = (None, Tree::default());
    for SheetFile { name, is_binary, tracks } in &sheet {
        let found = match locate(&**files, path, name, sheet.len() == 1) {
            Err(FileError::NotFound) if tracks.iter().all(|track| track.is_audio) => continue,
            Err(FileError::NotFound) => {
                return Err(unreadable(format!("the cue sheet names {name:?}, which is missing")));
            }
            found => found?,
        };
        let file = Blob::of_file(files, &found)?;
        let mut start = tracks.first().map_or(0, |track| track.first_sector * track.sector_length);
        for (index, track) in tracks.iter().enumerate() {
            let length = tracks.get(index + 1).map_or(u64::MAX, |next| {
                next.first_sector.saturating_sub(track.first_sector) * track.sector_length
            });
            let contents = file.slice_up_to(start, length);
            start = start.saturating_add(length);
            // Games count the music from the track after their data.
            let stem = format!("track{}", track.number.saturating_sub(1));
            if !track.is_audio {
                data.get_or_insert(contents);
            } else if *is_binary && track.sector_length == RAW_SECTOR {
                audio.add_file("", &format!("{stem}.wav"), as_wave(contents))?;
            } else if tracks.len() == 1 {
                audio.add_file(
                    "",
                    &format!("{stem}.{}", split_extension(&found).1),
                    file.clone(),
                )?;
            }
        }
    }
    let data = data.ok_or_else(|| unreadable("the disc has only audio tracks"))?;
    let audio: Option<Rc<dyn Files>> = Some(Rc::new(audio));
    Ok(super::sides(&data)?.into_iter().map(|side| Side { audio: audio.clone(), ..side }).collect())
}

fn as_wave(samples: Blob) -> Blob {
    let length = samples.len() as u32;
    let whole = length.saturating_add(WAVE_FORMAT.len() as u32 + 8);
    let header = [b"RIFF", &whole.to_le_bytes(), WAVE_FORMAT, b"data", &length.to_le_bytes()];
    Blob::joined(vec![header.concat().into(), samples])
}

/// People rename a sheet and its only file together, and leave the old name in the sheet.
fn locate(files: &dyn Files, sheet: &str, name: &str, is_only: bool) -> Result<String> {
    let (folder, sheet) = split_path(sheet);
    let written = composed(name.rsplit(['/', '\\']).next().unwrap_or(name));
    let renamed = format!("{}.{}", split_extension(sheet).0, split_extension(name).1);
    let find = |name: &str| {
        find_path(files, &folder.split_terminator('/').chain([name]).collect::<Vec<_>>())
    };
    match find(&written) {
        Err(FileError::NotFound) if is_only => find(&renamed),
        found => found,
    }
}

fn parse(sheet: &[u8]) -> Vec<SheetFile> {
    let mut files = Vec::new();
    for line in System::Windows.decode(sheet).trim_start_matches('\u{FEFF}').split(['\r', '\n']) {
        parse_line(line.trim(), &mut files);
    }
    files
}

fn parse_line(line: &str, files: &mut Vec<SheetFile>) -> Option<()> {
    let (command, rest) = line.split_once(char::is_whitespace)?;
    let (first, last) = rest.rsplit_once(char::is_whitespace)?;
    let (first, last) = (first.trim(), last.to_uppercase());
    match &*command.to_uppercase() {
        "FILE" => {
            let name = first.trim_matches('"').to_owned();
            files.push(SheetFile { name, is_binary: last == "BINARY", tracks: Vec::new() });
        }
        "TRACK" => {
            let sector_length = match last.split_once('/') {
                Some((_, length)) => length.parse::<u16>().ok()?.into(),
                None if last == "CDG" => WITH_SUBCHANNELS,
                None => RAW_SECTOR,
            };
            let (number, is_audio) = (first.parse().ok()?, !last.contains('/'));
            files.last_mut()?.tracks.push(Track {
                number,
                is_audio,
                sector_length,
                first_sector: 0,
            });
        }
        "INDEX" if first.parse() == Ok(1) => {
            let mut fields = last.split(':').map(|field| field.parse::<u16>().ok().map(u64::from));
            let seconds = fields.next()?? * 60 + fields.next()??;
            files.last_mut()?.tracks.last_mut()?.first_sector =
                seconds * SECTORS_A_SECOND + fields.next()??;
        }
        _ => {}
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_track_starts_at_its_first_index() {
        let sheet = "\u{FEFF}file \"My  Disc.bin\" binary\r\n\tTRACK 01 MODE2/2336\r  INDEX 01 00:00:00\n\
                     REM no matter\nTRACK 2 AUDIO\nINDEX 00 01:00:00\nINDEX 01 01:02:03";
        let tracks = vec![
            Track { number: 1, is_audio: false, sector_length: 2336, first_sector: 0 },
            Track { number: 2, is_audio: true, sector_length: 2352, first_sector: 4653 },
        ];
        let name = "My  Disc.bin".to_owned();
        assert_eq!(parse(sheet.as_bytes()), [SheetFile { name, is_binary: true, tracks }]);
        assert!(!is_sheet(b"File a complaint\nTrack it down"));
    }
}
