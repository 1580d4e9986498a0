//! The process that runs one title for `scan`, and prints its [`Finding`].

use std::ffi::OsString;
use std::io;
use std::ops::ControlFlow::Continue;
use std::path::PathBuf;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use clap::Args;
use footlight_runtime::{Headless, Picture, Plan, Session, Settings, Time, Title};

use super::finding::Finding;
use crate::arguments::TitleOptions;
use crate::console;
use crate::failure::Failure;
use crate::launch::Launch;
use crate::monkey::Monkey;

const THUMBNAIL_SIZE: [u32; 2] = [200, 150];

#[derive(Args, Clone)]
pub struct Job {
    pub path: PathBuf,
    #[command(flatten)]
    pub title: TitleOptions,
    #[arg(long)]
    pub seed: u32,
    /// How long to play.
    #[arg(long)]
    pub flicks: u64,
    /// In MiB.
    #[arg(long)]
    pub memory: u32,
    #[arg(long)]
    pub monkey: bool,
    #[arg(long)]
    pub thumbnail: bool,
    #[arg(long)]
    pub recordings: Option<PathBuf>,
}

impl Job {
    /// The command line that is read back as this job.
    pub(super) fn arguments(&self) -> Vec<OsString> {
        let text = |value: &dyn ToString| Some(OsString::from(value.to_string()));
        let options = [
            ("--seed=", text(&self.seed)),
            ("--flicks=", text(&self.flicks)),
            ("--memory=", text(&self.memory)),
            ("--start=", self.title.start.clone().map(Into::into)),
            ("--url=", self.title.url.clone().map(Into::into)),
            ("--recordings=", self.recordings.clone().map(Into::into)),
            ("--monkey", self.monkey.then(OsString::new)),
            ("--thumbnail", self.thumbnail.then(OsString::new)),
            ("--no-settings", self.title.no_settings.then(OsString::new)),
        ];
        let discs = self.title.discs.iter().map(|disc| ("--disc=", Some(disc.into())));
        let options = options.into_iter().chain(discs);
        let options =
            options.filter_map(|(name, value)| Some(OsString::from_iter([name.into(), value?])));
        let path = ["--".into(), self.path.clone().into()];
        ["scan-worker".into()].into_iter().chain(options).chain(path).collect()
    }
}

pub fn work(job: Job) -> Result<(), Failure> {
    std::thread::spawn(|| {
        // However the reading ends, the scan is gone.
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        std::process::exit(1);
    });
    #[cfg(target_os = "linux")]
    limit_memory(job.memory).map_err(|error| Failure::cannot("limit", "memory".as_ref(), error))?;
    let finding = run(&job).unwrap_or_else(|failure| {
        let opened = Title::at(&job.path, &job.title.title_settings().choice());
        let candidates = opened.err().map(|error| error.candidates).unwrap_or_default();
        Finding { candidates, ..Finding::unreadable(failure.to_string()) }
    });
    let printed =
        serde_json::to_string(&finding).map_err(Into::into).and_then(|it| console::print(&it));
    printed.map_err(Failure::cannot_print)
}

/// Running out of it aborts the process, which is to leave no core file.
#[cfg(target_os = "linux")]
fn limit_memory(mebibytes: u32) -> io::Result<()> {
    use rlimit::Resource;
    let bytes = Resource::DATA.get_soft()?.min(u64::from(mebibytes) << 20);
    Resource::DATA.set(bytes, bytes)?;
    Resource::CORE.set(0, 0)
}

fn run(job: &Job) -> Result<Finding, Failure> {
    let mut launch = Launch::find(&job.path, &job.title, Settings::default())?;
    launch.settings.seed = job.seed;
    let mut session = Session::new(launch.start()?, None);
    let mut plan = Plan::default();
    (plan.duration, plan.keep_going) = (Some(Time::from_flicks(job.flicks)), true);
    let play = |session: &mut Session| Headless::new(session, &plan, &mut |_| Continue(())).run();
    let mut recording = None;
    if job.monkey {
        let monkey = Monkey::release(&mut session, &launch, job.seed, job.recordings.as_deref())?;
        recording = monkey.watch(&mut session, play);
    } else {
        play(&mut session);
    }
    let report = serde_json::to_value(session.report()).and_then(serde_json::from_value);
    let mut finding: Finding =
        report.map_err(|error| Failure::cannot("report", &job.path, error))?;
    finding.recording = recording.map(|path| path.display().to_string());
    if job.thumbnail {
        let png = media::picture::encode_png(&shrunk(session.engine().desktop().picture));
        finding.thumbnail = png.ok().map(|png| BASE64_STANDARD.encode(png));
    }
    Ok(finding)
}

/// Each pixel is the mean of a square of the picture.
fn shrunk(picture: &Picture) -> Picture {
    let size = [picture.width(), picture.height()];
    let side = size[0].div_ceil(THUMBNAIL_SIZE[0]).max(size[1].div_ceil(THUMBNAIL_SIZE[1])).max(1);
    let [width, height] = size.map(|length| length.div_ceil(side));
    let mean = |index: u32| {
        let (left, top) = (index % width * side, index / width * side);
        let square =
            (0..side * side).filter_map(|at| picture.pixel(left + at % side, top + at / side));
        let (sums, count) = square.fold(([0; 4], 0), |(sums, count), pixel| {
            (std::array::from_fn(|at| sums[at] + u32::from(pixel.to_be_bytes()[at])), count + 1)
        });
        u32::from_be_bytes(sums.map(|sum: u32| (sum / count) as u8))
    };
    Picture::from_pixels(width, height, (0..width * height).map(mean).collect()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thumbnail_keeps_the_shape_and_blends_the_pixels() {
        let stripes = [0xFF00_0000, 0xFF20_4060].into_iter().cycle().take(400 * 3).collect();
        let thumbnail = shrunk(&Picture::from_pixels(400, 3, stripes).unwrap());
        assert_eq!(thumbnail, Picture::filled(200, 2, 0xFF10_2030));
    }
}
