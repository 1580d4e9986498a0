//! The two clocks: what happens in every jiffy, and what in every frame.

use footlight_core::{Point, Rect};
use scumm_scene::ACTORS;
use serde::{Deserialize, Serialize};

use crate::error::Outcome;
use crate::machine::Machine;
use crate::scripts::ThreadId;
use crate::steps::Step;
use crate::variables::System;

/// The work that a jiffy allows: many times what the original's machines could do in a frame.
const ALLOWANCE: usize = 50_000;
const USUAL_INTERVAL: i32 = 6;
const LONGEST_INTERVAL: i32 = 60;
const TIMERS: [System; 5] =
    [System::Timer1, System::Timer2, System::Timer3, System::TotalTimer, System::MusicTimer];
/// In strips.
const USUAL_TORCH: Point = Point::new(7, 7);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Clock {
    jiffies: u64,
    since_frame: i32,
    /// For how many jiffies the work on the stack has used up the allowance.
    pub overrun: u32,
    pub idle_frames: u32,
    /// Where each script stood at the end of the last frame.
    resting_places: Vec<(ThreadId, usize)>,
}

impl Clock {
    /// Whether each count has room to go on.
    pub fn is_coherent(&self) -> bool {
        self.jiffies < 1 << 48 && (0..1 << 30).contains(&self.since_frame) && self.overrun < 1 << 30
    }

