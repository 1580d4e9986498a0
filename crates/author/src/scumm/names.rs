//! The numbers of everything in a game, and the names by which scripts know them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use scumm_bytecode::{Place as Storage, Value, Variable};

use super::source::{
    CharsetSource, CostumeSource, GameSource, Named, ObjectSource, RoomSource, SoundSource,
};
use crate::document::{Document, Place};
use crate::error::Result;
use crate::source::{Text, in_source_order};

pub(super) const VARIABLES: u16 = 800;
pub(super) const BITS: u16 = 2048;
pub(super) const LOCALS: u16 = 25;
/// These hold the values of the expressions in a text.
pub(super) const SCRATCH_VARIABLES: RangeInclusive<u16> = 780..=799;
pub(super) const LOCAL_SCRIPTS: RangeInclusive<u16> = 200..=255;
const GAME_VARIABLES: RangeInclusive<u16> = 100..=779;
const OBJECTS: RangeInclusive<u16> = 100..=999;
const MOST_OBJECTS_IN_A_ROOM: usize = 199;
const DEFAULT_VERB: u8 = 0xFF;

/// The interpreter's own variables, in order from 0. A dash is one that it does not use.
const SYSTEM_VARIABLES: &str = "
    result ego camera_x have_message room override machine_speed me actor_count lights
    current_drive timer_1 timer_2 timer_3 music_timer actor_range_min actor_range_max camera_min_x
    camera_max_x timer_next
    room_mouse_x room_mouse_y room_resource last_sound cutscene_exit_key talk_actor camera_fast
    scroll_script entry_script after_entry_script
    exit_script after_exit_script verb_script sentence_script inventory_script
    cutscene_start_script cutscene_end_script character_jiffies walk_to_object debug_mode
    heap_space - restart_key pause_key mouse_x mouse_y timer timer_total sound_card video_mode
    main_menu_key fixed_disk cursor_state input_state talk_y - sound_result talk_stop_key -
    fade_delay
    no_subtitles - - - sound_parameter_1 sound_parameter_2 sound_parameter_3 input_mode
    memory_performance video_performance
    room_flag game_loaded new_room";

pub(super) struct Entry<'a, T> {
    pub number: u16,
    pub name: &'a str,
    pub place: Place,
    pub source: &'a T,
}

pub(super) type ObjectEntry<'a> = Entry<'a, ObjectSource>;

/// A key is `name`, which takes the number after the one before it; `name=number`; or a number.
pub(super) fn number<'a, T>(
    document: &Document,
    table: &'a Named<T>,
    range: RangeInclusive<u16>,
) -> Result<Vec<Entry<'a, T>>> {
    let mut entries = Vec::new();
    number_on(document, table, range, &mut entries)?;
    Ok(entries)
}

fn number_on<'a, T>(
    document: &Document,
    table: &'a Named<T>,
    range: RangeInclusive<u16>,
    entries: &mut Vec<Entry<'a, T>>,
) -> Result<()> {
    for (key, source) in in_source_order(table) {
        let next = entries.last().map_or(*range.start(), |last| last.number + 1);
        let (text, place) = (key.get_ref().as_str(), key.span());
        let (name, number) = match text.split_once('=') {
            Some((name, number)) => (name, number.parse().ok()),
            None => (text, Some(text.parse().unwrap_or(next))),
        };
        let cause = format!("its number must be from {} to {}", range.start(), range.end());
        let number =
            number.filter(|it| range.contains(it)).ok_or_else(|| document.error(&place, cause))?;
        let is_free = entries.iter().all(|entry| entry.number != number);
        document.require(is_free, &place, format!("the number {number} is taken"))?;
        entries.push(Entry { number, name, place, source });
    }
    Ok(())
}

pub(super) struct Contents<'a> {
    pub rooms: Vec<(Entry<'a, RoomSource>, Vec<ObjectEntry<'a>>)>,
    pub scripts: Vec<Entry<'a, Text>>,
    pub sounds: Vec<Entry<'a, SoundSource>>,
    pub costumes: Vec<Entry<'a, CostumeSource>>,
    pub charsets: Vec<Entry<'a, CharsetSource>>,
}

