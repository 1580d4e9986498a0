//! What the mouse is on, and what holding it down does to buttons, fields and moveable sprites.

use director_formats::text::{ButtonKind, TextKind};
use director_formats::{Ink, Sprite, SpriteKind};
use director_stage::text::ScrollBarPart;
use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

use super::editing::is_editable;
use crate::Vm;
use crate::events::{Target, responds_to_mouse};
use crate::flash::input::has_button_at;
use crate::movie::Movie;
use crate::sprites::Field;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Pointer {
    /// `the clickOn`.
    pub click_on: u16,
    /// The sprite that has had `mouseEnter`.
    pub hovered: Option<u16>,
    pub press: Option<Press>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Press {
    pub target: Target,
    grip: Grip,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Grip {
    /// The sprite is shown pressed while the mouse is inside it, if it is one that shows that.
    Button {
        inside: bool,
    },
    /// The sprite's `loc` keeps this distance from the mouse.
    Drag(Point),
    Selecting,
    /// The thumb follows the mouse; other parts repeat once a frame.
    Scrolling {
        thumb: bool,
    },
}

impl Pointer {
    pub fn is_pressing(&self, number: u16) -> bool {
        self.press.is_some_and(|press| {
            press.target.channel == number && matches!(press.grip, Grip::Button { inside: true })
        })
    }
}

/// `rollOver(n)`, which does not ask whether the sprite is visible or covered.
pub fn rolls_over(movie: &Movie, number: u16, point: Point) -> bool {
    movie.channels.get(number).has_picture()
        && movie.sprite_rect(number).contains(point)
        && (!movie.rules.rollover_uses_matte || movie.layer(number).hit(point))
}

/// The sprites under a point, from the front to the back.
pub fn sprite_under(movie: &Movie, point: Point) -> impl Iterator<Item = u16> {
    let is_hit = move |&number: &u16| {
        movie.sprite_rect(number).contains(point)
            && (movie.layer(number).hit(point) || has_button_at(movie, number, point))
    };
    movie.channels.in_drawing_order().into_iter().rev().filter(is_hit)
}

/// The sprite that takes the mouse at a point. Sprites with no use for it let it through.
pub fn active_sprite(vm: &Vm, point: Point) -> Option<u16> {
    let movie = &vm.host.movie;
    let takes_mouse =
        |&number: &u16| has_mouse_script(vm, number) || movie.reacts_by_itself(number, point);
    let under: Vec<u16> = sprite_under(movie, point).collect();
    under
        .iter()
        .copied()
        .find(takes_mouse)
        .or_else(|| under.into_iter().find(|&number| has_script(vm, number)))
}

/// Where the sprites that take the mouse show, in the movie's own coordinates.
pub fn live_sprites(vm: &Vm) -> impl Iterator<Item = Rect> {
    let movie = &vm.host.movie;
    movie.channels.in_drawing_order().into_iter().filter_map(move |number| {
        let rect = movie.sprite_rect(number);
        // A scroll bar is on the right.
        let edge = Point::new(rect.right, rect.top) - Point::new(2, -2);
        (has_mouse_script(vm, number) || movie.reacts_by_itself(number, edge)).then_some(rect)
    })
}

fn has_script(vm: &Vm, number: u16) -> bool {
    let movie = &vm.host.movie;
    let channel = movie.channels.get(number);
    let cast_script = channel.sprite.member.and_then(|id| movie.casts.script(id));
    !channel.behaviors(&vm.heap).is_empty()
        || channel.sprite.script.is_some()
        || cast_script.is_some()
}

fn has_mouse_script(vm: &Vm, number: u16) -> bool {
    if vm.host.movie.rules.behaviors {
        responds_to_mouse(vm, number)
    } else {
        has_script(vm, number)
    }
}

/// The nearest place to `point` that a sprite's constraint allows.
pub fn constrained(movie: &Movie, number: u16, point: Point) -> Point {
    match movie.channels.get(number).constraint {
        0 => point,
        fence => {
            let rect = movie.sprite_rect(fence);
            Point::new(
                point.x.min(rect.right).max(rect.left),
                point.y.min(rect.bottom).max(rect.top),
            )
        }
    }
}

impl Movie {
    fn button_kind(&self, number: u16) -> Option<ButtonKind> {
        let text = self.casts.media_of(&self.channels.get(number).sprite)?.as_text()?;
        if let TextKind::Button(kind) = text.get().kind { Some(kind) } else { None }
    }

    fn shows_press(&self, number: u16) -> bool {
        self.button_kind(number).is_some() || self.auto_hilites(&self.channels.get(number).sprite)
    }

    /// Whether a sprite is inverted while it is pressed. Before members had a setting for that,
    /// matte ink and a script asked for it.
    pub fn auto_hilites(&self, sprite: &Sprite) -> bool {
        let by_matte = sprite.ink == Ink::Matte && sprite.script.is_some();
        let Some(member) = sprite.member.and_then(|id| self.casts.member(id)) else {
            return by_matte && sprite.kind != SpriteKind::Member;
        };
        member.media.as_bitmap().is_some_and(|bitmap| {
            bitmap.auto_hilite
                || by_matte && member.stored.as_ref().is_some_and(|stored| stored.matte_hilites)
        })
    }

    fn scroll_bar_at(&self, number: u16, point: Point) -> Option<ScrollBarPart> {
        self.text_at(number, point).and_then(|(layout, point)| layout.scroll_bar_part_at(point))
    }

    fn reacts_by_itself(&self, number: u16, point: Point) -> bool {
        self.channels.get(number).sprite.moveable
            || self.shows_press(number)
            || is_editable(self, number)
            || self.scroll_bar_at(number, point).is_some()
    }

    /// Takes hold of a sprite. This and the next two tell whether the stage should be redrawn.
    pub(super) fn press(&mut self, target: Target, point: Point) -> bool {
        let number = target.channel;
        let sprite = self.channels.get(number).sprite;
        let grip = if let Some(part) = self.scroll_bar_at(number, point) {
            Grip::Scrolling { thumb: part == ScrollBarPart::Thumb }
        } else if sprite.moveable {
            Grip::Drag(sprite.loc - point)
        } else if is_editable(self, number) {
            self.point_at_text(number, point, false);
            Grip::Selecting
        } else {
            Grip::Button { inside: false }
        };
        self.pointer.press = Some(Press { target, grip });
        self.drag_to(point)
    }

    pub(super) fn drag_to(&mut self, point: Point) -> bool {
        let Some(Press { target, grip }) = self.pointer.press else { return false };
        let number = target.channel;
        match grip {
            Grip::Button { inside: was_inside } => {
                let inside = self.layer(number).hit(point);
                self.pointer.press = Some(Press { target, grip: Grip::Button { inside } });
                return inside != was_inside && self.shows_press(number);
            }
            Grip::Drag(offset) if self.channels.get(number).sprite.moveable => {
                let loc = constrained(self, number, point + offset);
                let channel = self.channels.get_mut(number);
                channel.sprite.loc = loc;
                channel.take_over(Field::LocH);
                channel.take_over(Field::LocV);
            }
            Grip::Drag(_) => return false,
            Grip::Selecting => self.point_at_text(number, point, true),
            Grip::Scrolling { thumb } => drop(self.scroll(number, point, thumb)),
        }
        true
    }

    /// `check_box_access` is `the checkBoxAccess`: 0 lets the user do anything, 1 only check.
    pub(super) fn release(&mut self, point: Point, check_box_access: i32) -> bool {
        let is_scrolling =
            matches!(self.pointer.press, Some(Press { grip: Grip::Scrolling { .. }, .. }));
        let moved = !is_scrolling && self.drag_to(point);
        let Some(Press { target, grip }) = self.pointer.press.take() else { return false };
        let toggles = matches!(grip, Grip::Button { inside: true })
            && matches!(
                self.button_kind(target.channel),
                Some(ButtonKind::CheckBox | ButtonKind::Radio)
            );
        if let Some(text) = target.member.filter(|_| toggles).and_then(|id| self.casts.text_mut(id))
        {
            text.hilite = match check_box_access {
                0 => !text.hilite,
                1 => true,
                _ => text.hilite,
            };
        }
        moved || self.shows_press(target.channel)
    }

    fn scroll(&mut self, number: u16, point: Point, thumb: bool) -> Option<()> {
        let (layout, point) = self.text_at(number, point)?;
        let part = match thumb {
            true => ScrollBarPart::Thumb,
            false => {
                layout.scroll_bar_part_at(point).filter(|part| *part != ScrollBarPart::Thumb)?
            }
        };
        let scroll_top = layout.scroll_top_after(part, point);
        self.casts.text_mut(self.channels.get(number).sprite.member?)?.edit().frame.scroll_top =
            scroll_top;
        Some(())
    }
}
