//! The properties that bytecode names by a bank and a number.

use super::ChunkKind;
use super::instruction::field_operands;

/// A numbered `the` property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entity {
    pub subject: Subject,
    /// As Lingo spells it after `the`: `locH`, `long date`, `number of castMembers`.
    pub name: &'static str,
    /// Whether a cast library (0 for any) is the last operand.
    pub library: bool,
    pub(crate) bank: u8,
    pub(crate) number: u8,
}

/// What an entity is a property of, and so which operands it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// No operands: `the timer`.
    Movie,
    /// `text`: `the last word in text`.
    LastChunk(ChunkKind),
    /// `text`: `the number of words in text`.
    ChunkCount(ChunkKind),
    /// `menu`
    Menu,
    /// `item menu`
    MenuItem,
    /// `channel`
    Sound,
    /// `channel`
    Sprite,
    /// `[library]`: `the number of castMembers of castLib library`.
    CastLibrary,
    /// `member [library]`
    Member,
    /// `member [library]`, written with `field`.
    Field,
    /// `range member [library]`: `the textStyle of word 1 of field 2`.
    MemberChunk,
}

pub(crate) mod bank {
    pub const GENERAL: u8 = 0;
    pub const CHUNK_COUNT: u8 = 1;
    pub const MENU: u8 = 2;
    pub const MENU_ITEM: u8 = 3;
    pub const SOUND: u8 = 4;
    pub const SPRITE: u8 = 6;
    pub const PLAYER: u8 = 7;
    pub const COUNTS: u8 = 8;
    pub const MEMBER: u8 = 9;
    pub const MEMBER_CHUNK: u8 = 10;
    pub const FIELD: u8 = 11;
    pub const FIELD_CHUNK: u8 = 12;
    pub const VIDEO: u8 = 13;
    /// The banks between are for the other kinds of member.
    pub const SCRIPT_TEXT_CHUNK: u8 = 21;
}

/// In the general bank, `the last char` and its kin follow the movie's properties.
const FIRST_LAST_CHUNK: u8 = 12;
const MEMBER_COUNT: u8 = 2;

impl Entity {
    /// `libraries` says whether the script is of Director 5 or later.
    pub(crate) fn numbered(bank: u8, number: u8, libraries: bool) -> Option<Self> {
        let name = *names_in(bank).get(usize::from(number)).filter(|name| !name.is_empty())?;
        let chunk = |first: u8| ChunkKind::ALL[usize::from(number - first)];
        let subject = match bank {
            bank::GENERAL if number >= FIRST_LAST_CHUNK => {
                Subject::LastChunk(chunk(FIRST_LAST_CHUNK))
            }
            bank::COUNTS if number == MEMBER_COUNT => Subject::CastLibrary,
            bank::GENERAL | bank::PLAYER | bank::COUNTS => Subject::Movie,
            bank::CHUNK_COUNT => Subject::ChunkCount(chunk(1)),
            bank::MENU => Subject::Menu,
            bank::MENU_ITEM => Subject::MenuItem,
            bank::SOUND => Subject::Sound,
            bank::SPRITE => Subject::Sprite,
            bank::FIELD => Subject::Field,
            bank::MEMBER_CHUNK | bank::FIELD_CHUNK | bank::SCRIPT_TEXT_CHUNK => {
                Subject::MemberChunk
            }
            _ => Subject::Member,
        };
        let library = libraries && (bank >= bank::MEMBER || subject == Subject::CastLibrary);
        Some(Self { subject, name, library, bank, number })
    }

    pub(crate) fn named(bank: u8, name: &str, libraries: bool) -> Option<Self> {
        let number = names_in(bank).iter().position(|known| known.eq_ignore_ascii_case(name))?;
        Self::numbered(bank, u8::try_from(number).ok()?, libraries)
    }

    /// Whether its member is written with `field`.
    pub fn is_of_field(&self) -> bool {
        matches!(self.bank, bank::FIELD | bank::FIELD_CHUNK)
    }

    /// How many values on the stack say whose property it is.
    pub fn operands(&self) -> u32 {
        match self.subject {
            Subject::Movie => 0,
            Subject::LastChunk(_) | Subject::ChunkCount(_) => 1,
            Subject::Menu | Subject::Sound | Subject::Sprite => 1,
            Subject::MenuItem => 2,
            Subject::CastLibrary => self.library.into(),
            Subject::Member | Subject::Field => field_operands(self.library),
            Subject::MemberChunk => ChunkKind::RANGE_OPERANDS + field_operands(self.library),
        }
    }
}

/// The names of a bank by number. An empty one is not in use.
fn names_in(bank: u8) -> &'static [&'static str] {
    match bank {
        bank::GENERAL => GENERAL,
        bank::CHUNK_COUNT => {
            &["", "number of chars", "number of words", "number of items", "number of lines"]
        }
        bank::MENU => &["", "name", "number of menuItems"],
        bank::MENU_ITEM => &["", "name", "checkMark", "enabled", "script"],
        bank::SOUND => &["", "volume"],
        bank::SPRITE => SPRITE,
        bank::PLAYER => PLAYER,
        bank::COUNTS => COUNTS,
        bank::MEMBER..=bank::SCRIPT_TEXT_CHUNK => MEMBER,
        _ => &[],
    }
}

#[rustfmt::skip]
const GENERAL: &[&str] = &[
    "floatPrecision", "mouseDownScript", "mouseUpScript", "keyDownScript", "keyUpScript",
    "timeoutScript", "short time", "abbr time", "long time", "short date",
    "abbr date", "long date", "last char", "last word", "last item",
    "last line",
];

#[rustfmt::skip]
const SPRITE: &[&str] = &[
    "", "type", "backColor", "bottom", "castNum",
    "constraint", "cursor", "foreColor", "height", "immediate",
    "ink", "left", "lineSize", "locH", "locV",
    "movieRate", "movieTime", "pattern", "puppet", "right",
    "startTime", "stopTime", "stretch", "top", "trails",
    "visible", "volume", "width", "blend", "scriptNum",
    "moveableSprite", "editableText", "scoreColor", "loc", "rect",
    "memberNum", "castLibNum", "member", "scriptInstanceList", "currentTime",
    "mostRecentCuePoint", "tweened", "name",
];

#[rustfmt::skip]
const PLAYER: &[&str] = &[
    "", "beepOn", "buttonStyle", "centerStage", "checkBoxAccess",
    "checkBoxType", "colorDepth", "colorQD", "exitLock", "fixStageSize",
    "fullColorPermit", "imageDirect", "doubleClick", "key", "lastClick",
    "lastEvent", "keyCode", "lastKey", "lastRoll", "timeoutLapsed",
    "multiSound", "pauseState", "quickTimePresent", "selEnd", "selStart",
    "soundEnabled", "soundLevel", "stageColor", "", "switchColorDepth",
    "timeoutKeyDown", "timeoutLength", "timeoutMouse", "timeoutPlay", "timer",
    "preLoadRAM", "videoForWindowsPresent", "netPresent", "safePlayer", "soundKeepDevice",
    "soundMixMedia",
];

#[rustfmt::skip]
const COUNTS: &[&str] = &[
    "", "perFrameHook", "number of castMembers", "number of menus", "number of castLibs",
    "number of xtras",
];

#[rustfmt::skip]
const MEMBER: &[&str] = &[
    "", "name", "text", "textStyle", "textFont",
    "textHeight", "textAlign", "textSize", "picture", "hilite",
    "number", "size", "loop", "duration", "controller",
    "directToStage", "sound", "foreColor", "backColor", "type",
];
