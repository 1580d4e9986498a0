//! Clicks on the hyperlinks of text sprites.

use std::ops::Range;

use director_formats::text::LinkState;
use footlight_core::Point;

use super::pointer::{active_sprite, sprite_under};
use crate::Vm;
use crate::builtins::text::links;
use crate::events::{Dispatch, Event};
use crate::movie::Movie;
use crate::task::Task;

/// A hyperlink on the stage.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Link {
    channel: u16,
    characters: Range<usize>,
    data: String,
    state: LinkState,
    is_styled: bool,
}

impl Movie {
    pub fn link_at(&self, channel: u16, point: Point) -> Option<Link> {
        let (layout, point) = self.text_at(channel, point)?;
        let is_inside = layout.text_area().contains(point);
        let position =
            layout.character_under(point - layout.text_origin()).filter(|_| is_inside)?;
        let text = self.casts.text(self.channels.get(channel).sprite.member?)?.get();
        let style = text.content.style_at(position);
        Some(Link {
            channel,
            data: style.link.clone()?,
            characters: links::around(&text.content, position),
            state: style.link_state,
            is_styled: text.frame.link_styles,
        })
    }

    pub(super) fn shows_link_at(&self, channel: u16, point: Point) -> bool {
        self.link_at(channel, point).is_some_and(|link| link.is_styled)
    }

    fn set_link_state(&mut self, link: &Link, state: LinkState) {
        let member = self.channels.get(link.channel).sprite.member;
        if let Some(text) = member.and_then(|id| self.casts.text_mut(id)) {
            let characters = link.characters.clone();
            text.edit().content.change_style(characters, |style| style.link_state = state);
        }
    }
}

/// A sprite that takes the mouse hides the links behind it.
fn link_under(vm: &Vm, point: Point) -> Option<Link> {
    let (movie, active) = (&vm.host.movie, active_sprite(vm, point));
    let mut found =
        sprite_under(movie, point).map(|channel| (channel, movie.link_at(channel, point)));
    found.find(|(channel, link)| link.is_some() || Some(*channel) == active)?.1
}

pub(super) fn press(vm: &mut Vm, point: Point) {
    let link = link_under(vm, point);
    let movie = &mut vm.host.movie;
    if let Some(link) = &link {
        movie.set_link_state(link, LinkState::Active);
    }
    movie.pressed_link = link;
}

/// The link that was pressed, if the mouse is still on it.
pub(super) fn release(vm: &mut Vm, point: Point) -> Option<Link> {
    let movie = &mut vm.host.movie;
    let link = movie.pressed_link.take()?;
    let is_clicked =
        movie.link_at(link.channel, point).is_some_and(|now| now.characters == link.characters);
    movie.set_link_state(&link, if is_clicked { LinkState::Visited } else { link.state });
    is_clicked.then_some(link)
}

pub(super) fn announce(vm: &mut Vm, link: Link) -> Option<Task> {
    let range = links::from_range(vm, link.characters).ok()?;
    Dispatch::from_sprite(vm, Event::HyperlinkClicked, link.channel, vec![link.data.into(), range])
}
