//! The buttons of Director 2, which are texts that the score draws as buttons. A movie keeps them
//! when it is saved by Director 3 or 4.

use std::collections::BTreeMap;

use super::{Member, MemberKind};
use crate::Score;

/// The sprite types of a push button, a check box and a radio button.
const SPRITE_TYPES: std::ops::RangeInclusive<u8> = 8..=10;
/// A button's header is a field's, and then its kind.
const FIELD_HEADER: usize = 28;

/// The kind of button, from 1, by the number of the member.
#[derive(Debug, Default)]
pub(crate) struct Buttons(BTreeMap<u32, u8>);

impl Buttons {
    pub fn of(score: &Score) -> Self {
        let cells = score.cells().filter(|sprite| SPRITE_TYPES.contains(&sprite.type_number));
        let kind = |sprite_type| sprite_type - SPRITE_TYPES.start() + 1;
        Self(cells.filter_map(|cell| Some((cell.member?.number, kind(cell.type_number)))).collect())
    }

    pub(super) fn convert(&self, member: &mut Member) {
        if let (MemberKind::Field, Some(&kind), Some(header)) =
            (&member.kind, self.0.get(&member.number), member.specific.get(..FIELD_HEADER))
        {
            member.specific = [header, &[0, kind]].concat().into();
            member.kind = MemberKind::Button;
        }
    }
}
