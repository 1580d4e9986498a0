//! Spoken lines: who speaks, what is on the screen, and for how long.

use footlight_core::Point;
use scumm_scene::{FULL_SCALE, WIDTH};
use serde::{Deserialize, Serialize};

use super::{Pen, Piece, Style, plain_text, recording};
use crate::error::Outcome;
use crate::machine::Machine;
use crate::variables::System;

/// As a speaker: nobody who is seen.
const NARRATOR: i32 = 255;
/// Every page stays for this many jiffies, and longer for each letter.
const SHORTEST_PAGE: u32 = 60;
/// Text above an actor has its middle at least this far from the screen's sides.
const SIDE_MARGIN: i32 = 80;

/// With each, what scripts read in the message variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Progress {
    #[default]
    Silent = 0,
    LastPage = 1,
    PageToCome = 255,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Talk {
    progress: Progress,
    /// What has not been shown yet.
    rest: Vec<Piece>,
    style: Style,
    /// Jiffies until the page has been read.
    pub timer: u32,
    /// Where the next message goes on from, when the last was kept on the screen.
    kept: Option<Pen>,
    pub is_mouth_moving: bool,
    /// A recording of the line was playing when last looked at.
    is_recorded: bool,
}

impl Talk {
    pub fn is_active(&self) -> bool {
        self.progress != Progress::Silent
    }

    pub fn as_variable(&self) -> i32 {
        self.progress as i32
    }
}

impl Machine {
    pub(super) fn say(&mut self, speaker: i32, pieces: Vec<Piece>, mut style: Style) -> Outcome {
        if speaker != NARRATOR {
            let Some(actor) = self.actor_here(speaker) else {
                return Ok(());
            };
            style.colour = actor.talk_colour;
        }
        if self.state.talk.kept.is_none() {
            self.stop_talking();
        }
        self.trace_text("say", || plain_text(&pieces));
        self.state.variables[System::Speaker] = speaker;
        self.move_mouth(true);
        let talk = &mut self.state.talk;
        (talk.progress, talk.rest, talk.style, talk.timer) =
            (Progress::PageToCome, pieces, style, 0);
        self.state.variables[System::Message] = talk.as_variable();
        self.advance_talk()
    }

    pub fn stop_talking(&mut self) {
        self.sound.stop_speech();
        if self.state.talk.is_mouth_moving {
            self.move_mouth(false);
        }
        let speaker = &mut self.state.variables[System::Speaker];
        if *speaker != 0 {
            *speaker = NARRATOR;
        }
        self.state.talk = Talk::default();
        self.state.scene.clear_speech();
        self.revision += 1;
    }

    pub fn skip_line(&mut self) {
        self.state.talk.timer = 0;
        if self.is_speech_playing() {
            self.stop_talking();
        }
    }

    pub fn move_mouth(&mut self, moves: bool) {
        let speaker = self.state.variables[System::Speaker];
        if self.actor_here(speaker).is_none() {
            return;
        }
        self.state.talk.is_mouth_moving = moves;
        self.with_actor(speaker, |actor, around| {
            let wanted =
                if moves { actor.animations.talk_start } else { actor.animations.talk_stop };
            if actor.animation() != wanted {
                actor.start_animation(around, wanted);
            }
        });
    }

    pub fn end_recording(&mut self) {
        if std::mem::take(&mut self.state.talk.is_recorded) {
            self.move_mouth(false);
        }
    }

    /// Turns the page, or ends the line, if its time is up. Nothing does while the camera moves.
    pub fn advance_talk(&mut self) -> Outcome {
        if self.state.talk.timer > 0 || self.is_camera_moving() {
            return Ok(());
        }
        match self.state.talk.progress {
            Progress::PageToCome => self.show_page()?,
            Progress::LastPage if !self.is_speech_playing() => self.stop_talking(),
            _ => {}
        }
        Ok(())
    }

    fn show_page(&mut self) -> Outcome {
        self.revision += 1;
        let mut page = self.take_page();
        self.move_mouth(true);
        let style = self.placed(self.state.talk.style);
        let pen = self.state.talk.kept.take().unwrap_or_else(|| {
            self.state.scene.clear_speech();
            Pen { at: style.at, is_fresh: true }
        });
        let room = style.right - style.at.x - 1;
        self.wrap(
            &mut page,
            style.charset,
            if style.is_centred { 2 * room.min(pen.at.x) } else { room },
        )?;
        let layout = self.lay_out(&page, &style, pen)?;
        let is_spoken = self.act_out(&page);
        if !is_spoken || self.state.variables[System::NoSubtitles] == 0 {
            self.stamp(&layout, true)?;
        }
        let letters = page.iter().filter(|piece| matches!(piece, Piece::Letter(_))).count() as u32;
        let per_letter = self.state.variables[System::JiffiesPerLetter].max(0).unsigned_abs();
        let talk = &mut self.state.talk;
        talk.timer = SHORTEST_PAGE.saturating_add(letters.saturating_mul(per_letter));
        talk.style.colour = layout.colour;
        (talk.progress, talk.kept) = match page.last() {
            Some(Piece::Keep) => (Progress::Silent, Some(layout.pen)),
            Some(Piece::NewPage) => (Progress::PageToCome, None),
            _ => (Progress::LastPage, None),
        };
        Ok(())
    }

    /// With the code that ends it. A verb's new line goes, and so does the indentation after it.
    fn take_page(&mut self) -> Vec<Piece> {
        let rest = &mut self.state.talk.rest;
        let end = rest.iter().position(|piece| matches!(piece, Piece::Keep | Piece::NewPage));
        let mut is_indent = false;
        let is_kept = |piece: &Piece| {
            is_indent =
                *piece == Piece::VerbNewLine || (is_indent && *piece == Piece::Letter(b' '));
            !is_indent
        };
        rest.drain(..end.map_or(rest.len(), |end| end + 1)).filter(is_kept).collect()
    }

    fn placed(&self, mut style: Style) -> Style {
        let speaker = self.actor_here(self.state.variables[System::Speaker]);
        if let Some(actor) = speaker.filter(|_| style.is_overhead) {
            let height = i32::from(self.state.variables[System::TalkHeight] as i16);
            // A negative height is from the actor's feet, and half of it follows the scale.
            let scaled = height * i32::from(actor.scale_y) / i32::from(FULL_SCALE);
            let above = actor.position.y - actor.elevation + scaled + (height - scaled) / 2;
            let x = (actor.position.x - self.state.scene.scroll().x)
                .clamp(SIDE_MARGIN, WIDTH - SIDE_MARGIN);
            style.at = Point::new(x, if height < 0 { above } else { height }.max(1));
        }
        style
    }

    /// Starts the page's animations and its recording. Says whether it is heard.
    fn act_out(&mut self, page: &[Piece]) -> bool {
        for piece in page {
            let speaker = self.state.variables[System::Speaker];
            if let (Piece::Animation(number), Some(_)) = (*piece, self.actor_here(speaker)) {
                self.with_actor(speaker, |actor, around| {
                    actor.start_animation(around, number as u8)
                });
            }
        }
        self.state.talk.is_recorded |=
            recording(page).is_some_and(|offset| self.sound.speak(offset));
        self.is_speech_playing()
    }
}
