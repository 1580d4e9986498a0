//! Digital video members, which are always linked, and animated GIFs.

use director_formats::MemberKind;
use footlight_core::Rect;

use super::{Job, Member};
use crate::error::Result;
use crate::source::Text;
use crate::write::Out;

/// Scaled, with sound, and direct to the stage; and the flag for a loop.
const FLAGS_OF_VERSION_4: (u32, u32) = (0x2A, 0x10);
const FLAGS_OF_XTRA: (u32, u32) = (0x1_8218, 0x40);
const XTRA: &str = "quickTimeMedia";
const XTRA_VERSION: u32 = 0x1100_1104;

/// Its size is left to the player, which takes it from the file.
pub(super) fn build(job: &Job, path: &Text) -> Result<Member> {
    let flags = |(usual, loops)| if job.source.loops == Some(true) { usual | loops } else { usual };
    let member = if job.project.is_version_4() {
        let specific = Out::new().rect(Rect::default()).u32(flags(FLAGS_OF_VERSION_4));
        Member::new(MemberKind::DigitalVideo, specific)
    } else {
        let data = Out::new().words(&[XTRA_VERSION, flags(FLAGS_OF_XTRA), 0, 1, 0, 1]).zeros(30);
        of_xtra(XTRA, &data)
    };
    Ok(Member { linked_file: Some(job.project.encode_name(path)?), ..member })
}

pub(super) fn animation(job: &Job, path: &Text) -> Result<Member> {
    job.require(!job.project.is_version_4(), "Director 4 has no animated GIFs")?;
    let member = of_xtra("animGif", &[]);
    Ok(match job.source.linked {
        Some(true) => Member { linked_file: Some(job.project.encode_name(path)?), ..member },
        _ => Member { chunks: vec![(b"XMED", job.project.read(path)?)], ..member },
    })
}

fn of_xtra(name: &str, data: &[u8]) -> Member {
    let specific = Out::new().length(name.as_bytes()).bytes(name.as_bytes());
    Member::new(MemberKind::Xtra(name.to_owned()), specific.length(data).bytes(data))
}
