//! A film with sound, by way of ffmpeg.
//!
//! The pictures are encoded as they come. The sound waits in a file, and joins them at the end.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use footlight_runtime::{AudioFrame, Picture};
use tempfile::TempDir;

use super::FRAMES_A_SECOND;
use crate::wave::WaveWriter;

const PICTURES: &str = "pictures";
const SOUND: &str = "sound.wav";
const FILM: &str = "film";
const COMPLAINTS: &str = "complaints";

/// ffmpeg's options for one format.
pub struct Codecs {
    format: &'static str,
    video: &'static str,
    audio: &'static str,
}

impl Codecs {
    pub const MP4: Self = Self {
        format: "mp4",
        video: "-c:v libx264 -preset veryfast -crf 18",
        audio: "-c:a aac -b:a 192k -movflags +faststart",
    };
    pub const WEBM: Self = Self {
        format: "webm",
        video: "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -b:v 0 -crf 24",
        audio: "-c:a libopus -b:a 128k",
    };
}

pub struct Ffmpeg {
    /// The size to stretch the pictures to.
    pub display_size: Option<[u32; 2]>,
    path: PathBuf,
    codecs: Codecs,
    /// ffmpeg works in here, beside the film, and so is given no name that the user chose.
    folder: TempDir,
    sound: WaveWriter,
    encoder: Option<Child>,
}

impl Ffmpeg {
    pub fn new(path: &Path, codecs: Codecs) -> io::Result<Self> {
        let beside = path.parent().filter(|parent| parent.is_dir()).unwrap_or(Path::new("."));
        let folder = tempfile::Builder::new().prefix(".footlight-").tempdir_in(beside)?;
        wait(&folder, start(&folder, "-version")?)?;
        let sound = WaveWriter::create(&folder.path().join(SOUND))?;
        Ok(Self { display_size: None, path: path.to_owned(), codecs, folder, sound, encoder: None })
    }

    pub fn write_audio(&mut self, frames: &[AudioFrame]) -> io::Result<()> {
        self.sound.write(frames)
    }

    pub fn write_picture(&mut self, picture: &Picture) -> io::Result<()> {
        let mut encoder = match self.encoder.take() {
            Some(encoder) => encoder,
            None => self.start_encoder(picture.width(), picture.height())?,
        };
        let bytes: Vec<_> = picture.pixels().iter().map(|pixel| pixel.to_le_bytes()).collect();
        if let Some(Err(error)) =
            encoder.stdin.as_mut().map(|it| it.write_all(bytes.as_flattened()))
        {
            return wait(&self.folder, encoder).and(Err(error));
        }
        self.encoder = Some(encoder);
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        let Self { path, codecs: Codecs { format, audio, .. }, folder, sound, encoder, .. } = self;
        encoder.map_or(Ok(()), |encoder| wait(&folder, encoder))?;
        sound.finish()?;
        let join = format!("-i {PICTURES} -i {SOUND} -c:v copy {audio} -f {format} {FILM}");
        wait(&folder, start(&folder, &join)?)?;
        fs::rename(folder.path().join(FILM), path)
    }

    /// These codecs need sides of even length.
    fn start_encoder(&self, width: u32, height: u32) -> io::Result<Child> {
        let [wide, high] = self.display_size.unwrap_or([width, height]);
        let Codecs { format, video, .. } = self.codecs;
        let input =
            format!("-f rawvideo -pix_fmt bgr0 -s {width}x{height} -r {FRAMES_A_SECOND} -i -");
        let filters = format!("scale={wide}:{high}:flags=neighbor,pad=ceil(iw/2)*2:ceil(ih/2)*2");
        start(
            &self.folder,
            &format!("{input} -vf {filters} -pix_fmt yuv420p {video} -f {format} {PICTURES}"),
        )
    }
}

fn start(folder: &TempDir, options: &str) -> io::Result<Child> {
    let mut command = Command::new("ffmpeg");
    command.args(["-loglevel", "error"]).args(options.split(' ')).current_dir(folder);
    let complaints = File::create(folder.path().join(COMPLAINTS))?;
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(complaints);
    command.spawn().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("ffmpeg is not installed (a .gif needs none)"),
        _ => io::Error::other(format!("ffmpeg cannot be started: {error}")),
    })
}

fn wait(folder: &TempDir, mut child: Child) -> io::Result<()> {
    if child.wait()?.success() {
        return Ok(());
    }
    let complaints = fs::read_to_string(folder.path().join(COMPLAINTS)).unwrap_or_default();
    Err(io::Error::other(format!(
        "ffmpeg failed: {}",
        complaints.lines().next().unwrap_or_default()
    )))
}
