//! The state of each channel, and how much of it the score decides.

use director_formats::score::Behavior;
use director_formats::{Score, Sprite, SpriteKind};
use director_stage::Quad;
use footlight_core::Rect;
use lingo::{Heap, Id, List, Value};
use serde::{Deserialize, Serialize};

use super::field::{Field, Fields};
use crate::input::CursorChoice;

/// The script channel, which is kept as the channel before the first sprite.
pub const FRAME_CHANNEL: u16 = 0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Channel {
    pub sprite: Sprite,
    /// What the score has in this channel, in the current frame.
    cell: Sprite,
    /// What has been taken from the score for as long as this sprite lasts.
    taken: Fields,
    pub puppet: bool,
    pub hidden: bool,
    /// Its script's statements outside any handler run at the press, not the release.
    pub immediate: bool,
    /// Without one, sprites lie in the order of their channels.
    pub loc_z: Option<i32>,
    /// Corners that Lingo has set, relative to the sprite's `loc`.
    pub quad: Option<Quad>,
    pub name: Option<String>,
    /// The name of the channel, which outlasts its sprites.
    pub channel_name: String,
    /// What `the rect` still answers after a change of member, until it is next worked out.
    pub stale_rect: Option<Rect>,
    pub cursor: CursorChoice,
    /// The channel whose rectangle confines this sprite, or 0.
    pub constraint: u16,
    /// `the scriptInstanceList`, made when it is first needed.
    pub behaviors: Option<Id<List>>,
    /// How many frames the member has been showing for, which runs a film loop.
    pub age: u32,
}

impl Channel {
    pub fn has_picture(&self) -> bool {
        self.sprite.member.is_some() || self.sprite.kind != SpriteKind::Member
    }

    pub fn behaviors<'a>(&self, heap: &'a Heap) -> &'a [Value] {
        self.behaviors.map_or(&[], |list| &heap[list].items)
    }

    pub fn behavior_list(&mut self, heap: &mut Heap) -> Id<List> {
        *self.behaviors.get_or_insert_with(|| heap.add_items(Vec::new()))
    }

    pub fn span<'a>(&self, score: &'a Score) -> Option<&'a director_formats::score::Span> {
        score.span(self.cell.span?)
    }

    pub fn authored_behaviors(&self, score: &Score) -> Vec<Behavior> {
        self.span(score).map(|span| span.behaviors.clone()).unwrap_or_default()
    }

    /// Keeps the score from changing a property until the sprite ends.
    pub fn take_over(&mut self, field: Field) {
        self.taken.add(field);
    }

    /// Gives the whole channel back to the score, which shows once that changes or is reloaded.
    pub fn release(&mut self) {
        self.puppet = false;
        self.taken = Fields::default();
    }

    /// Shows a cell of a score that is being recorded.
    pub fn show(&mut self, cell: Sprite) {
        (self.sprite, self.taken) = (cell, Fields::default());
    }

    pub fn reload(&mut self) {
        self.follow(self.cell, true);
    }

    /// Whether a cell belongs to another span than this channel's.
    pub fn ends_before(&self, cell: &Sprite) -> bool {
        self.cell.span.is_some() && self.cell.span != cell.span
    }

    /// Takes up the cell of a new frame: all of it, or what differs from the last cell.
    /// Tells whether a span begins here.
    pub fn follow(&mut self, cell: Sprite, whole: bool) -> bool {
        let before = std::mem::replace(&mut self.cell, cell);
        let is_new = match cell.span {
            None if before.span.is_none() => cell.member != before.member,
            span => span != before.span,
        };
        if cell.span != before.span {
            self.behaviors = None;
            self.name = None;
        }
        let shown = self.sprite.member;
        if !self.puppet {
            if is_new {
                (self.taken, self.loc_z, self.quad) = (Fields::default(), None, None);
            }
            let before = (!whole && !is_new).then_some(&before);
            self.taken.copy_others(&cell, before, &mut self.sprite);
        }
        if self.sprite.member != shown || is_new && !self.puppet {
            self.age = 0;
        }
        self.sprite.span = cell.span;
        is_new && cell.span.is_some()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Channels {
    /// Only as many as have been used.
    used: Vec<Channel>,
    #[serde(skip)]
    unused: Channel,
}

impl Channels {
    pub fn get(&self, number: u16) -> &Channel {
        self.used.get(usize::from(number)).unwrap_or(&self.unused)
    }

    pub fn get_mut(&mut self, number: u16) -> &mut Channel {
        let index = usize::from(number);
        if index >= self.used.len() {
            self.used.resize_with(index + 1, Channel::default);
        }
        &mut self.used[index]
    }

    /// An emptied channel keeps its last rectangle.
    pub fn refresh_rects(&mut self) {
        for channel in self.used.iter_mut().filter(|channel| channel.has_picture()) {
            channel.stale_rect = None;
        }
    }

    /// The highest number that has been used.
    pub fn last(&self) -> u16 {
        self.used.len().saturating_sub(1) as u16
    }

    /// The sprite channels that show or run anything, in order.
    pub fn sprites(&self) -> impl Iterator<Item = (u16, &Channel)> {
        let is_live = |channel: &Channel| channel.has_picture() || channel.behaviors.is_some();
        (0..=u16::MAX).zip(&self.used).skip(1).filter(move |(_, channel)| is_live(channel))
    }

    /// The numbers of the sprites that can be seen, from the back to the front.
    pub fn in_drawing_order(&self) -> Vec<u16> {
        let shown = self.sprites().filter(|(_, channel)| channel.has_picture() && !channel.hidden);
        let mut numbers: Vec<u16> = shown.map(|(number, _)| number).collect();
        numbers.sort_by_key(|&number| self.get(number).loc_z.unwrap_or(number.into()));
        numbers
    }
}
