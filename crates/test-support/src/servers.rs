//! An X server and an audio server of a test's own, which keep everything in its folder.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(50);
const AUDIO_SOCKET: &str = "audio-socket";

/// Looks until there is something to see.
pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(found) = look() {
            return Some(found);
        }
        std::thread::sleep(POLL);
    }
    None
}

/// Debian keeps these programs in a folder that is not always on the path.
pub fn program(name: &str) -> PathBuf {
    Some(Path::new("/usr/games").join(name)).filter(|it| it.is_file()).unwrap_or(name.into())
}

/// Is killed when dropped, so that a failed test leaves nothing running.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Xvfb, with its screen in the file `Xvfb_screen0`.
pub struct XServer {
    pub display: String,
    screen_file: PathBuf,
    _process: Process,
}

impl XServer {
    pub fn start(folder: &Path) -> Self {
        let mut server = Command::new("Xvfb");
        let options = "-displayfd 1 -nolisten tcp -noreset -nocursor -screen 0 800x600x24 -fbdir";
        server.args(options.split(' ')).arg(folder).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = Process(server.spawn().expect("Xvfb"));
        let number = BufReader::new(process.0.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb did not start").unwrap());
        Self { display, screen_file: folder.join("Xvfb_screen0"), _process: process }
    }

    /// Gives what the commands print.
    pub fn xdotool(&self, commands: &str) -> String {
        let mut xdotool = Command::new("xdotool");
        let output =
            xdotool.args(commands.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        assert!(output.status.success(), "xdotool {commands}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The width, the height and opaque pixels.
    pub fn screen(&self) -> (u32, u32, Vec<u32>) {
        // The file has a header of big-endian words, and the pixels last.
        const WIDTH_WORD: usize = 4;
        const HEIGHT_WORD: usize = 5;
        const OPAQUE: u32 = 0xFF00_0000;
        let file = std::fs::read(&self.screen_file).unwrap();
        let header = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]);
        let (width, height) = (header(WIDTH_WORD), header(HEIGHT_WORD));
        let words = file.as_rchunks().1;
        let words = &words[words.len() - (width * height) as usize..];
        (width, height, words.iter().map(|&word| u32::from_ne_bytes(word) | OPAQUE).collect())
    }
}

/// Keeps a command from the developer's desktop. It can reach only the [`AudioServer`] of `folder`,
/// if there is one.
pub fn isolate(command: &mut Command, folder: &Path) {
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "FOOTLIGHT_HTDOCS"] {
        command.env_remove(variable);
    }
    for variable in
        ["HOME", "FOOTLIGHT_DATA", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "PULSE_RUNTIME_PATH"]
    {
        command.env(variable, folder);
    }
    for variable in ["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"] {
        command.env(variable, format!("unix:path={}", folder.join("no-bus").display()));
    }
    command.env("FOOTLIGHT_DATA", folder.join("data"));
    command.env("PULSE_SERVER", format!("unix:{}", folder.join(AUDIO_SOCKET).display()));
    command.env_remove("PULSE_COOKIE").current_dir(folder).stdin(Stdio::null());
}

/// PulseAudio with a null sink, whose monitor is being recorded.
pub struct AudioServer {
    recording: PathBuf,
    _recorder: Process,
    process: Process,
}

impl AudioServer {
    pub fn start(folder: &Path) -> Self {
        let command = |program, options: &str| {
            let mut command = Command::new(program);
            isolate(command.args(options.split(' ')).stderr(Stdio::null()), folder);
            command
        };
        let options = "-n --daemonize=no --use-pid-file=no --exit-idle-time=-1 --disable-shm \
                       --realtime=no --high-priority=no";
        let mut server = command("pulseaudio", options);
        // A rewind would reach the recording as a click that no loudspeaker makes.
        server.arg("--load=module-null-sink sink_name=null rate=44100 format=s16le norewinds=1");
        let socket = folder.join(AUDIO_SOCKET);
        let protocol = "module-native-protocol-unix auth-anonymous=1";
        server.arg(format!("--load={protocol} socket={}", socket.display()));
        let process = Process(server.spawn().expect("pulseaudio"));
        let answers = || command("pactl", "info").output().expect("pactl").status.success();
        eventually(|| answers().then_some(())).expect("PulseAudio did not start");
        let recording = folder.join("recording");
        let options = "-d null.monitor --format=s16le --rate=44100 --channels=1 --latency-msec=100";
        let recorder = command("parec", options).stdout(File::create(&recording).unwrap()).spawn();
        let server = Self { recording, _recorder: Process(recorder.expect("parec")), process };
        eventually(|| server.heard().first().copied()).expect("the recording did not start");
        server
    }

    /// Everything so far, in mono, at 44,100 Hz.
    pub fn heard(&self) -> Vec<i16> {
        let bytes = std::fs::read(&self.recording).unwrap();
        bytes.as_chunks().0.iter().map(|&sample| i16::from_le_bytes(sample)).collect()
    }

    /// The server keeps its socket open, and answers no more.
    pub fn hang(&self) {
        let stop = format!("kill -STOP {}", self.process.0.id());
        assert!(Command::new("sh").args(["-c", &stop]).status().unwrap().success());
    }
}
