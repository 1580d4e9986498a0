//! Typing into editable fields.

use std::ops::Range;

use director_formats::text::{BoxType, TextKind};
use director_stage::text::TextLayout;
use footlight_core::{Key, Point};
use serde::{Deserialize, Serialize};

use super::devices::Keystroke;
use crate::cast::Text;
use crate::movie::Movie;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Editing {
    /// The sprite that was given the keyboard; 0 for none. Without one, the first editable has it.
    pub focus: Option<u16>,
    /// Where the selection began, and where it was extended to.
    pub anchor: usize,
    pub caret: usize,
}

impl Editing {
    pub fn selection(&self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    pub fn select(&mut self, range: Range<usize>) {
        (self.anchor, self.caret) = (range.start, range.end);
    }
}

fn text_of(movie: &Movie, number: u16) -> Option<&Text> {
    movie.casts.text(movie.channels.get(number).sprite.member?)
}

pub fn is_editable(movie: &Movie, number: u16) -> bool {
    let channel = movie.channels.get(number);
    let can_edit = |text: &Text| {
        let is_button = matches!(text.get().kind, TextKind::Button(_));
        !is_button && (channel.sprite.editable || text.get().frame.editable)
    };
    !channel.hidden && text_of(movie, number).is_some_and(can_edit)
}

fn editable_channels(movie: &Movie) -> impl Iterator<Item = u16> {
    movie.channels.sprites().map(|(number, _)| number).filter(|&number| is_editable(movie, number))
}

pub fn focused_channel(movie: &Movie) -> Option<u16> {
    match movie.editing.focus {
        Some(0) => None,
        Some(number) if is_editable(movie, number) => Some(number),
        _ => editable_channels(movie).next(),
    }
}

impl Movie {
    /// The layout of a text sprite, and a point of the stage in the coordinates of its box.
    pub fn text_at(&self, number: u16, point: Point) -> Option<(&TextLayout, Point)> {
        let layout = text_of(self, number)?.layout(&self.casts.resources.fonts);
        Some((layout, point - self.sprite_rect(number).top_left()))
    }

    /// Puts the caret under the mouse, or drags the selection there.
    pub(super) fn point_at_text(&mut self, number: u16, point: Point, extend: bool) {
        if let Some((layout, point)) = self.text_at(number, point) {
            let caret = layout.caret_at(point - layout.text_origin());
            let anchor = if extend { self.editing.anchor } else { caret };
            self.editing = Editing { focus: Some(number), anchor, caret };
        }
    }

    /// Does what a key does in the field that has the keyboard.
    pub(super) fn type_key(&mut self, stroke: Keystroke, shift: bool) -> Option<()> {
        let number = focused_channel(self)?;
        let text = text_of(self, number)?;
        let length = text.get().content.character_count();
        let Range { start, end } = self.editing.selection();
        let selection = start.min(length)..end.min(length);
        let or_one = |one: Range<usize>| if selection.is_empty() { one } else { selection.clone() };
        if let Some(caret) = self.caret_after(text, stroke.key, shift) {
            let anchor = if shift { self.editing.anchor } else { caret };
            self.editing.select(anchor..caret);
            return self.replace_text(number, None);
        }
        let edit = match stroke.key {
            Key::Tab if text.get().frame.auto_tab => return self.focus_next(number, shift),
            Key::Backspace => (or_one(selection.start.saturating_sub(1)..selection.start), None),
            Key::Delete => (or_one(selection.start..selection.start + 1), None),
            Key::Return | Key::Enter => (selection, Some('\r')),
            Key::Character(_) | Key::Keypad(_) | Key::Tab => (selection, stroke.character),
            _ => return None,
        };
        self.replace_text(number, Some(edit))
    }

    fn caret_after(&self, text: &Text, key: Key, shift: bool) -> Option<usize> {
        let layout = text.layout(&self.casts.resources.fonts);
        let length = text.get().content.character_count();
        let (caret, selection) = (self.editing.caret.min(length), self.editing.selection());
        let collapses = !shift && !selection.is_empty();
        let (line, here) = (layout.line_of(caret), layout.location_of(caret));
        let on_line = |line: usize, x: i32| {
            layout.lines().get(line).map_or(length, |line| layout.caret_at(Point::new(x, line.top)))
        };
        Some(match key {
            Key::Left if collapses => selection.start,
            Key::Right if collapses => selection.end,
            Key::Left => caret.saturating_sub(1),
            Key::Right => (caret + 1).min(length),
            Key::Up => line.checked_sub(1).map_or(0, |line| on_line(line, here.x)),
            Key::Down => on_line(line + 1, here.x),
            Key::Home => on_line(line, i16::MIN.into()),
            Key::End => on_line(line, i16::MAX.into()),
            _ => return None,
        })
    }

    /// Makes an edit, unless the box has a limit that it would pass, and keeps the caret in view.
    fn replace_text(
        &mut self,
        number: u16,
        edit: Option<(Range<usize>, Option<char>)>,
    ) -> Option<()> {
        let id = self.channels.get(number).sprite.member?;
        let fonts = &self.casts.resources.fonts;
        let mut text = self.casts.text(id)?.clone();
        if let Some((range, typed)) = edit {
            let caret = range.start + usize::from(typed.is_some());
            text.edit().content.replace(range, &String::from_iter(typed));
            let layout = text.layout(fonts);
            let overflows =
                layout.lines().len() > 1 && layout.content_height() > layout.page_height();
            if typed.is_some() && overflows && text.get().frame.box_type == BoxType::Limit {
                return None;
            }
            self.editing.select(caret..caret);
        }
        let scroll_top = text.layout(fonts).scroll_top_showing(self.editing.caret);
        if scroll_top != text.get().frame.scroll_top {
            text.edit().frame.scroll_top = scroll_top;
        }
        *self.casts.text_mut(id)? = text;
        Some(())
    }

    fn focus_next(&mut self, current: u16, backwards: bool) -> Option<()> {
        let fields: Vec<u16> = editable_channels(self).collect();
        let step = if backwards { fields.len().checked_sub(1)? } else { 1 };
        let next =
            fields[(fields.iter().position(|&field| field == current)? + step) % fields.len()];
        let length = text_of(self, next)?.get().content.character_count();
        self.editing = Editing { focus: Some(next), anchor: 0, caret: length };
        Some(())
    }
}
