//! QuickTime's controller: a bar below the video, with buttons and a slider.

use director_formats::cast::DigitalVideo;
use director_stage::{BitmapContent, Content, Image, Layer, SharedPalette};
use footlight_core::{Picture, Point, Rect, Rgb, Time};

use super::{MouseLevel, Playback, member, update};
use crate::Vm;
use crate::movie::Movie;

/// Also the width of a button.
const HEIGHT: i32 = 16;
const THUMB_WIDTH: i32 = 8;
const WIDEST: i32 = 4096;
/// Sets a bar's layer apart from any sprite's.
const KEY: u64 = 1 << 63;
/// For a video that has no frames to step by.
const USUAL_STEP: Time = Time::from_ticks(4);

const FACE: Rgb = Rgb::new(0xCC, 0xCC, 0xCC);
const GROOVE: Rgb = Rgb::new(0x88, 0x88, 0x88);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Sound,
    Play,
    Slider,
    StepBack,
    StepOn,
}

/// All that decides how it looks.
#[derive(Clone, Copy, Hash)]
struct Bar {
    width: i32,
    is_playing: bool,
    is_muted: bool,
    /// The left edge of the slider's thumb.
    thumb: i32,
}

impl Bar {
    fn of(playback: &Playback, width: i32, now: Time) -> Self {
        let (position, duration) = (playback.motion.position(now), playback.duration());
        let along = u128::from(position.flicks()) * Self::travel(width) as u128;
        let thumb = 2 * HEIGHT + (along / u128::from(duration.flicks().max(1))) as i32;
        let is_playing = playback.rate != 0.0 && !playback.motion.has_ended(now);
        Self { width, is_playing, is_muted: playback.volume <= 0, thumb }
    }

    fn travel(width: i32) -> i32 {
        (width - 4 * HEIGHT - THUMB_WIDTH).max(1)
    }

    /// With the distance from the part's left edge.
    fn part_at(width: i32, x: i32) -> (Part, i32) {
        match x {
            ..HEIGHT => (Part::Sound, x),
            _ if x < 2 * HEIGHT => (Part::Play, x - HEIGHT),
            _ if x >= width - HEIGHT => (Part::StepOn, x + HEIGHT - width),
            _ if x >= width - 2 * HEIGHT => (Part::StepBack, x + 2 * HEIGHT - width),
            _ => (Part::Slider, x - 2 * HEIGHT),
        }
    }

    fn color_at(self, at: Point) -> Rgb {
        let (part, x) = Self::part_at(self.width, at.x);
        let off_middle = (2 * at.y + 1 - HEIGHT).abs() / 2;
        let triangle = |base: i32| base >= 0 && base + off_middle < 5;
        let upright = |left: i32| (left..left + 2).contains(&x) && off_middle < 5;
        let is_sign = match part {
            Part::Sound => triangle(8 - x) || x == 11 && off_middle < 3 && !self.is_muted,
            Part::Play if self.is_playing => upright(5) || upright(9),
            Part::Play => triangle(x - 6),
            Part::StepBack => triangle(8 - x) || upright(10),
            Part::StepOn => triangle(x - 8) || upright(5),
            Part::Slider => (0..THUMB_WIDTH).contains(&(at.x - self.thumb)) && off_middle < 6,
        };
        let is_edge = x == 0 || at.x == self.width - 1 || at.y == 0 || at.y == HEIGHT - 1;
        match part {
            _ if is_sign || is_edge => Rgb::BLACK,
            Part::Slider if off_middle < 2 => GROOVE,
            _ => FACE,
        }
    }

    fn picture(self) -> Picture {
        let mut picture = Picture::filled(self.width as u32, HEIGHT as u32, 0);
        for (pixel, at) in picture.pixels_mut().iter_mut().zip(0..) {
            *pixel = self.color_at(Point::new(at % self.width, at / self.width)).to_pixel();
        }
        picture
    }
}

/// Only a QuickTime video that is direct to the stage has one.
fn rect_below(sprite: Rect, settings: &DigitalVideo) -> Option<Rect> {
    let is_shown = settings.controller && settings.direct_to_stage && !settings.video_for_windows;
    let corner = Point::new(sprite.left, sprite.bottom);
    is_shown.then(|| Rect::sized(corner, sprite.width().clamp(1, WIDEST), HEIGHT))
}

pub(super) fn layer(
    video: &Layer,
    settings: &DigitalVideo,
    playback: &Playback,
    palette: SharedPalette,
    now: Time,
) -> Option<Layer> {
    let rect = rect_below(video.rect, settings)?;
    let bar = Bar::of(playback, rect.width(), now);
    let image = Image::drawn(bar.width as u32, HEIGHT as u32, bar, move || bar.picture());
    Some(Layer::new(KEY | video.key, Content::Bitmap(BitmapContent::new(image, palette)), rect))
}

fn rect_of(movie: &Movie, number: u16) -> Option<Rect> {
    let playback = movie.videos.sprites.get(&number)?;
    let channel = movie.channels.get(number);
    let listens = playback.framing.mouse_level != MouseLevel::None;
    let settings = &member(&movie.casts, playback.member)?.settings;
    rect_below(movie.sprite_rect(number), settings)
        .filter(|_| listens && channel.has_picture() && !channel.hidden)
}

/// Tells whether a controller has taken the press, which scripts then do not hear of.
pub fn press(vm: &mut Vm, at: Point) -> bool {
    let (now, movie) = (vm.world.clock, &mut vm.host.movie);
    let under =
        |&number: &u16| Some((number, rect_of(movie, number).filter(|it| it.contains(at))?));
    let Some((number, rect)) = movie.videos.sprites.keys().rev().find_map(under) else {
        return false;
    };
    let Some(playback) = movie.videos.sprites.get_mut(&number) else { return false };
    let (part, position) =
        (Bar::part_at(rect.width(), at.x - rect.left).0, playback.motion.position(now));
    match part {
        Part::Sound => playback.volume = -playback.volume,
        Part::Play if Bar::of(playback, rect.width(), now).is_playing => playback.rate = 0.0,
        Part::Play => {
            playback.rate = 1.0;
            playback.destination = (position >= playback.motion.end).then_some(Time::ZERO);
        }
        Part::Slider => playback.rate = 0.0,
        Part::StepBack | Part::StepOn => {
            let step = playback.frame_duration().unwrap_or(USUAL_STEP);
            let to = if part == Part::StepOn { position + step } else { position - step };
            (playback.rate, playback.destination) = (0.0, Some(to));
        }
    }
    movie.videos.held_controller = Some((number, part == Part::Slider));
    update(vm);
    drag(vm, at);
    true
}

pub fn drag(vm: &mut Vm, at: Point) {
    let movie = &mut vm.host.movie;
    if let Some((number, true)) = movie.videos.held_controller
        && let Some(rect) = rect_of(movie, number)
        && let Some(playback) = movie.videos.sprites.get_mut(&number)
    {
        let travel = Bar::travel(rect.width());
        let along = ((at - rect.top_left()).x.saturating_sub(2 * HEIGHT + THUMB_WIDTH / 2))
            .clamp(0, travel);
        let flicks = playback.duration().flicks() / travel as u64 * along as u64;
        playback.destination =
            Some(if along == travel { playback.duration() } else { Time::from_flicks(flicks) });
        update(vm);
    }
}

/// Tells whether a controller had the press.
pub fn release(vm: &mut Vm, at: Point) -> bool {
    drag(vm, at);
    vm.host.movie.videos.held_controller.take().is_some()
}
