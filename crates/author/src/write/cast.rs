//! The chunks of one cast: its members, their scripts and their fonts.

use director_formats::MemberKind;
use footlight_core::{ByteOrder, Encoding};

use super::Out;
use super::container::Container;
use crate::cast::Cast;
use crate::error::Result;
use crate::members::{Member, font_number};
use crate::project::Project;

const LINKED: u32 = 0x01;
const AUTO_HILITE: u32 = 0x02;
const PLAYS_ONCE: u32 = 0x10;

/// The first and last member numbers. An empty cast runs from 1 to 0.
pub(super) fn range(cast: &Cast) -> [u16; 2] {
    let mut numbers = cast.members.keys().copied();
    [numbers.clone().next().unwrap_or(1), numbers.next_back().unwrap_or(0)]
}

pub(super) fn write(
    project: &Project,
    file: &mut Container,
    cast: &Cast,
    owner: u32,
) -> Result<()> {
    let script_ids = super::scripts::write(project, file, cast, owner)?;
    let [first, last] = range(cast);
    let mut table = Out::new();
    for number in first..=last {
        let Some(member) = cast.members.get(&number) else {
            table = table.u32(0);
            continue;
        };
        let script_id = script_ids.get(&number).copied().unwrap_or_default();
        let id = file.add(b"CASt", member_chunk(project, member, script_id));
        for (tag, bytes) in &member.chunks {
            file.add_child(id, tag, bytes.clone());
        }
        table = table.u32(id);
    }
    if !table.is_empty() {
        file.add_child(owner, b"CAS*", table);
    }
    let has_fonts = cast.members.values().any(|member| member.font.is_some());
    if has_fonts || project.encoding == Encoding::ShiftJis {
        file.add_child(owner, b"Fmap", font_map(project, cast));
    }
    Ok(())
}

fn type_code(kind: &MemberKind) -> u8 {
    match kind {
        MemberKind::Bitmap => 1,
        MemberKind::FilmLoop => 2,
        MemberKind::Field => 3,
        MemberKind::Palette => 4,
        MemberKind::Sound => 6,
        MemberKind::Button => 7,
        MemberKind::Shape => 8,
        MemberKind::Movie => 9,
        MemberKind::DigitalVideo => 10,
        MemberKind::Script(_) => 11,
        MemberKind::Transition => 14,
        MemberKind::Xtra(_) => 15,
        other => unreachable!("no source makes a {other:?}"),
    }
}

fn member_chunk(project: &Project, member: &Member, script_id: u32) -> Out {
    let flags = [
        (member.linked_file.is_some(), LINKED),
        (member.auto_hilite, AUTO_HILITE),
        (member.plays_once, PLAYS_ONCE),
    ];
    let flags = flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).sum();
    let items = [
        member.lingo.as_ref().map(|lingo| lingo.text.clone()).unwrap_or_default(),
        member.name.clone(),
        Vec::new(),
        member.linked_file.clone().unwrap_or_default(),
    ];
    let info = Out::item_list(&Out::new().words(&[0, 0, flags, script_id]), &items);
    let (code, specific) = (type_code(&member.kind), &member.specific);
    if project.is_version_4() {
        let data =
            if specific.is_empty() { vec![code] } else { [&[code, 0], &specific[..]].concat() };
        Out::new().u16(data.len() as u16).length(&info).bytes(&data).bytes(&info)
    } else {
        Out::new().u32(code.into()).length(&info).length(specific).bytes(&info).bytes(specific)
    }
}

fn font_map(project: &Project, cast: &Cast) -> Out {
    const TABLE_HEADER: u16 = 28;
    const ENTRY_LENGTH: u16 = 8;
    const NAMES_HEADER: u16 = 18;
    let platform = if project.order == ByteOrder::Big { 1 } else { 2 };
    let (mut entries, mut names, mut count) = (Out::new(), Out::new(), 0);
    // Its system's font is the only sign that a file is Japanese.
    let system_font = match project.order {
        _ if project.encoding != Encoding::ShiftJis => None,
        ByteOrder::Big => Some(Encoding::ShiftJis.encode("Osaka−等幅")),
        ByteOrder::Little => Some(Encoding::ShiftJis.encode("ＭＳ ゴシック")),
    };
    let fonts = cast.members.iter().map(|(&number, member)| (number, &member.font));
    for (number, font) in fonts.chain([(0, &system_font)]) {
        let Some(font) = font else { continue };
        let offset = u32::from(NAMES_HEADER) + names.len() as u32;
        entries = entries.u32(offset).u16(platform).u16(font_number(number));
        names = names.length(font).bytes(font).zeros(font.len().next_multiple_of(4) - font.len());
        count += 1;
    }
    let table = Out::new().words(&[0, 0, count, count]).u16(TABLE_HEADER).u16(ENTRY_LENGTH);
    let table = table.zeros(8).bytes(&entries);
    let length = u32::from(NAMES_HEADER) + names.len() as u32;
    let names = Out::new().words(&[0, 0, length, length]).u16(NAMES_HEADER).bytes(&names);
    Out::new().length(&table).length(&names).bytes(&table).bytes(&names)
}
