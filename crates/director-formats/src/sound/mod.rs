//! Sound members.

mod header;

use media::sound::{Sound, SoundError};

use crate::{Compression, Error, Member, MemberKind, Result};

impl Member {
    /// The sound that is stored in the cast, with its cue points. Each call reads it anew.
    ///
    /// A member with a [`linked_file`](Self::linked_file) has none: see [`Sound::open`].
    pub fn sound(&self) -> Result<Sound> {
        if self.kind != MemberKind::Sound {
            return Err(Error::damaged(format!("member {} is not a sound", self.number)));
        }
        let sound = self.stored_sound()?;
        Ok(match self.filled_chunk(b"cupt")? {
            Some(table) => sound.with_cue_table(&table, self.encoding)?,
            None => sound,
        })
    }

    fn stored_sound(&self) -> Result<Sound> {
        if let Some(file) = self.filled_chunk(b"ediM")? {
            return Ok(Sound::open(&file)?);
        }
        if let (Some(header), Some(data)) = (self.filled_chunk(b"sndH")?, self.chunk(b"sndS")?) {
            return Ok(header::open(&header, &data.bytes)?);
        }
        let resource = self.chunk(b"snd ")?.filter(|chunk| !chunk.bytes.is_empty());
        let resource = resource.ok_or_else(|| SoundError::damaged("it has no samples"))?;
        Ok(match resource.compression {
            Compression::None => Sound::from_resource(&resource.bytes),
            _ => Err(SoundError::unsupported("Shockwave Audio")),
        }?)
    }
}
