//! What the engine calls.

use footlight_core::{AudioFrame, Diagnostics, Time};
use serde::{Deserialize, Serialize, Serializer};

use crate::clip::{CHANNELS, Clip, Contents, Origin, SPEECH};
use crate::formats::speech::Mouth;
use crate::imuse::Command;
use crate::library::{Lack, Library};
use crate::output::Output;
use crate::state::{PLAYING, SILENT, State};

/// More starts or commands than this between two flushes are dropped.
const MOST_REQUESTS: usize = 256;

/// Call [`Player::advance`] before serialising it, so that equal moments give equal bytes.
#[derive(Clone)]
pub struct Player {
    state: State,
    library: Library,
    /// The frame of the title's clock that has been reached.
    now: u64,
    is_paused: bool,
    /// The clip that each channel was last set up for.
    loaded: [Option<(Clip, Contents)>; CHANNELS],
    output: Option<Output>,
}

/// All that it takes to carry on without a seam.
#[derive(Serialize, Deserialize)]
pub struct Saved {
    state: State,
    now: u64,
    is_paused: bool,
    /// The clip that each channel was last set up for.
    loaded: [Option<Clip>; CHANNELS],
    output: Option<Output>,
}

impl Saved {
    /// Whether it is as playing could have left it at this time.
    pub fn is_coherent(&self, now: Time) -> bool {
        self.now == now.audio_frames() && self.output.as_ref().is_none_or(Output::is_coherent)
    }
}

impl Serialize for Player {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.state, self.is_paused).serialize(serializer)
    }
}

impl Player {
    /// Unless it `is_heard`, no sample is decoded or made.
    pub fn new(library: Library, is_heard: bool) -> Self {
        let state = State::default();
        let output = is_heard.then(|| Output::new(&state.imuse.band.adlib.registers));
        Self { state, library, now: 0, is_paused: false, loaded: Default::default(), output }
    }

