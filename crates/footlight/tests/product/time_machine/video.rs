//! `--video`.

use std::process::Command;

use test_support::Trial;

use crate::scratch::{MOVIE, Scratch, trials};
use crate::window::needing;

const CLICKED: &str = "-- \"ready\"\n-- point(30, 40)\n";

pub fn tests() -> Vec<Trial> {
    let mut tests = trials![a_gif_needs_no_other_program, what_cannot_be_written_is_said_at_once,];
    tests.extend(needing(&["ffmpeg"], trials![mp4_and_webm_have_picture_and_sound,]));
    tests
}

fn a_gif_needs_no_other_program(scratch: &Scratch) {
    scratch.write("input", "1s click 30 40");
    let mut command =
        scratch.command(&["run", MOVIE, "--input=input", "--seconds=3", "--video=a.GIF"]);
    assert!(command.env("PATH", "").output().unwrap().status.success());
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(std::io::Cursor::new(scratch.read("a.GIF"))).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (320, 240));
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    let pixel = |frame: &gif::Frame, x: u16, y: u16| {
        let at =
            usize::from(y - frame.top) * usize::from(frame.width) + usize::from(x - frame.left);
        frame.buffer.as_chunks::<4>().0[at]
    };
    let [before, after] = &frames[..] else { panic!("there are {} frames", frames.len()) };
    let (red, white) = ([255, 0, 0, 255], [255; 4]);
    assert_eq!([pixel(before, 50, 50), pixel(before, 230, 50)], [red, white]);
    assert_eq!([pixel(after, 50, 50), pixel(after, 230, 50)], [white, red]);
    assert!((100..=110).contains(&before.delay) && before.delay + after.delay == 300);
}

fn what_cannot_be_written_is_said_at_once(scratch: &Scratch) {
    scratch.footlight(&["run", MOVIE, "--video=a.avi"]).gave(2, "").said(".gif, .mp4 or .webm");
    let without = scratch.command(&["run", MOVIE, "--video=a.mp4"]).env("PATH", "").output();
    crate::scratch::Ended::from(without.unwrap())
        .gave(2, "")
        .said("a.mp4: ffmpeg is not installed");
}

fn mp4_and_webm_have_picture_and_sound(scratch: &Scratch) {
    const FRAME_BYTES: usize = 320 * 240 * 3;
    scratch.write("input", "500ms click 30 40");
    for name in ["-a film.mp4", "film.webm"] {
        let (video, beep) = (format!("--video={name}"), "--eval=beep");
        let wait = "--eval=repeat while the timer < 90\nend repeat";
        let options = ["run", MOVIE, "--input=input", "--seconds=1", &video, beep, wait];
        scratch.footlight(&options).gave(0, CLICKED);
        let decoded = |format: &str| {
            let mut ffmpeg = Command::new("ffmpeg");
            ffmpeg.arg("-i").arg(scratch.path(name)).args(format.split(' ')).arg("-");
            ffmpeg.output().unwrap().stdout
        };
        let pictures = decoded("-f rawvideo -pix_fmt rgb24");
        assert_eq!(pictures.len(), 45 * FRAME_BYTES, "{name}");
        let is_red = |frame: usize, x: usize| {
            let pixel = &pictures[frame * FRAME_BYTES + (50 * 320 + x) * 3..];
            pixel[0] > 200 && pixel[1] < 50
        };
        let seen = [is_red(10, 50), is_red(10, 230), is_red(20, 50), is_red(20, 230)];
        assert_eq!(seen, [true, false, false, true], "{name}");
        let sound = decoded("-f s8 -ac 1 -ar 8000");
        let beep_begins = sound.iter().position(|sample| sample.cast_signed().abs() > 8).unwrap();
        assert!((8000..8400).contains(&beep_begins), "{name}: {beep_begins}");
    }
}
