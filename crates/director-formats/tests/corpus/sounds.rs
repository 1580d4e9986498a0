//! Real sounds: they all decode, to something that measures like sound.

use std::path::Path;

use footlight_director_formats::{DirectorFile, Member, MemberKind};
use media::sound::Sound;
use test_support::{Failed, Trial, corpus_test, director_files, files_below};

use crate::files::open;

pub fn tests() -> Vec<Trial> {
    vec![
        corpus_test("sounds::every_member_decodes", every_member_decodes),
        corpus_test("sounds::another_extractor_agrees", another_extractor_agrees),
        corpus_test("sounds::compression_moves_no_sample", compression_moves_no_sample),
        corpus_test("sounds::music_fills_its_length", music_fills_its_length),
        corpus_test("sounds::a_song_has_its_cue_points", a_song_has_its_cue_points),
    ]
}

fn stored_sounds(file: &DirectorFile) -> impl Iterator<Item = &Member> {
    let members = file.internal_casts().flat_map(|(_, cast)| cast.members());
    let members = members.map(|member| &**member);
    members.filter(|member| member.kind == MemberKind::Sound && member.linked_file.is_none())
}

fn named(file: &DirectorFile, name: &str) -> Result<Sound, Failed> {
    Ok(stored_sounds(file).find(|member| member.name == name).ok_or(name)?.sound()?)
}

fn loudness(samples: &[i16]) -> f64 {
    let energy: f64 = samples.iter().map(|&sample| f64::from(sample).powi(2)).sum();
    (energy / samples.len() as f64).sqrt()
}

/// How far samples jump from one frame to the next.
fn roughness(samples: impl Iterator<Item = i16> + Clone, channels: usize) -> u64 {
    samples.clone().zip(samples.skip(channels)).map(|(a, b)| u64::from(a.abs_diff(b))).sum()
}

/// The wrong byte order or signedness makes a sound rougher, so neither may make it smoother.
fn check_content(sound: &Sound, name: &str) {
    let samples = sound.samples();
    let offset =
        samples.iter().map(|&sample| f64::from(sample)).sum::<f64>() / samples.len() as f64;
    assert!(offset.abs() < 4000.0, "{name} is off centre by {offset}");
    let rough = |misread: fn(i16) -> i16| {
        roughness(samples.iter().map(|&sample| misread(sample)), sound.channels())
    };
    let as_read = rough(|sample| sample);
    assert!(as_read <= rough(|sample| sample ^ i16::MIN), "{name} has the wrong sign");
    assert!(sound.bits() == 8 || as_read <= rough(i16::swap_bytes), "{name} is byte-swapped");
}

fn every_member_decodes(corpus: &Path) -> Result<(), Failed> {
    let (mut count, mut silent) = (0, Vec::new());
    for (path, bytes) in director_files(corpus) {
        for member in stored_sounds(&DirectorFile::open(bytes)?) {
            let name = format!("{:?} of {path:?}", member.name);
            if member.children().next().is_none() {
                assert_eq!(member.sound().unwrap_err().to_string(), NO_SAMPLES, "{name}");
                continue;
            }
            let sound = member.sound().map_err(|error| format!("{name}: {error}"))?;
            check_content(&sound, &name);
            if loudness(sound.samples()) < 20.0 {
                silent.push(member.name.clone());
            }
            count += 1;
        }
    }
    assert!(count >= 235, "only {count} sounds");
    assert_eq!(silent, ["nul sound", "silence", "silence"]);
    Ok(())
}

const NO_SAMPLES: &str = "the sound is damaged: it has no samples";

fn another_extractor_agrees(corpus: &Path) -> Result<(), Failed> {
    let mut count = 0;
    for path in files_below(&corpus.join("formats/d4-chunks")) {
        if path.extension().is_none_or(|extension| extension != "wav") {
            continue;
        }
        let folder = path.parent().ok_or("no folder")?;
        let original = folder.join(folder.file_name().ok_or("no name")?);
        let sound = match std::fs::read(original.with_extension("snd_")) {
            Ok(resource) => Sound::open(&resource)?,
            Err(_) => named(&open(&original.with_extension("DIR")), "YEAH.WAV")?,
        };
        let extracted = Sound::open(&std::fs::read(&path)?)?;
        assert_eq!(sound.rate().hertz(), extracted.rate().hertz(), "{path:?}");
        assert!(sound.samples() == extracted.samples(), "{path:?}");
        count += 1;
    }
    assert_eq!(count, 4);
    Ok(())
}

fn compression_moves_no_sample(corpus: &Path) -> Result<(), Failed> {
    let movie = corpus.join("games/spaced-penguin/spaced_penguin");
    let plain = named(&open(&movie.with_extension("dir")), "Arp")?;
    let compressed = named(&open(&movie.with_extension("dcr")), "Arp")?;
    assert_eq!((compressed.rate(), compressed.frames()), (plain.rate(), plain.frames()));
    assert!(plain.samples().iter().zip(compressed.samples()).all(|(a, b)| a.abs_diff(*b) <= 2));
    Ok(())
}

/// Bars that are queued one after another. A delay or padding left in would be near silence.
fn music_fills_its_length(corpus: &Path) -> Result<(), Failed> {
    const THREE_MILLISECONDS: usize = 48;
    let file = open(&corpus.join("games/junkbot/junkbot2_13g_asp.dcr"));
    for name in ["demo6_3", "demo6_5", "demo_5.2", "demo_5.7", "demo_6.1", "demo_6.2", "demo_6.4"] {
        let sound = named(&file, name)?;
        let (first, last) = (sound.samples().first_chunk(), sound.samples().last_chunk());
        let edges = [first, last].map(|edge: Option<&[i16; THREE_MILLISECONDS]>| {
            edge.map_or(0.0, |edge| loudness(edge))
        });
        assert!(edges.iter().all(|&edge| edge > 1300.0), "{name}: {edges:?}");
    }
    Ok(())
}

fn a_song_has_its_cue_points(corpus: &Path) -> Result<(), Failed> {
    let song = named(&open(&corpus.join("showme/lingo_wait_cuepoint.dir")), "Mary.aif")?;
    let cues = song.cue_points();
    let times: Vec<_> = cues.iter().map(|cue| song.rate().milliseconds_at(cue.frame)).collect();
    assert_eq!((times.len(), &times[..3]), (5, &[764, 3771, 7033][..]));
    assert_eq!(cues[0].name, "Mary had a little lamb");
    assert_eq!(cues[2].name, "And everywhere that Mary went");
    Ok(())
}
