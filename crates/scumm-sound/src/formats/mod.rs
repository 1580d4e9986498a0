//! From bytes to sounds.

mod compressed;
pub mod disc;
mod messages;
pub mod recording;
pub mod score;
pub mod speech;
mod voc;

use std::rc::Rc;

use footlight_core::Reader;
use media::sound::{Result, SoundError};

use disc::Passage;
use recording::Recording;
use score::Score;

/// Versions of a piece for synthesisers that Footlight lacks, best first.
const OTHER_DEVICES: [(&[u8; 4], &str); 5] = [
    (b"ROL ", "Roland MT-32 music"),
    (b"GMD ", "General MIDI music"),
    (b"MAC ", "Macintosh music"),
    (b"AMI ", "Amiga music"),
    (b"SPK ", "PC speaker music"),
];

/// What a sound resource holds.
#[derive(Clone)]
pub enum Resource {
    Effect(Rc<Recording>),
    Music(Rc<Score>),
    Disc(Passage),
    /// A placeholder, with no version for any device.
    Empty,
}

impl Resource {
    /// Reads the body of a `SOUN` block.
    pub fn read(body: &[u8]) -> Result<Self> {
        if let Some(passage) = Passage::read(body) {
            return Ok(Self::Disc(passage));
        }
        match chunks(body).next() {
            Some((tag, versions)) if &tag == b"SOU " => Self::best_of(versions),
            Some(_) => Self::best_of(body),
            None => Ok(Self::Empty),
        }
    }

    /// Chooses as a machine with a Sound Blaster would.
    fn best_of(versions: &[u8]) -> Result<Self> {
        if let Some(effect) = find_chunk(versions, b"SBL ") {
            let blocks = find_chunk(effect, b"AUdt").or_else(|| find_chunk(effect, b"WVdt"));
            let blocks = blocks.ok_or_else(|| SoundError::damaged("it has no samples"))?;
            return Ok(Self::Effect(voc::read_blocks(blocks)?.into()));
        }
        let others = OTHER_DEVICES.map(|(tag, device)| (tag, Some(device)));
        for (tag, missing_device) in [(b"ADL ", None)].into_iter().chain(others) {
            if let Some(music) = find_chunk(versions, tag) {
                return Ok(Self::Music(Score::read(music, missing_device)?.into()));
            }
        }
        match chunks(versions).next() {
            Some((tag, _)) => Err(SoundError::unsupported(format!("'{}'", tag.escape_ascii()))),
            None => Ok(Self::Empty),
        }
    }
}

/// Tags and bodies. Inside a sound, a length does not count its header. The last may be cut short.
fn chunks(bytes: &[u8]) -> impl Iterator<Item = ([u8; 4], &[u8])> {
    let mut reader = Reader::big_endian(bytes);
    std::iter::from_fn(move || {
        let (tag, length) = (reader.array().ok()?, reader.u32().ok()?);
        Some((tag, at_most(&mut reader, length as usize)))
    })
}

fn find_chunk<'a>(bytes: &'a [u8], wanted: &[u8; 4]) -> Option<&'a [u8]> {
    chunks(bytes).find(|(tag, _)| tag == wanted).map(|(_, body)| body)
}

fn at_most<'a>(reader: &mut Reader<'a>, length: usize) -> &'a [u8] {
    reader.bytes(length.min(reader.rest().len())).unwrap_or_default()
}