    pub fn minutes(&self) -> u64 {
        self.jiffies / (60 * 60)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Phase {
    Sentence,
    /// Those from this slot on.
    Scripts(usize),
    Input,
    Stage,
    End,
}

impl Machine {
    pub fn frame_interval(&self) -> i32 {
        match self.state.variables[System::FrameInterval] {
            ..=0 => USUAL_INTERVAL,
            interval => interval.min(LONGEST_INTERVAL),
        }
    }

    /// Whether the next jiffy begins a frame.
    pub fn is_frame_due(&self) -> bool {
        let is_free = self.menu.is_none() && self.state.steps.is_empty();
        is_free && self.state.clock.since_frame + 1 >= self.frame_interval()
    }

    /// Lets the work on the stack go on, with no time passing.
    pub fn resume(&mut self) {
        (self.is_in_jiffy, self.fuel) = (!self.has_quit, ALLOWANCE);
    }

    /// Does what goes by jiffies, and puts the frame on the stack if one is due.
    pub fn begin_jiffy(&mut self) {
        self.sound.set_paused(self.menu.is_some());
        if self.menu.is_some() {
            return;
        }
        let is_frame_due = self.is_frame_due();
        self.resume();
        self.revision += u64::from(is_frame_due || !self.state.steps.is_empty());
        self.state.clock.jiffies += 1;
        // The first jiffy begins with no time gone by, and belongs to the boot script.
        if self.state.clock.jiffies > 1 {
            self.pass_jiffy();
        }
        if is_frame_due {
            self.begin_frame();
        }
    }

    fn pass_jiffy(&mut self) {
        let state = &mut self.state;
        state.clock.since_frame += 1;
        for timer in TIMERS {
            state.variables[timer] = state.variables[timer].wrapping_add(1);
        }
        state.threads.count_down_delays();
        state.talk.timer = state.talk.timer.saturating_sub(1);
        if state.scene.is_in_transition() {
            return state.scene.advance_transition();
        }
        self.move_camera();
        self.follow_speech();
        if let Err(error) = self.advance_talk() {
            self.stop_talking();
            self.diagnostics.warn(format!("room {}: {error}", self.room()));
        }
    }

    fn begin_frame(&mut self) {
        self.frames += 1;
        self.trace("frame", &[]);
        self.state.clock.overrun = 0;
        self.state.threads.iter_mut().for_each(|thread| thread.has_run = false);
        self.take_press();
        let state = &mut self.state;
        let pointer = state.controls.pointer();
        let in_room = pointer + state.scene.scroll();
        for (variable, value) in [
            (System::FrameLength, std::mem::take(&mut state.clock.since_frame)),
            (System::CameraX, state.scene.camera.x),
            (System::Message, state.talk.as_variable()),
            (System::MouseX, pointer.x),
            (System::MouseY, pointer.y),
            (System::RoomMouseX, in_room.x),
            (System::RoomMouseY, if state.scene.view().contains(pointer) { in_room.y } else { -1 }),
        ] {
            state.variables[variable] = value;
        }
        if let Some(request) = self.state.request.take() {
            self.carry_out(request);
        }
        self.then(
            [Phase::Sentence, Phase::Scripts(0), Phase::Input, Phase::Stage, Phase::End]
                .map(Step::Frame),
        );
        self.report_scrolling();
    }

    pub fn run_phase(&mut self, phase: Phase) -> Outcome {
        match phase {
            Phase::Sentence => self.start_sentence()?,
            Phase::Scripts(slot) => {
                if let Some(id) = self.state.threads.next_ready(slot) {
                    self.then([Step::Run(id), Step::Frame(Phase::Scripts(id.slot + 1))]);
                }
            }
            Phase::Input => self.start_input_script()?,
            Phase::Stage => self.move_stage()?,
            Phase::End => {
                self.flush_sound();
                self.count_idleness();
            }
        }
        Ok(())
    }

    /// Walking, then animation, then what is left to draw.
    fn move_stage(&mut self) -> Outcome {
        let (interval, state) = (self.frame_interval(), &mut self.state);
        if state.scene.room() != 0 {
            let (actors, around) = state.scene.cast(&self.game);
            actors.iter_mut().for_each(|actor| actor.walk(around));
            state.scene.animate(&self.game).into_iter().for_each(|sound| self.sound.start(sound));
            state.scene.palette.pass_frame(interval.unsigned_abs());
            self.appear()?;
        }
        self.follow_pointer()
    }

    /// Draws the room, and lets it be seen if it has not been yet.
    pub fn appear(&mut self) -> Outcome {
        self.light_stage();
        let state = &mut self.state;
        let drawn = state.scene.draw_props(&self.game, |it| state.objects.record(it.into()).state);
        if let Some(effect) = self.state.rooms.effect_due.take() {
            self.state.scene.fade_in(&self.game, effect);
            self.then([Step::AwaitTransition]);
        }
        Ok(drawn?)
    }

    fn light_stage(&mut self) {
        let strips = self.state.rooms.torch_size.unwrap_or(USUAL_TORCH);
        let reach = Point::new(strips.x * 4, strips.y * 4);
        let middle = self.actor(self.ego()).map(|actor| actor.position).unwrap_or_default();
        self.state.scene.torch = Rect::sized(middle - reach, 2 * reach.x, 2 * reach.y);
        self.state.scene.lights = self.state.variables[System::Lights];
    }

    /// Only at the end of a frame, so that a loop that waits is not counted once for each jiffy.
    fn count_idleness(&mut self) {
        let threads = &self.state.threads;
        let places: Vec<_> = threads.iter().map(|thread| (thread.id, thread.offset)).collect();
        let is_busy = threads.iter().any(|thread| thread.delay > 0 && thread.freezes == 0)
            || self.state.talk.is_active()
            || self.is_camera_moving()
            || (1..ACTORS as i32).any(|it| self.actor_here(it).is_some() && self.is_moving(it));
        let clock = &mut self.state.clock;
        let is_idle = !is_busy && places == clock.resting_places;
        clock.idle_frames = if is_idle { clock.idle_frames.saturating_add(1) } else { 0 };
        clock.resting_places = places;
        if clock.idle_frames == 1 {
            self.trace("idle", &[]);
        }
        if is_idle
            && self.state.threads.iter().next().is_none()
            && self.state.cursor.input_level <= 0
        {
            self.diagnostics.warn("every script has ended, and the game takes no input".to_owned());
        }
    }
}
