//! Score recording: a script sets up sprites, and they are written into the score frame by frame.

use std::rc::Rc;

use director_formats::Sprite;
use director_formats::score::{Behavior, Draft, DraftFrame, Span};

use super::Movie;

/// As long as Director lets a score grow.
const MOST_FRAMES: u32 = 32_000;

impl Movie {
    pub fn begin_recording(&mut self) {
        if self.recording.is_none() {
            self.recording = Some(self.file.draft());
            self.seek_recording(self.playhead.frame);
        }
    }

    /// Gives the movie the recorded score. The channels catch up when a frame is next entered.
    pub fn end_recording(&mut self) {
        self.record_frame();
        if let Some(draft) = self.recording.take() {
            self.replace_score(draft);
        }
    }

    pub fn replace_score(&mut self, draft: Draft) {
        self.file = Rc::new(self.file.with_score(draft));
        self.playhead.frame = self.playhead.frame.min(self.file.last_frame());
    }

    /// The frame that is being recorded. `None` outside a recording.
    pub fn recorded_frame(&mut self) -> Option<&mut DraftFrame> {
        self.recording.as_mut()?.frames.get_mut(self.playhead.frame.checked_sub(1)? as usize)
    }

    /// Writes the channels into the current frame.
    pub fn record_frame(&mut self) {
        let shown = self.channels.sprites().filter(|(_, channel)| channel.has_picture());
        let sprites = shown.map(|(number, channel)| (number, channel.sprite)).collect();
        if let Some(frame) = self.recorded_frame() {
            frame.sprites = sprites;
        }
    }

    /// Moves within the recording, which sends no events. The score grows to reach the frame.
    pub fn seek_recording(&mut self, frame: u32) {
        let Some(draft) = &mut self.recording else { return };
        let frame = frame.clamp(1, MOST_FRAMES);
        if draft.frames.len() < frame as usize {
            draft.frames.resize_with(frame as usize, DraftFrame::default);
        }
        self.playhead.frame = frame;
        let sprites = &draft.frames[frame as usize - 1].sprites;
        let last = sprites.keys().next_back().copied().unwrap_or(0).max(self.channels.last());
        for number in 1..=last {
            self.channels.get_mut(number).show(sprites.get(&number).copied().unwrap_or_default());
        }
        self.file = Rc::new(self.file.with_score(draft.clone()));
    }

    /// `updateFrame`. At the end of the score, the new frame starts as a copy of this one.
    pub fn record_and_advance(&mut self) {
        let length = self.recording.as_ref().map_or(0, |draft| draft.frames.len());
        if self.playhead.frame as usize >= length {
            return self.record_and_duplicate();
        }
        self.record_frame();
        self.seek_recording(self.playhead.frame + 1);
    }

    /// `insertFrame`.
    pub fn record_and_duplicate(&mut self) {
        self.record_frame();
        let frame = self.playhead.frame;
        let Some(copy) = self.recorded_frame().cloned() else { return };
        if let Some(draft) =
            self.recording.as_mut().filter(|draft| draft.frames.len() < MOST_FRAMES as usize)
        {
            draft.frames.insert(frame as usize, DraftFrame { label: None, ..copy });
        }
        self.seek_recording(frame + 1);
    }

    pub fn delete_recorded_frame(&mut self) {
        let frame = self.playhead.frame;
        if let Some(draft) = &mut self.recording {
            draft.frames.remove(frame as usize - 1);
            let last = draft.frames.len() as u32;
            self.seek_recording(frame.min(last));
        }
    }

    pub fn clear_recorded_frame(&mut self) {
        if let Some(frame) = self.recorded_frame() {
            *frame = DraftFrame { label: frame.label.take(), ..DraftFrame::default() };
            self.seek_recording(self.playhead.frame);
        }
    }

    /// `setScriptList`: gives the current sprite of a channel other behaviours, in all its frames.
    pub fn record_behaviors(&mut self, number: u16, behaviors: Vec<Behavior>) {
        let was_recording = self.recording.is_some();
        let mut draft = self.recording.take().unwrap_or_else(|| self.file.draft());
        let old = self.channels.get(number).sprite.span;
        let span = Some(draft.add_span(Span { behaviors, ..Span::default() }));
        let cells = draft.frames.iter_mut().filter_map(|frame| frame.sprites.get_mut(&number));
        for cell in cells.filter(|cell| old.is_some() && cell.span == old) {
            *cell = Sprite { span, ..*cell };
        }
        self.channels.get_mut(number).sprite.span = span;
        self.file = Rc::new(self.file.with_score(draft.clone()));
        self.recording = was_recording.then_some(draft);
    }
}