    /// Music that is fading out is to count as stopped. Scripts that count on a slow disk would
    /// otherwise find a room's music still playing, leave it alone, and end up with none.
    pub fn hide_fading_music(&mut self) {
        self.state.hides_fading_music = true;
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Carries on from a saved state, at the present time.
    pub fn restore(&mut self, state: State) {
        (self.state, self.loaded) = (state, Default::default());
        let registers = &mut self.state.imuse.band.adlib.registers;
        registers.take_writes().for_each(drop);
        if let Some(output) = &mut self.output {
            output.frames = std::mem::replace(output, Output::new(registers)).frames;
        }
    }

    pub fn save(&self) -> Saved {
        let Self { mut state, now, is_paused, loaded, mut output, .. } = self.clone();
        let writes = state.imuse.band.adlib.registers.take_writes();
        match &mut output {
            Some(output) => output.write(writes),
            None => drop(writes),
        }
        let loaded = loaded.map(|loaded| loaded.map(|(clip, _)| clip));
        Saved { state, now, is_paused, loaded, output }
    }

    /// A player like this one, in a saved state. `None` if a file has not arrived.
    pub fn resume(&self, Saved { state, now, is_paused, loaded, output }: Saved) -> Option<Self> {
        let mut player = Self::new(self.library.clone(), self.output.is_some());
        player.restore(state);
        (player.now, player.is_paused) = (now, is_paused);
        if let Some(mut output) = output.filter(|_| self.output.is_some()) {
            for (channel, clip) in (0..).zip(loaded).filter_map(|(at, clip)| Some((at, clip?))) {
                match player.library.contents(clip.origin) {
                    Ok(contents) => {
                        output.set_source(channel, contents.piece.source.clone());
                        player.loaded[channel] = Some((clip, contents));
                    }
                    Err(Lack::NotYet) => return None,
                    Err(Lack::Never) => {}
                }
            }
            player.output = Some(output);
        }
        Some(player)
    }

    /// Reads what is about to be played. False means that a file has not arrived: the clock must
    /// stand still until this is true.
    pub fn is_ready(&mut self) -> bool {
        (0..CHANNELS).filter(|&channel| !self.load(channel)).count() == 0
    }

    /// Plays up to `now`. Any number of calls between two changes has the effect of one.
    pub fn advance(&mut self, now: Time) {
        let mut left = now.audio_frames().saturating_sub(self.now);
        self.now += left;
        if self.is_paused {
            return self.output.iter_mut().for_each(|output| output.rest(left));
        }
        while left > 0 {
            let frames = left.min(self.state.frames_to_step());
            self.state.begin_step(&mut self.library);
            let is_ready = self.is_ready();
            let writes = self.state.imuse.band.adlib.registers.take_writes();
            if let Some(output) = &mut self.output {
                output.write(writes);
                output.mix(frames);
            } else {
                drop(writes);
            }
            if is_ready {
                self.end_clips(self.state.clock + frames);
            }
            self.state.pass(frames, &mut self.library);
            left -= frames;
        }
    }

    /// For [`Engine::take_audio`](footlight_core::Engine::take_audio).
    pub fn take_audio(&mut self, now: Time) -> Vec<AudioFrame> {
        self.advance(now);
        self.output.as_mut().map(|output| std::mem::take(&mut output.frames)).unwrap_or_default()
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Takes effect at the next flush. Sound 0 is none.
    pub fn start(&mut self, sound: u16) {
        if sound != 0 && self.state.starts.len() < MOST_REQUESTS {
            self.state.starts.push(sound);
        }
    }

    pub fn stop(&mut self, sound: u16) {
        self.state.starts.retain(|&waiting| waiting != sound);
        self.state.stop(sound);
    }

    pub fn stop_all(&mut self) {
        self.state.starts.clear();
        self.state.stop_all();
    }

    /// 1 for a sound that is playing or about to, 2 for one in iMUSE's queue, and otherwise 0.
    pub fn status(&self, sound: u16) -> i32 {
        let is_asked_for = self.state.starts.contains(&sound)
            || self.state.commands.iter().any(|command| command.starts() == Some(sound));
        if is_asked_for { PLAYING } else { self.state.status(sound) }
    }

    /// Keeps an iMUSE command for the next flush. The command -1 is a flush.
    pub fn command(&mut self, words: &[i32]) -> Option<i32> {
        let command = Command::new(words);
        if command.is_end() {
            return self.flush();
        }
        if !words.is_empty() && self.state.commands.len() < MOST_REQUESTS {
            self.state.commands.push(command);
        }
        None
    }

    /// Makes the starts that are waiting, last first, and then runs the commands. Gives the answer
    /// to the last of those. The end of each frame is a flush.
    pub fn flush(&mut self) -> Option<i32> {
        while let Some(sound) = self.state.starts.pop() {
            self.state.start(sound, &mut self.library);
        }
        let mut answer = None;
        for command in std::mem::take(&mut self.state.commands) {
            answer = Some(command.run(&mut self.state, &mut self.library));
        }
        answer
    }

    /// Whether a CD track has been started since the last call. The music timer counts from then.
    pub fn take_music_timer_reset(&mut self) -> bool {
        std::mem::take(&mut self.state.has_started_track)
    }

    pub fn has_speech(&self) -> bool {
        self.library.has_speech()
    }

    /// Starts the line at `offset` in the speech file, if the game has that file.
    pub fn speak(&mut self, offset: u32) -> bool {
        let clip = Clip { origin: Origin::SpeechFile { offset }, start: self.state.clock };
        self.state.clips[SPEECH] = self.has_speech().then_some(clip);
        self.has_speech()
    }

    /// Plays a recording from the speech file as an effect, which no line waits for or cuts off.
    pub fn play_recorded_effect(&mut self, offset: u32) {
        self.state.start_effect(Origin::SpeechFile { offset });
    }

    pub fn stop_speech(&mut self) {
        self.state.clips[SPEECH] = None;
    }

    /// `None` once the line is over.
    pub fn speech(&self) -> Option<Mouth> {
        let clip = self.state.clips[SPEECH]?;
        let jiffy = Time::from_audio_frames(self.state.clock.saturating_sub(clip.start)).ticks();
        let loaded = self.loaded[SPEECH].as_ref().filter(|(loaded, _)| *loaded == clip);
        Some(loaded.map_or(Mouth::Moving, |(_, contents)| contents.mouth.at(jiffy)))
    }

    /// Hands over what has gone wrong since the last call.
    pub fn report(&mut self, diagnostics: &mut Diagnostics) {
        self.library.report(diagnostics);
    }

    /// Brings a channel into line with the state, unless that needs a file that has not arrived.
    fn load(&mut self, channel: usize) -> bool {
        let clip = self.state.clips[channel];
        if clip == self.loaded[channel].as_ref().map(|(loaded, _)| *loaded) {
            return true;
        }
        self.loaded[channel] = match clip.map(|clip| self.library.contents(clip.origin)) {
            Some(Err(Lack::NotYet)) => return false,
            contents => clip.zip(contents.and_then(Result::ok)),
        };
        let loaded = self.loaded[channel].as_ref();
        if let Some(output) = &mut self.output {
            let clock = self.state.clock;
            output.play(
                channel,
                loaded.and_then(|(clip, it)| it.after(clock.saturating_sub(clip.start))),
            );
        }
        true
    }

    /// Those that are over by `clock`, or could not be read.
    fn end_clips(&mut self, clock: u64) {
        for (clip, loaded) in self.state.clips.iter_mut().zip(&mut self.loaded) {
            loaded.take_if(|(clip, it)| it.after(clock.saturating_sub(clip.start)).is_none());
            clip.take_if(|_| loaded.is_none());
        }
    }
}

/// One sound by itself, to its end or for at most `longest`.
pub fn render(
    library: Library,
    sound: u16,
    longest: Time,
    diagnostics: &mut Diagnostics,
) -> Vec<AudioFrame> {
    let (mut player, mut now) = (Player::new(library, true), Time::ZERO);
    player.start(sound);
    player.flush();
    while now < longest && player.status(sound) != SILENT {
        now += Time::TICK;
        player.advance(now);
    }
    player.report(diagnostics);
    player.take_audio(now)
}
