//! Sound members.

mod header;
mod stream;

use media::sound::{Sound, SoundError};

use crate::{Compression, Error, Member, MemberKind, Result};

impl Member {
    /// The sound that is stored in the cast, with its cue points. Each call reads it anew.
    ///
    /// A member with a [`linked_file`](Self::linked_file) has none: see
    /// [`linked_sound`](Self::linked_sound).
    pub fn sound(&self) -> Result<Sound> {
        if self.kind != MemberKind::Sound {
            return Err(Error::damaged(format!("member {} is not a sound", self.number)));
        }
        self.with_cue_points(self.stored_sound()?)
    }

    /// The sound in the file that the member is linked to, with the cue points that the cast has
    /// for it, if the file has none of its own.
    pub fn linked_sound(&self, file: &[u8]) -> Result<Sound> {
        let sound = Sound::open(file)?;
        if sound.cue_points().is_empty() { self.with_cue_points(sound) } else { Ok(sound) }
    }

    fn with_cue_points(&self, sound: Sound) -> Result<Sound> {
        Ok(match self.filled_chunk(b"cupt")? {
            Some(table) => sound.with_cue_table(&table, self.encoding)?,
            None => sound,
        })
    }

    fn stored_sound(&self) -> Result<Sound> {
        if let Some(file) = self.filled_chunk(b"ediM")? {
            return Ok(Sound::open(&file).map_err(|error| match error {
                SoundError::NotSound if !self.media_format.is_empty() => {
                    SoundError::unsupported(self.media_format.escape_debug())
                }
                other => other,
            })?);
        }
        if let (Some(header), Some(data)) = (self.filled_chunk(b"sndH")?, self.chunk(b"sndS")?) {
            return Ok(header::open(&header, &data.bytes)?);
        }
        let resource = self.chunk(b"snd ")?.filter(|chunk| !chunk.bytes.is_empty());
        let resource = resource.ok_or_else(|| SoundError::damaged("it has no samples"))?;
        Ok(match resource.compression {
            Compression::None => Sound::from_resource(&resource.bytes),
            Compression::ShockwaveAudio => Sound::from_shockwave_resource(&resource.bytes),
            Compression::Other(name) => Err(SoundError::unsupported(name.escape_debug())),
            Compression::DefaultFontMap => Err(SoundError::NotSound),
        }?)
    }
}
