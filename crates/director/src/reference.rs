//! How the player's things appear in Lingo values.

use director_formats::MemberId;
use lingo::{HostRef, Kind, Value};

macro_rules! kinds {
    ($($kind:ident $ilk:literal,)*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "only numbers the constants")]
        enum Number {
            $($kind,)*
        }

        $(pub const $kind: u8 = Number::$kind as u8;)*

        /// What `ilk` answers for each kind.
        pub const ILKS: &[&str] = &[$($ilk,)*];
    };
}

kinds! {
    SPRITE "sprite",
    MEMBER "member",
    CAST_LIB "castLib",
    SOUND_CHANNEL "instance",
    WINDOW "window",
    TIMEOUT "timeout",
    CHANNEL "channel",
    MEDIUM "media",
    XTRA "xtra",
    XTRA_INSTANCE "instance",
    IMAGE "image",
    MASK "mask",
    PICTURE "picture",
    XML_NODE "xmlNode",
    MOVIE "_movie",
    PLAYER "_player",
    MOUSE "_mouse",
    KEY "_key",
    SOUND "_sound",
    SYSTEM "_system",
    GLOBAL "_global",
    MENU "menu",
    MENU_ITEM "menuItem",
    FOREIGN_MOVIE "_movie",
    FOREIGN_SPRITE "sprite",
    FOREIGN_MEMBER "member",
    FOREIGN_CAST_LIB "castLib",
    CURVE "curve",
    VERTEX "vertex",
}

pub const SPRITES: &[Kind] = &[Kind::Host(SPRITE)];
pub const MEMBERS: &[Kind] = &[Kind::Host(MEMBER)];
pub const CAST_LIBS: &[Kind] = &[Kind::Host(CAST_LIB)];
pub const WINDOWS: &[Kind] = &[Kind::Host(WINDOW)];

/// What `member` gives for a name that no member has.
pub const MISSING_MEMBER: HostRef = HostRef::new(MEMBER, -1, 1);
pub const NO_MEMBER: HostRef = HostRef::new(MEMBER, 0, 0);

/// A stored state can give any number as a kind.
pub fn ilk(kind: u8) -> &'static str {
    ILKS.get(usize::from(kind)).unwrap_or(&"object")
}

pub fn numbered(kind: u8, number: impl Into<i32>) -> Value {
    HostRef::new(kind, number.into(), 0).into()
}

pub fn member(id: MemberId) -> Value {
    HostRef::new(MEMBER, id.number as i32, id.cast_lib.into()).into()
}

/// The number of a reference that a table entry's owner is known to be.
pub fn number_of(owner: &Value) -> i32 {
    owner.as_host().map_or(0, |reference| reference.id)
}

pub fn member_id(reference: HostRef) -> Option<MemberId> {
    let number = u32::try_from(reference.id).ok().filter(|&number| number > 0)?;
    (reference.kind == MEMBER).then_some(MemberId::new(reference.scope.try_into().ok()?, number))
}

/// `the number of member`, which outside the first cast has the `castLib` in its upper half.
pub fn slot_number(id: MemberId) -> i32 {
    let cast_lib = if id.cast_lib > 1 { u32::from(id.cast_lib) << u16::BITS } else { 0 };
    (cast_lib | id.number) as i32
}

/// The reverse. A number with no upper half is in `cast_lib`.
pub fn from_slot_number(number: i32, cast_lib: u16) -> Option<MemberId> {
    let number = u32::try_from(number).ok()?;
    let (upper, lower) = ((number >> u16::BITS) as u16, number & u32::from(u16::MAX));
    (lower > 0).then_some(MemberId::new(if upper > 0 { upper } else { cast_lib }, lower))
}
