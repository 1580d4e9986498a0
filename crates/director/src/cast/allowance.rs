//! How much memory the bitmaps of one cast may take. They stay decoded, and a few bytes can
//! declare a huge one.

use director_formats::Cast;
use director_formats::bitmap::Depth;

const LEAST_ALLOWANCE: u64 = 512 << 20;
/// More is allowed for each byte of the file.
const MOST_EXPANSION: u64 = 64;

/// 0 for a member whose pixels are not in the cast, or will be refused by themselves.
pub fn memory_of(member: &director_formats::Member) -> u64 {
    let Ok(header) = member.bitmap_header() else { return 0 };
    let (width, height) = (header.width(), header.height());
    if member.linked_file.is_some() || media::picture::check_size(width, height).is_err() {
        return 0;
    }
    u64::from(width) * u64::from(height) * if header.depth <= Depth::Eight { 1 } else { 4 }
}

/// The bitmaps that take less than this fit together. It does not depend on which are used.
pub fn least_refused(cast: &Cast) -> u64 {
    let bitmaps = cast.members().filter(|it| it.kind == director_formats::MemberKind::Bitmap);
    let mut sizes: Vec<u64> = bitmaps.map(|member| memory_of(member)).collect();
    sizes.sort_unstable();
    let mut room = LEAST_ALLOWANCE + MOST_EXPANSION * cast.file_length() as u64;
    let refused =
        sizes.into_iter().find(|&size| room.checked_sub(size).map(|left| room = left).is_none());
    refused.unwrap_or(u64::MAX)
}
