//! The mouse and the keys, as a Flash sprite's buttons get them.

use ::flash::{Hit, Matrix, Spot};
use director_formats::cast::EventPassMode;
use footlight_core::{Key, Point};

use super::{Playback, operate, view};
use crate::Vm;
use crate::input::{active_sprite, sprite_under};
use crate::movie::Movie;

/// The keys that type nothing, with Flash's codes for them.
const KEY_CODES: &[(Key, u8)] = &[
    (Key::Left, 1),
    (Key::Right, 2),
    (Key::Home, 3),
    (Key::End, 4),
    (Key::Delete, 6),
    (Key::Backspace, 8),
    (Key::Return, 13),
    (Key::Enter, 13),
    (Key::Up, 14),
    (Key::Down, 15),
    (Key::PageUp, 16),
    (Key::PageDown, 17),
    (Key::Tab, 18),
    (Key::Escape, 19),
];

/// From the coordinates of a sprite's movie to the stage's.
pub fn onto_stage(movie: &Movie, number: u16) -> Option<Matrix> {
    let (own, sprite) = (movie.flashes.sprites.get(&number)?, &movie.channels.get(number).sprite);
    let (member, rect) =
        (super::member(&movie.casts, own.member)?, movie.casts.upright_rect(sprite));
    let inside =
        view::into_sprite(&own.settings, member.settings.rect, view::size_of(rect), sprite);
    Some(inside.then(&view::onto_stage(rect, movie.sprite_quad(number, rect), Spot::default())))
}

/// The middle of a pixel of the stage, in a sprite's movie.
fn spot_in(movie: &Movie, number: u16, point: Point) -> Option<Spot> {
    Some(onto_stage(movie, number)?.inverse()?.apply(Spot::from(point) + Spot::new(0.5, 0.5)))
}

/// The movie of a sprite that is over a point of the stage, and that point in it.
fn under(movie: &Movie, number: u16, point: Point) -> Option<(&Playback, Spot)> {
    let playback = movie.flashes.sprites.get(&number)?.playback.as_ref()?;
    let spot = spot_in(movie, number, point)?;
    movie.sprite_rect(number).contains(point).then_some((playback, spot))
}

pub fn hit(movie: &Movie, number: u16, point: Point) -> Hit {
    under(movie, number, point)
        .map_or(Hit::Background, |(it, spot)| it.playhead.hit(&it.reel.movie, spot))
}

pub fn has_button_at(movie: &Movie, number: u16, point: Point) -> bool {
    movie.flashes.sprites.get(&number).is_some_and(|it| it.settings.buttons)
        && under(movie, number, point)
            .is_some_and(|(it, spot)| it.playhead.has_button_at(&it.reel.movie, spot))
}

/// Whether a click on a sprite is for Lingo too.
pub fn passes_click(movie: &Movie, number: u16, point: Point) -> bool {
    movie.flashes.sprites.get(&number).is_none_or(|it| match it.settings.event_pass_mode {
        EventPassMode::Always => true,
        EventPassMode::Button => has_button_at(movie, number, point),
        EventPassMode::NotButton => !has_button_at(movie, number, point),
        EventPassMode::Never => false,
    })
}

fn listening(vm: &Vm) -> Vec<u16> {
    let sprites = vm.host.movie.flashes.sprites.iter().filter(|(_, it)| it.settings.buttons);
    let lively =
        sprites.filter(|(_, it)| it.playback.as_ref().is_some_and(|it| !it.reel.movie.is_still));
    lively.map(|(&number, _)| number).collect()
}

/// `is_down` is `None` if the mouse has only moved. Answers whether a sprite may look different.
pub fn point(vm: &mut Vm, at: Point, is_down: Option<bool>) -> bool {
    let (listeners, mut has_changed) = (listening(vm), false);
    let is_open = !listeners.is_empty() && !vm.host.devices.is_covered();
    let active = is_open.then(|| active_sprite(vm, at)).flatten();
    for number in listeners {
        let Some(spot) = spot_in(&vm.host.movie, number, at) else { continue };
        // Only a sprite in front that takes the mouse keeps it from the buttons.
        let first = sprite_under(&vm.host.movie, at).find(|&it| it == number || Some(it) == active);
        let reaches = is_open && first == Some(number);
        has_changed |=
            operate(vm, number, |session| session.point(spot, is_down, reaches)) == Some(true);
    }
    has_changed
}

pub fn press_key(vm: &mut Vm, key: Key, character: Option<char>) {
    let listed = KEY_CODES.iter().find(|own| own.0 == key).map(|own| own.1);
    let code = listed.or(character.filter(char::is_ascii).map(|it| it as u8));
    for number in listening(vm) {
        operate(vm, number, |session| {
            character.into_iter().for_each(|character| session.type_character(character));
            code.into_iter().for_each(|code| session.press_key(code));
        });
    }
}
