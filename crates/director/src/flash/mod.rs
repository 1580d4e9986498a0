//! Sprites of Flash movies and of vector shapes, which one Xtra played.

mod figure;
mod member;
mod picture;
mod view;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use director_formats::MemberId;
use director_formats::cast::FlashSettings;
use director_stage::Image;
use serde::{Deserialize, Serialize};

pub use figure::{Figure, MOST_CYCLES};
pub use member::{FlashMember, member, member_mut};
pub use picture::{fill_in, member_image};
pub use view::turns_whole;

use crate::Vm;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Flashes {
    pub sprites: BTreeMap<u16, FlashSprite>,
    /// What each layer showed last.
    #[serde(skip)]
    images: RefCell<BTreeMap<u64, Rc<Image>>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct FlashSprite {
    pub member: MemberId,
    /// They start as the member's.
    pub settings: FlashSettings,
}

/// Starts and ends Flash sprites as the stage is drawn.
pub fn follow_sprites(vm: &mut Vm) {
    let movie = &vm.host.movie;
    let is_flash = |id| member(&movie.casts, id).is_some();
    let showing = movie.channels.sprites().filter(|(_, it)| it.sprite.member.is_some_and(is_flash));
    let playing = movie.flashes.sprites.keys().copied();
    let numbers: Vec<u16> = showing.map(|(number, _)| number).chain(playing).collect();
    numbers.into_iter().for_each(|number| follow_sprite(vm, number));
}

/// Brings one channel into line with its member, which a script may just have changed.
pub fn follow_sprite(vm: &mut Vm, number: u16) {
    let movie = &mut vm.host.movie;
    let id = movie.channels.get(number).sprite.member;
    let sprites = &mut movie.flashes.sprites;
    match id.and_then(|id| Some((id, member(&movie.casts, id)?))) {
        Some((id, _)) if sprites.get(&number).is_some_and(|own| own.member == id) => {}
        Some((id, member)) => {
            sprites.insert(number, FlashSprite { member: id, settings: member.settings });
        }
        None => drop(sprites.remove(&number)),
    }
}
