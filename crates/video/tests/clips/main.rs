//! Small clips, against what ffmpeg decodes them to. `vectors/make.py` makes both.

use std::path::{Path, PathBuf};

use footlight_core::{Rgb, Time};
use footlight_video::{CuePoint, FrameReader, TrackKind, Video, VideoError};
use test_support::{Random, files_below};

const FRAME: Time = Time::from_millis(100);
const FRAMES: u64 = 5;

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/clips/vectors").join(name)
}

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap()
}

fn open(name: &str) -> Video {
    Video::open(bytes(name).into()).unwrap()
}

fn expected(name: &str) -> Vec<u8> {
    miniz_oxide::inflate::decompress_to_vec_zlib(&bytes(name)).unwrap()
}

fn levels(video: &Video, frames: impl IntoIterator<Item = u64>) -> Vec<u8> {
    let mut reader = FrameReader::default();
    let pixels = frames.into_iter().flat_map(|index| {
        let frame = video.frame_at(FRAME * index, |_| true).unwrap();
        reader.picture(video, &frame).unwrap().pixels().to_vec()
    });
    pixels.map(Rgb::from_pixel).flat_map(|it| [it.red, it.green, it.blue]).collect()
}

/// The mean and the greatest difference in a level.
fn difference(name: &str) -> (f64, u8) {
    let (ours, theirs) = (levels(&open(name), 0..FRAMES), expected(&format!("{name}.rgb")));
    assert_eq!(ours.len(), theirs.len(), "{name}");
    let differences = || ours.iter().zip(&theirs).map(|(ours, theirs)| ours.abs_diff(*theirs));
    (differences().map(f64::from).sum::<f64>() / ours.len() as f64, differences().max().unwrap())
}

#[test]
fn frames_equal_ffmpegs() {
    let names = "cinepak.mov cinepak.avi graphics.mov video.mov animation8.mov animation16.mov \
        animation24.mov animation32.mov microsoft8.avi microsoft16.avi rle4.avi rle8.avi raw.mov \
        raw8.mov raw.avi";
    let differences = names.split_whitespace().map(|name| (name, difference(name)));
    assert_eq!(differences.filter(|(_, (_, most))| *most > 0).collect::<Vec<_>>(), []);
}

/// Neither format says how its colours are to be rounded.
#[test]
fn jpeg_and_sorenson_colours_are_close_to_ffmpegs() {
    for name in ["jpeg.mov", "jpeg.avi", "sorenson.mov"] {
        let (mean, most) = difference(name);
        assert!(mean < 1.0 && most <= 4, "{name}: {mean} on average, {most} at most");
    }
}

#[test]
fn sorenson_planes_equal_ffmpegs() {
    let (video, mut reader) = (open("sorenson.mov"), FrameReader::default());
    let frames = (0..FRAMES).map(|index| video.frame_at(FRAME * index, |_| true).unwrap());
    let planes: Vec<u8> = frames.flat_map(|it| reader.planes(&video, &it).unwrap()).collect();
    assert!(planes == expected("sorenson.mov.yuv"));
}

#[test]
fn the_order_of_asking_changes_no_frame() {
    let order = [4, 1, 1, 2, 0, 3];
    for video in ["cinepak.mov", "sorenson.mov", "video.mov", "rle8.avi"].map(open) {
        let afresh: Vec<u8> = order.iter().flat_map(|&index| levels(&video, [index])).collect();
        assert!(levels(&video, order) == afresh);
    }
}

#[test]
fn sound_equals_ffmpegs() {
    for name in ["twos.mov", "ima4.mov", "u8.mov", "adpcm.avi"] {
        let video = open(name);
        let sound = video.sound(&video.tracks[1]).unwrap();
        let ours: Vec<u8> = sound.samples().iter().flat_map(|it| it.to_le_bytes()).collect();
        assert_eq!(sound.rate().hertz(), 11_025);
        assert!(ours == expected(&format!("{name}.pcm")), "{name}");
    }
}

#[test]
fn an_edit_starts_between_key_frames() {
    let edited = open("edited.mov");
    assert_eq!(edited.duration, FRAME * 3);
    assert!(levels(&edited, 0..3) == levels(&open("cinepak.mov"), 2..5));
}

#[test]
fn chapters_are_cue_points() {
    let cue = |name: &str, time| CuePoint { name: name.to_owned(), time };
    assert_eq!(open("chapters.mov").cue_points, [cue("one", Time::ZERO), cue("two", FRAME * 2)]);
}

#[test]
fn a_header_may_be_compressed() {
    let atom =
        |tag: &[u8], body: &[u8]| [&(body.len() as u32 + 8).to_be_bytes(), tag, body].concat();
    let file = bytes("video.mov");
    let (data, header) = file.split_at(file.windows(4).rposition(|it| it == b"moov").unwrap() - 4);
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(header, 6);
    let packed = [&(header.len() as u32).to_be_bytes()[..], &packed].concat();
    let header = atom(b"cmov", &[atom(b"dcom", b"zlib"), atom(b"cmvd", &packed)].concat());
    let video = Video::open([data, &atom(b"moov", &header)].concat().into()).unwrap();
    assert!(levels(&video, 0..FRAMES) == expected("video.mov.rgb"));
}

#[test]
fn another_codec_is_named_and_keeps_its_duration_and_sound() {
    let mut file = bytes("twos.mov");
    let tag = file.windows(4).rposition(|it| it == b"cvid").unwrap();
    file[tag..tag + 4].copy_from_slice(b"IV32");
    let video = Video::open(file.into()).unwrap();
    assert_eq!(video.tracks[0].obstacle(), Some(VideoError::OtherCodec("Indeo 3".to_owned())));
    assert_eq!(video.frame_at(Time::ZERO, |_| true), None);
    assert_eq!(video.tracks[0].stop, FRAME * FRAMES);
    assert_eq!(video.duration, open("twos.mov").duration);
    assert!(video.sound(&video.tracks[1]).is_ok());
}

#[test]
fn damage_gives_errors_and_no_panic() {
    let (mut random, mut errors) = (Random(1), 0);
    let is_clip = |path: &PathBuf| path.extension().is_some_and(|it| it == "mov" || it == "avi");
    for clip in files_below(&path("")).into_iter().filter(is_clip) {
        let whole = std::fs::read(clip).unwrap();
        for _ in 0..60 {
            let mut file = whole.clone();
            for _ in 0..8 {
                file[random.below(whole.len() as u64) as usize] = random.below(256) as u8;
            }
            errors += usize::from(play(file).is_err());
        }
    }
    assert!(errors > 0);
}

fn play(file: Vec<u8>) -> Result<(), VideoError> {
    let (video, mut reader) = (Video::open(file.into())?, FrameReader::default());
    for track in video.tracks.iter().filter(|track| track.kind == TrackKind::Sound) {
        video.sound(track)?.samples();
    }
    let mut frames = (0..FRAMES).filter_map(|index| video.frame_at(FRAME * index, |_| true));
    frames.try_for_each(|frame| reader.picture(&video, &frame).map(drop))
}
