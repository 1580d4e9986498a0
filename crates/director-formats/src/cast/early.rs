//! The cast of a Director 2 or 3 movie (`VWCR`, `VWCI`), and its scripts that belong to no member.

use std::sync::{Arc, OnceLock};

use footlight_core::Reader;

use super::member::Parts;
use super::{Buttons, Cast, Member, MemberKind, ScriptKind, Slot};
use crate::container::{Container, MOVIE, member_owner};
use crate::error::Within;
use crate::{Bytes, Config, Result};

/// Scripts became members in Director 4. Older ones are given a cast of their own, in which a
/// script of the score has the number that the score knows it by.
pub(crate) const SCRIPT_CAST: u16 = 2;
/// The score's scripts are numbered in one byte, so this comes after them all.
const MOVIE_SCRIPT: u32 = 256;

const SCRIPT_TYPE: u32 = 11;

impl Cast {
    pub(crate) fn read_early(
        container: Arc<Container>,
        config: &Config,
        buttons: Buttons,
    ) -> Result<Self> {
        let table = container.child_chunk(MOVIE, b"VWCR")?.map(|chunk| chunk.bytes);
        let table = table.unwrap_or_default();
        let mut cast = Self::read(container, config, MOVIE, config.first_member)?;
        cast.buttons = buttons;
        let mut records = Reader::big_endian(&table);
        for number in cast.first_member..=config.last_member {
            let Ok(length) = records.u8().map(usize::from) else { break };
            let record = table.slice(records.position(), length)?;
            records.skip(length)?;
            let read = || cast.early_member(number, &record);
            let member = (length > 0).then(|| read().within(format_args!("member {number}")));
            cast.push(member);
        }
        Ok(cast)
    }

    pub(crate) fn of_early_scripts(
        container: Arc<Container>,
        config: &Config,
        score_scripts: Vec<String>,
        movie_script: String,
    ) -> Result<Self> {
        let mut cast = Self::read(container, config, MOVIE, 1)?;
        let mut sources = score_scripts;
        sources.resize(MOVIE_SCRIPT as usize - 1, String::new());
        sources.push(movie_script);
        for (number, script_text) in (1..).zip(sources) {
            let kind = if number == MOVIE_SCRIPT { ScriptKind::Movie } else { ScriptKind::Score };
            let (specific, info) = (vec![0; 2].into(), Bytes::default());
            let parts = Parts { code: SCRIPT_TYPE, flags: 0, specific, info };
            let member = (!script_text.is_empty()).then(|| {
                let blank = Member::from_parts(&cast, number, 0, parts)?;
                Ok(Member { kind: MemberKind::Script(kind), script_text, ..blank })
            });
            cast.push(member);
        }
        Ok(cast)
    }

    fn push(&mut self, member: Option<Result<Member>>) {
        self.slots.push(match member {
            Some(member) => {
                Slot { chunk: member_owner(self.range().end), member: member.map(Arc::new).into() }
            }
            None => Slot { chunk: 0, member: OnceLock::new() },
        });
    }

    /// A record is laid out as the specific data of Director 4.
    fn early_member(&self, number: u32, record: &Bytes) -> Result<Member> {
        let owner = member_owner(number);
        let info = self.container.child_chunk(owner, b"VWCI")?.map(|chunk| chunk.bytes);
        let specific = record.slice(2, record.len().saturating_sub(2)).unwrap_or_default();
        let (code, flags) = (record[0].into(), record.get(1).copied().unwrap_or_default());
        let parts = Parts { code, flags, specific, info: info.clone().unwrap_or_default() };
        let mut member = Member::from_parts(self, number, owner, parts)?;
        member.matte_hilites = info.is_none();
        if member.kind == MemberKind::Sound {
            member.sound_loops = member.sound().is_ok_and(|sound| sound.loop_frames().is_some());
        }
        Ok(member)
    }
}
