//! What is heard, sample by sample.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use footlight_runtime::{
    AUDIO_RATE, Button, FileError, Files, Input, MemoryFiles, Output, Point, Settings, Stop, Time,
    open, open_files,
};
use media::sound::Sound;
use test_support::{Trial, corpus_test};

use crate::scratch::{Scratch, trials};

const RATES: [u32; 2] = [44_100, 22_050];
const MEMBERS: &str = r#"
member.tone.sound = "tone.wav"
member.linked = { sound = "tone.wav", linked = true }
"#;
const HOLD: &str = r#"{ script = "on exitFrame\n go the frame\nend" }"#;

pub fn tests() -> Vec<Trial> {
    let mut tests = trials![
        a_sound_at_the_output_rate_comes_out_as_it_went_in,
        queued_pieces_equal_the_uncut_tone,
        a_broken_loop_equals_the_unrolled_tone,
        a_second_file_replaces_the_first,
        the_master_settings_and_the_pan_are_heard,
        a_beep_is_heard_as_often_as_asked,
        listening_changes_nothing,
        the_clock_stands_until_a_sound_file_arrives,
        a_stream_plays_from_the_titles_files,
        a_streaming_sprite_has_its_own_cue_points,
        a_video_is_heard_as_it_plays,
    ];
    tests.push(corpus_test("sound::a_real_song_leads_the_playhead", |corpus| {
        a_real_song_leads_the_playhead(corpus);
        Ok(())
    }));
    tests.push(corpus_test("sound::a_real_music_queue_has_no_gaps", |corpus| {
        a_real_music_queue_has_no_gaps(corpus);
        Ok(())
    }));
    tests
}

/// A second of a rising tone, so that no stretch of it is like another. It starts loud.
fn tone(rate: u32) -> Vec<i16> {
    let sample = |time: f64| (20_000.0 * (2000.0 * time * (1.0 + time)).cos()) as i16;
    (0..rate).map(|frame| sample(f64::from(frame) / f64::from(rate))).collect()
}