impl<'a> Contents<'a> {
    pub fn of(document: &Document, source: &'a GameSource) -> Result<Self> {
        let rooms = number(document, &source.room, 1..=127)?;
        let mut objects = Vec::new();
        for room in &rooms {
            let fits = room.source.object.len() <= MOST_OBJECTS_IN_A_ROOM;
            document.require(fits, &room.place, "the room has too many objects")?;
            number_on(document, &room.source.object, OBJECTS, &mut objects)?;
        }
        let with_objects = |room: Entry<'a, RoomSource>| {
            let own = objects.drain(..room.source.object.len()).collect();
            (room, own)
        };
        Ok(Self {
            rooms: rooms.into_iter().map(with_objects).collect(),
            scripts: number(document, &source.script, 1..=199)?,
            sounds: number(document, &source.sound, 1..=255)?,
            costumes: number(document, &source.costume, 1..=255)?,
            charsets: number(document, &source.charset, 1..=4)?,
        })
    }

    pub fn objects(&self) -> impl Iterator<Item = &ObjectEntry<'a>> {
        self.rooms.iter().flat_map(|(_, objects)| objects)
    }
}

#[derive(Default)]
pub(super) struct Names {
    values: BTreeMap<String, Value>,
    /// Where each line of speech starts, and the size of its mouth times.
    pub speech: BTreeMap<String, [u32; 2]>,
}

pub(super) fn variable(storage: Storage) -> Value {
    Value::Variable(Variable::Plain(storage))
}

impl Names {
    pub fn of(document: &Document, source: &GameSource, contents: &Contents) -> Result<Self> {
        let mut names = Self::default();
        for (number, name) in (0..).zip(SYSTEM_VARIABLES.split_whitespace()) {
            names.values.insert(name.to_owned(), variable(Storage::Global(number)));
        }
        names.declare(document, &source.variables, GAME_VARIABLES.map(Storage::Global))?;
        names.declare(document, &source.bits, (0..BITS).map(Storage::Bit))?;
        for (name, &value) in &source.constants {
            names.define(document, name.get_ref(), &name.span(), Value::Number(value.into()))?;
        }
        for (room, objects) in &contents.rooms {
            names.add(document, std::slice::from_ref(room))?;
            names.add(document, objects)?;
            names.add(document, &number(document, &room.source.script, LOCAL_SCRIPTS)?)?;
        }
        names.add(document, &contents.scripts)?;
        names.add(document, &contents.sounds)?;
        names.add(document, &contents.costumes)?;
        names.add(document, &contents.charsets)?;
        Ok(names)
    }

    fn declare(
        &mut self,
        document: &Document,
        names: &[Text],
        mut free: impl Iterator<Item = Storage>,
    ) -> Result<()> {
        for name in names {
            let storage =
                free.next().ok_or_else(|| document.error(&name.span(), "too many variables"))?;
            self.define(document, name.get_ref(), &name.span(), variable(storage))?;
        }
        Ok(())
    }

    fn add<T>(&mut self, document: &Document, entries: &[Entry<T>]) -> Result<()> {
        entries.iter().filter(|entry| entry.name.parse::<u16>().is_err()).try_for_each(|entry| {
            self.define(document, entry.name, &entry.place, Value::Number(entry.number.into()))
        })
    }

    fn define(
        &mut self,
        document: &Document,
        name: &str,
        place: &Place,
        value: Value,
    ) -> Result<()> {
        let is_word =
            name.starts_with(|it: char| it.is_ascii_alphabetic()) && name.chars().all(is_in_word);
        document.require(is_word, place, "a name is a letter, then letters, digits and `_`")?;
        document.require(
            self.value(name).is_none(),
            place,
            format!("the name {name:?} is taken"),
        )?;
        self.values.insert(name.to_owned(), value);
        Ok(())
    }

    /// A number, a name, or a variable such as `var100`, `local0` or `bit7`.
    pub fn value(&self, word: &str) -> Option<Value> {
        let numbered =
            |prefix, count| word.strip_prefix(prefix)?.parse().ok().filter(|&it| it < count);
        let storage = numbered("var", VARIABLES)
            .map(Storage::Global)
            .or_else(|| numbered("local", LOCALS).map(Storage::Local))
            .or_else(|| numbered("bit", BITS).map(Storage::Bit));
        let number = word.strip_prefix("0x").map_or(word.parse(), |it| i32::from_str_radix(it, 16));
        number.ok().map(Value::Number).or(storage.map(variable)).or(self.values.get(word).copied())
    }

    pub fn number(&self, word: &str) -> Option<usize> {
        match self.value(word)? {
            Value::Number(number) => number.try_into().ok(),
            Value::Variable(_) => None,
        }
    }

    pub fn verb(&self, word: &str) -> Option<u8> {
        let number = || self.number(word)?.try_into().ok().filter(|&verb| verb != 0);
        if word == "default" { Some(DEFAULT_VERB) } else { number() }
    }
}

pub(super) fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}
