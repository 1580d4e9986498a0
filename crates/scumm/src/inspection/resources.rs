//! Rooms, costumes and scripts.

use footlight_core::inspection::{Asset, AssetId, Listing, Preview, Script, ScriptId};
use scumm_scene::{Error, Game, Kind};

use crate::machine::Machine;
use crate::scripts::Source;

const ROOMS: u16 = 0;
const COSTUMES: u16 = 1;

pub fn assets(game: &Game) -> Vec<Asset> {
    let groups = [(ROOMS, Kind::Room, "Rooms"), (COSTUMES, Kind::Costume, "Costumes")];
    let assets = groups.into_iter().flat_map(|(group, kind, name)| {
        game.numbers(kind).into_iter().map(move |number| Asset {
            id: AssetId { group, number: number.into() },
            group: name.to_owned(),
            name: String::new(),
        })
    });
    assets.collect()
}

pub fn preview(game: &Game, AssetId { group, number }: AssetId) -> Preview {
    let (kind, preview) = match group {
        ROOMS => ("room", room(game, number as u8)),
        _ => ("costume", costume(game, number as u16)),
    };
    let damaged =
        |error: Error| Preview { facts: vec![("Damage", error.to_string())], ..Preview::default() };
    Preview { kind: kind.to_owned(), ..preview.unwrap_or_else(damaged) }
}

fn room(game: &Game, number: u8) -> Result<Preview, Error> {
    let room = game.room(number)?;
    let facts = vec![
        ("Name", game.room_name(number).unwrap_or_default().to_owned()),
        ("Size", format!("{} x {}", room.width, room.height)),
        ("Objects", room.objects.len().to_string()),
        ("Local scripts", room.local_scripts.len().to_string()),
    ];
    let background = (room.width > 0 && room.height > 0).then(|| room.background.bitmap());
    let picture = background.transpose()?.map(|bitmap| bitmap.to_picture(&room.palette));
    Ok(Preview { facts, picture, ..Preview::default() })
}

/// Its largest cel, in the palette of the room that it is stored with.
fn costume(game: &Game, number: u16) -> Result<Preview, Error> {
    let costume = game.costume(number)?;
    let palette = &game.room(costume.room())?.palette;
    let cels = costume.cels().into_iter().map(|(limb, index)| costume.cel(limb, index));
    let cels: Vec<_> = cels.filter_map(|cel| cel.ok()?).collect();
    let largest = cels.iter().max_by_key(|cel| cel.width * cel.height);
    Ok(Preview {
        facts: vec![("Room", costume.room().to_string()), ("Cels", cels.len().to_string())],
        picture: largest.map(|cel| costume.cel_picture(cel, palette)),
        ..Preview::default()
    })
}

/// The game's own scripts, and those of the room.
fn sources(machine: &Machine) -> Vec<Source> {
    let globals = machine.game.numbers(Kind::Script).into_iter();
    let mut sources: Vec<_> = globals.map(|number| Source::Global(number.into())).collect();
    let room = machine.room_resource();
    if let Ok(stored) = machine.game.room(room) {
        sources.extend(stored.entry_script.iter().map(|_| Source::Entry(room)));
        sources.extend(stored.exit_script.iter().map(|_| Source::Exit(room)));
        let locals = stored.local_scripts.keys();
        sources.extend(locals.map(|&number| Source::Local { room, number: number.into() }));
    }
    sources
}

fn identity(source: Source) -> ScriptId {
    // Plain data always serialises.
    ScriptId(xxhash_rust::xxh3::xxh3_64(&postcard::to_allocvec(&source).unwrap_or_default()))
}

pub fn scripts(machine: &Machine) -> Vec<Script> {
    let script = |source: Source| Script {
        id: identity(source),
        name: source.to_string(),
        place: match source.belongs_to_room() {
            true => format!("room {}", machine.room_resource()),
            false => String::new(),
        },
    };
    sources(machine).into_iter().map(script).collect()
}

pub fn listing(machine: &Machine, id: ScriptId) -> Option<Listing> {
    let source = sources(machine).into_iter().find(|&source| identity(source) == id)?;
    let text = match machine.code(source) {
        Ok(code) => scumm_bytecode::listing(code.bytes()),
        Err(error) => format!("# {error}"),
    };
    Some(Listing { lines: text.lines().map(String::from).collect(), ..Listing::default() })
}