/// A mono file, with a cue point at each of these frames.
fn wave(rate: u32, samples: &[i16], cues: &[u32]) -> Vec<u8> {
    let words =
        |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let chunk = |tag: &[u8], body: &[u8]| [tag, &words(&[body.len() as u32]), body].concat();
    let format = words(&[0x0001_0001, rate, rate * 2, 0x0010_0002]);
    let cue = |&frame: &u32| words(&[frame, frame, u32::from_le_bytes(*b"data"), 0, 0, frame]);
    let cues = [words(&[cues.len() as u32]), cues.iter().flat_map(cue).collect()].concat();
    let data: Vec<_> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    let chunks = [chunk(b"fmt ", &format), chunk(b"cue ", &cues), chunk(b"data", &data)];
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

fn build(scratch: &Scratch, source: &str) {
    scratch.write("sound.toml", source);
    scratch.write("sound.dir", author::build_path(&scratch.path("sound.toml")).unwrap().movie);
}

fn build_starting_with(scratch: &Scratch, statements: &str) {
    let script = format!("script = '''\non startMovie\n{statements}\nend\n'''");
    build(scratch, &format!("{script}\nframe = [{HOLD}]\n{MEMBERS}"));
}

/// The left and the right of three seconds, from the first sound on, without the silence after.
fn heard(scratch: &Scratch, statements: &str) -> [Vec<i16>; 2] {
    build_starting_with(scratch, statements);
    scratch.footlight(&["run", "sound.dir", "--seconds", "3", "--audio", "out.wav"]).gave(0, "");
    let sound = Sound::open(&scratch.read("out.wav")).unwrap();
    let format = (sound.rate().hertz(), sound.channels(), sound.bits(), sound.frames());
    assert_eq!(format, (AUDIO_RATE, 2, 16, 3 * AUDIO_RATE));
    let frames: Vec<_> = sound.samples().chunks(2).collect();
    let is_audible = |frame: &&[i16]| **frame != [0, 0];
    let span = frames.iter().position(is_audible).zip(frames.iter().rposition(is_audible));
    let frames = span.map_or(&[][..], |(first, last)| &frames[first..=last]);
    [0, 1].map(|side| frames.iter().map(|frame| frame[side]).collect())
}

fn write_tone(scratch: &Scratch, rate: u32) -> Vec<i16> {
    scratch.write("tone.wav", wave(rate, &tone(rate), &[]));
    tone(rate)
}

fn a_sound_at_the_output_rate_comes_out_as_it_went_in(scratch: &Scratch) {
    let tone = write_tone(scratch, AUDIO_RATE);
    for statement in [
        "puppetSound \"tone\"",
        "sound(8).play(member \"linked\")",
        "sound playFile 2, \"Old Disk:Sounds:TONE\"",
    ] {
        assert!(heard(scratch, statement) == [tone.clone(), tone.clone()], "{statement}");
    }
}

/// The clip has two seconds of 200 Hz.
fn a_video_is_heard_as_it_plays(scratch: &Scratch) {
    let clip = test_support::repository().join("tests/cases/sound/video/colors.mov");
    write_tone(scratch, AUDIO_RATE);
    scratch.write("colors.mov", std::fs::read(clip).unwrap());
    let start = "m = new(#quickTimeMedia)\nm.fileName = \"colors.mov\"
        puppetSprite 1, TRUE\nsprite(1).member = m";
    for (statement, expected) in [
        ("", 400),
        ("m.loop = TRUE", 600),
        ("sprite(1).movieTime = 90", 100),
        ("m.loop = TRUE\nsprite(1).movieRate = 2", 1200),
        ("sprite(1).volume = 0", 0),
        ("m.sound = FALSE", 0),
    ] {
        let [left, _] = heard(scratch, &format!("{start}\n{statement}"));
        let cycles = left.windows(2).filter(|pair| pair[0] < 2000 && pair[1] >= 2000).count();
        assert!(cycles.abs_diff(expected) <= expected / 25, "{statement}: {cycles} cycles");
    }
}

fn queued_pieces_equal_the_uncut_tone(scratch: &Scratch) {
    let by_time = "cuts = [0, 1, 133, 500.5, 501, 999, 1000]
        repeat with i = 2 to cuts.count
          sound(1).queue([#member: member(\"tone\"), #startTime: cuts[i - 1], #endTime: cuts[i]])
        end repeat
        sound(1).play()";
    let by_file = "repeat with i = 0 to 3
          member(\"linked\").fileName = i & \".wav\"
          sound(1).queue(member \"linked\")
        end repeat
        sound(1).play()";
    for rate in RATES {
        let tone = write_tone(scratch, rate);
        for (number, piece) in tone.chunks(tone.len() / 4 + 7).enumerate() {
            scratch.write(&format!("{number}.wav"), wave(rate, piece, &[]));
        }
        let uncut = heard(scratch, "sound(1).play(member \"tone\")");
        assert!(uncut[0].len() >= AUDIO_RATE as usize);
        assert!(heard(scratch, by_time) == uncut && heard(scratch, by_file) == uncut, "{rate} Hz");
    }
}

fn a_broken_loop_equals_the_unrolled_tone(scratch: &Scratch) {
    let looped = "sound(1).play([#member: member(\"tone\"), #loopCount: 0, #loopStartTime: 200, #loopEndTime: 400])
        repeat while sound(1).elapsedTime < 799.9
        end repeat
        sound(1).breakLoop()";
    for rate in RATES {
        let (tone, fifth) = (write_tone(scratch, rate), rate as usize / 5);
        let unrolled = [&tone[..2 * fifth], &tone[fifth..2 * fifth], &tone[fifth..]].concat();
        scratch.write("unrolled.wav", wave(rate, &unrolled, &[]));
        let expected = heard(scratch, "sound(1).playFile(\"unrolled.wav\")");
        assert!(expected[0].len() >= AUDIO_RATE as usize * 7 / 5);
        assert!(heard(scratch, looped) == expected, "{rate} Hz");
    }
}

fn a_second_file_replaces_the_first(scratch: &Scratch) {
    write_tone(scratch, AUDIO_RATE);
    scratch.write("b.wav", wave(AUDIO_RATE, &[7; 1000], &[]));
    let [left, _] = heard(scratch, "sound playFile 1, \"tone.wav\"\nsound playFile 1, \"b.wav\"");
    assert!(left.len() <= 1001 && left.ends_with(&[7; 1000]));
}

fn the_master_settings_and_the_pan_are_heard(scratch: &Scratch) {
    scratch.write("tone.wav", wave(AUDIO_RATE, &[7000; 100], &[]));
    let after = |setting| heard(scratch, &format!("{setting}\npuppetSound 1, \"tone\""));
    assert!(after("the soundEnabled = FALSE").iter().all(Vec::is_empty));
    assert_eq!(after("sound(1).pan = 100"), [[0; 100], [7000; 100]]);
    assert_eq!(after("sound(1).volume = 51"), [[1400; 100]; 2]);
    assert!(after("the soundLevel = 3")[0][50].abs_diff(3000) < 30);
}

fn a_beep_is_heard_as_often_as_asked(scratch: &Scratch) {
    write_tone(scratch, AUDIO_RATE);
    let ([once, _], [thrice, _]) = (heard(scratch, "beep"), heard(scratch, "beep 3"));
    assert!(once.len() > 4000);
    assert_eq!(thrice.windows(once.len()).filter(|window| *window == once).count(), 3);
}

fn listening_changes_nothing(scratch: &Scratch) {
    scratch.write("tone.wav", wave(22_050, &tone(22_050), &[100, 20_000]));
    build_starting_with(scratch, "sound(1).play([#member: member(\"tone\"), #loopCount: 0])");
    let run = ["run", "sound.dir", "--seconds", "2.345", "--report"];
    scratch.footlight(&[&run[..], &["deaf.json"]].concat()).gave(0, "");
    scratch.footlight(&[&run[..], &["heard.json", "--audio", "out.wav"]].concat()).gave(0, "");
    assert_eq!(scratch.json("deaf.json"), scratch.json("heard.json"));
}

/// Its sound comes only when it is asked for the third time.
struct SlowFiles(MemoryFiles, Cell<u32>);

impl Files for SlowFiles {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        let is_late = path == "tone.wav" && self.1.replace(self.1.get() + 1) < 2;
        if is_late { Err(FileError::NotYet) } else { self.0.read(path) }
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, FileError> {
        self.0.list(folder)
    }
}

fn the_clock_stands_until_a_sound_file_arrives(scratch: &Scratch) {
    write_tone(scratch, AUDIO_RATE);
    for statement in ["puppetSound \"linked\"", "sound playFile 1, \"tone\""] {
        build_starting_with(scratch, statement);
        let play = |asked, waits| {
            let mut files = MemoryFiles::default();
            for name in ["sound.dir", "tone.wav"] {
                files.insert(name, scratch.read(name));
            }
            let mut settings = Settings::default();
            settings.audio = true;
            let files = Rc::new(SlowFiles(files, Cell::new(asked)));
            let mut engine = open_files(files, "sound.dir", settings).unwrap();
            for stop in vec![Stop::WaitingForFile; waits].into_iter().chain([Stop::Limit]) {
                assert_eq!(engine.run_until(Time::SECOND.into()), stop);
            }
            (engine.take_audio(), engine.state_hash())
        };
        let late = play(0, 2);
        assert!(late == play(2, 0) && late.0.contains(&[20_000; 2]), "{statement}");
    }
}

/// Sounds are known by their contents, so a WAV file can stand in for a compressed one.
fn write_stream(scratch: &Scratch) {
    scratch.write("song.swa", wave(AUDIO_RATE, &tone(AUDIO_RATE), &[AUDIO_RATE / 2]));
}

fn a_stream_plays_from_the_titles_files(scratch: &Scratch) {
    write_stream(scratch);
    let source = r#"
        member.song.stream = "http://example.com/music/song.swa"
        script = '''
        on startMovie
          song = member("song")
          put [song.type, song.state, song.percentStreamed, song.duration]
          preLoadBuffer song
          put [song.state, song.percentStreamed, song.duration, song.sampleRate, song.cuePointTimes]
          song.volume = 100
          play(song)
          repeat while not song.isPastCuePoint(1)
          end repeat
          put [song.state, song.percentPlayed, soundBusy(8), sound(8).volume]
          song.pause()
          put song.state
          song.play()
          repeat while song.state = 3
          end repeat
          put [song.state, song.percentPlayed, getError(song)]
          stop(song)
          put song.state
          song.URL = "lost.swa"
          song.play()
          put [song.state, song.getError(), song.getErrorString()]
        end'''"#;
    build(scratch, source);
    let expected = "-- [#swa, 0, 0, 0]\n-- [2, 100, 1, 44100, [500]]\n-- [3, 50, 1, 100]\n-- 4\n\
                    -- [5, 100, 0]\n-- 0\n-- [9, 2, \"network\"]\n";
    scratch.footlight(&["run", "sound.dir", "--frames", "1"]).gave(0, expected).said("lost.swa");
}

fn a_streaming_sprite_has_its_own_cue_points(scratch: &Scratch) {
    write_stream(scratch);
    let source = r#"
        member.song.stream = "song.swa"
        frame = [
          { wait = "sprite 3 cue 1" },
          { script = "on enterFrame\n put sprite(3).currentTime && sprite(3).isPastCuePoint(1)\nend" },
          { script = "on enterFrame\n put member(\"song\").state && soundBusy(8)\nend" },
        ]
        [[sprite]]
        member = "song"
        channel = 3
        frames = [1, 2]
        script = "on cuePassed me, channel, number\n put channel && number\nend""#;
    build(scratch, source);
    let expected = "-- \"3 1\"\n-- \"500 1\"\n-- \"0 0\"\n";
    scratch.footlight(&["run", "sound.dir", "--frames", "3"]).gave(0, expected);
}

/// The movie has no handler for `cuePassed`, so it is given one.
fn a_real_song_leads_the_playhead(corpus: &Path) {
    /// The times in the movie's own table, and the frames that wait for all but the first.
    const CUE_MILLISECONDS: [u64; 5] = [764, 3771, 7033, 10_284, 13_349];
    const WAITING_FRAMES: [u32; 4] = [35, 46, 57, 68];
    let mut settings = Settings::default();
    settings.trace = true;
    let mut engine = open(&corpus.join("showme/lingo_wait_cuepoint.dir"), settings).unwrap();
    engine.run_until(Time::SECOND.into());
    let listen = r#"member(62).scriptText = "on cuePassed" & RETURN & "end""#;
    for statement in [listen, "go \"Start playback\""] {
        engine.execute(statement).unwrap();
        assert_eq!(engine.run_until(Time::NEVER.into()), Stop::Executed);
    }
    assert_eq!(engine.run_until(Time::from_seconds(16).into()), Stop::Limit);
    let output = engine.take_output();
    let times = |name: &str, frame: Option<u32>| -> Vec<u64> {
        let time = |output: &Output| match output {
            Output::Trace(event) if event.event == name => {
                frame.is_none_or(|frame| frame == event.frame).then(|| event.time.millis())
            }
            _ => None,
        };
        output.iter().filter_map(time).collect()
    };
    let due = CUE_MILLISECONDS.map(|cue| times("soundStart", None)[0] + cue);
    let are_on_time = |times: &[u64], due: &[u64]| {
        let is_near = |(time, due): (&u64, &u64)| time.abs_diff(*due) <= 1;
        assert!(
            times.len() == due.len() && times.iter().zip(due).all(is_near),
            "{times:?} {due:?}"
        );
    };
    are_on_time(&times("cuePassed", None), &due);
    are_on_time(&WAITING_FRAMES.map(|frame| times("frame", Some(frame + 1))[0]), &due[1..]);
}

/// Junkbot builds its music from bars that it keeps adding to a channel's queue.
fn a_real_music_queue_has_no_gaps(corpus: &Path) {
    const LOOK: Time = Time::from_millis(50);
    /// The bars' own silences are shorter, and a frame of the movie is far longer.
    const LONGEST_SILENCE: usize = AUDIO_RATE as usize / 200;
    let mut settings = Settings::default();
    settings.audio = true;
    let mut engine = open(&corpus.join("games/junkbot/junkbot2_13g_asp.dcr"), settings).unwrap();
    // Skipping the introduction leaves the music alone to be heard.
    engine.send(Time::from_seconds(8), Input::MouseMove(Point::new(553, 380)));
    engine.send(Time::from_seconds(8), Input::MouseDown(Button::Left));
    engine.send(Time::from_millis(8100), Input::MouseUp(Button::Left));
    engine.run_until(Time::from_seconds(10).into());
    engine.take_audio();
    let mut bars: Vec<(f64, f64)> = Vec::new();
    while bars.len() < 8 {
        engine.run_until((engine.now() + LOOK).into());
        let now = engine.now().flicks() as f64 / Time::from_millis(1).flicks() as f64;
        let mut ask = |name| engine.inspect(name).unwrap().text.parse::<f64>().unwrap();
        let (start, length) = (now - ask("sound(1).currentTime"), ask("sound(1).endTime"));
        if bars.last().is_none_or(|last| start > last.0 + last.1 / 2.0) {
            bars.push((start, length));
        }
    }
    for pair in bars.windows(2) {
        let gap = pair[1].0 - (pair[0].0 + pair[0].1);
        assert!(gap.abs() <= 1.0, "a gap of {gap} ms among {bars:?}");
    }
    let audio = engine.take_audio();
    let longest = audio.split(|frame| *frame != [0, 0]).map(<[_]>::len).max().unwrap();
    assert!(longest < LONGEST_SILENCE, "{longest} silent samples");
}
