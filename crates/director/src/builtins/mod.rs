//! The player's functions and properties, declared once each, in tables by topic.

pub mod animations;
mod casts;
pub mod collections;
mod early;
pub mod editing;
mod effects;
mod events;
pub mod fallback;
pub mod flash;
mod imaging;
mod keyboard;
mod mapping;
mod media;
mod member_history;
pub mod members;
mod memory;
mod menus;
mod mouse;
mod navigation;
mod network;
pub mod player;
mod programs;
mod recording;
pub mod resource_files;
mod score;
mod sound;
mod sprite_geometry;
mod sprites;
mod stage;
mod system;
pub mod text;
mod time;
mod timeouts;
pub mod values;
pub mod video;
pub mod windows;

use crate::{Director, xtras};

pub type Topic = lingo::Topic<Director>;
pub type Function = lingo::Function<Director>;
pub type Property = lingo::Property<Director>;

pub const TOPICS: &[Topic] = &[
    navigation::TOPIC,
    score::TOPIC,
    events::TOPIC,
    time::TOPIC,
    timeouts::TOPIC,
    mouse::TOPIC,
    keyboard::TOPIC,
    sprites::TOPIC,
    sprite_geometry::TOPIC,
    early::TOPIC,
    casts::TOPIC,
    members::TOPIC,
    editing::TOPIC,
    recording::TOPIC,
    member_history::TOPIC,
    media::TOPIC,
    text::TOPIC,
    text::style::TOPIC,
    text::selection::TOPIC,
    text::links::TOPIC,
    text::fonts::TOPIC,
    sound::TOPIC,
    sound::channels::TOPIC,
    sound::members::TOPIC,
    sound::streams::TOPIC,
    video::TOPIC,
    video::TRACKS,
    effects::TOPIC,
    imaging::TOPIC,
    imaging::drawing::TOPIC,
    imaging::members::TOPIC,
    stage::TOPIC,
    windows::TOPIC,
    menus::TOPIC,
    mapping::TOPIC,
    memory::TOPIC,
    resource_files::TOPIC,
    system::TOPIC,
    player::TOPIC,
    programs::TOPIC,
    network::TOPIC,
    xtras::table::TOPIC,
    xtras::xml_parser::TOPIC,
];

/// A property that is one of the player's [`crate::options::Options`].
macro_rules! option {
    ($name:literal, $field:ident) => {
        Property::new($name, |vm, _| Ok(vm.host.options.$field.into())).set(|vm, _, value| {
            vm.host.options.$field = vm.integer(value)?;
            Ok(())
        })
    };
}

use option;
