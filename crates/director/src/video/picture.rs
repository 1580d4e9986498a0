//! Videos as layers of the stage.

use std::rc::Rc;

use director_formats::Sprite;
use director_formats::bitmap::Bitmap;
use director_formats::palette::Palette;
use director_stage::{BitmapContent, Content, Image, Layer, Scene, SharedPalette};
use footlight_core::{Picture, Point, Rect, Rgb, Time};

use super::{Playback, VideoMember, controller, member};
use crate::Vm;
use crate::movie::Movie;

const LARGEST_SCALE: f64 = 6400.0;
const TRANSPARENT: u32 = 0;

/// Fills in the video sprites of a scene that is about to be drawn.
pub fn show(vm: &mut Vm, scene: &mut Scene) {
    let movie = &mut vm.host.movie;
    movie.videos.scene = (!movie.videos.sprites.is_empty()).then(|| scene.clone());
    fill_in(movie, scene, vm.world.clock);
}

/// Shows where the videos have got to, and nothing else that has changed since the last draw.
pub fn redraw(vm: &mut Vm) {
    let (movie, is_locked) = (&mut vm.host.movie, vm.host.options.update_lock != 0);
    let Some(mut scene) = movie.videos.scene.clone().filter(|_| !is_locked) else { return };
    scene.shown_palette = Some(movie.stage.shown_palette().clone());
    fill_in(movie, &mut scene, vm.world.clock);
    movie.stage.present(scene);
}

pub fn fill_in(movie: &Movie, scene: &mut Scene, now: Time) {
    for (&number, playback) in &movie.videos.sprites {
        let place =
            scene.layers.iter().position(|layer| layer.key == movie.videos.layer_key(number));
        let Some((place, member)) = place.zip(member(&movie.casts, playback.member)) else {
            continue;
        };
        let palette = scene.palette.clone();
        let bar = controller::layer(&scene.layers[place], &member.settings, playback, palette, now);
        scene.layers.extend(bar);
        let Some(image) = frame(playback, now).filter(|_| member.settings.video) else { continue };
        let layer = &mut scene.layers[place];
        let (image, use_alpha) = match Window::of(movie, member, playback, layer.rect) {
            Some(window) => (window.onto(image), true),
            None => (image, false),
        };
        let content = BitmapContent::new(image, scene.palette.clone());
        layer.content = Content::Bitmap(BitmapContent { use_alpha, ..content });
        if playback.framing.rotation != 0.0 {
            let sprite = movie.channels.get(number).sprite;
            let rotation =
                sprite.rotation.saturating_add((playback.framing.rotation * 100.0) as i32);
            layer.quad = movie.casts.turned_quad(&Sprite { rotation, ..sprite }, layer.rect);
        }
        if member.settings.direct_to_stage {
            let Layer { key, content, rect, quad, .. } = scene.layers.remove(place);
            scene.layers.push(Layer { quad, ..Layer::new(key, content, rect) });
        }
    }
}

fn frame(playback: &Playback, now: Time) -> Option<Rc<Image>> {
    let (footage, reader) = (playback.footage.clone()?, playback.reader.clone());
    let frame = footage
        .video
        .frame_at(playback.motion.position(now), |it| playback.is_track_enabled(it))?;
    let ((width, height), key) = (footage.video.size(), (footage.path.clone(), frame.clone()));
    Some(Image::lazy(width, height, key, move || {
        let picture = reader.borrow_mut().picture(&footage.video, &frame);
        Ok(Bitmap::from_picture(&picture.map_err(|error| format!("{}: {error}", footage.path))?))
    }))
}

/// How a video that is cropped or masked shows through its sprite's rectangle.
#[derive(Clone, Hash)]
struct Window {
    size: (u32, u32),
    /// Where the whole frame would lie.
    frame: Rect,
    mask: Option<Mask>,
}

/// The video shows through its dark pixels. Its registration point is the sprite's corner.
#[derive(Clone, Hash)]
struct Mask {
    image: Rc<Image>,
    palette: SharedPalette,
    registration: Point,
    is_inverted: bool,
}

impl Window {
    fn of(movie: &Movie, member: &VideoMember, playback: &Playback, rect: Rect) -> Option<Self> {
        let (settings, framing) = (&member.settings, &playback.framing);
        let mask = framing.mask.and_then(|id| {
            let bitmap = movie.casts.member(id)?.media.as_bitmap()?;
            let (image, palette) = (bitmap.image.clone(), movie.palette_of(id, bitmap));
            let is_inverted = framing.inverts_mask;
            Some(Mask { image, palette, registration: bitmap.registration, is_inverted })
        });
        let whole = Rect::new(0, 0, rect.width().max(0), rect.height().max(0));
        let mut frame = whole;
        if settings.crop {
            let scaled = |side: i32, percent: f64| {
                (f64::from(side) * percent.clamp(0.0, LARGEST_SCALE) / 100.0) as i32
            };
            let width = scaled(settings.rect.width(), framing.scale[0]);
            let height = scaled(settings.rect.height(), framing.scale[1]);
            let centred = Point::new((whole.right - width) / 2, (whole.bottom - height) / 2);
            let corner = if settings.center { centred } else { Point::default() };
            frame = Rect::sized(corner + framing.translation, width, height);
        }
        let size = (whole.right as u32, whole.bottom as u32);
        (frame != whole || mask.is_some()).then_some(Self { size, frame, mask })
    }

    fn onto(self, image: Rc<Image>) -> Rc<Image> {
        let ((width, height), key) = (self.size, (image.key(), self.clone()));
        Image::lazy(width, height, key, move || {
            let source = image.bitmap()?.to_picture(&Palette::new([]));
            let mask = self.mask.as_ref().map(|mask| {
                mask.image.bitmap().map(|bitmap| (mask, bitmap.to_picture(&mask.palette)))
            });
            let (mask, mut picture) =
                (mask.transpose()?, Picture::filled(width, height, TRANSPARENT));
            let points =
                (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| Point::new(x, y)));
            for (pixel, point) in picture.pixels_mut().iter_mut().zip(points) {
                if mask.as_ref().is_none_or(|(mask, pixels)| mask.shows(pixels, point)) {
                    *pixel = self.sample(&source, point).unwrap_or(TRANSPARENT);
                }
            }
            Ok(Bitmap::from_picture(&picture))
        })
    }

    fn sample(&self, source: &Picture, point: Point) -> Option<u32> {
        let within = self.frame.contains(point).then(|| point - self.frame.top_left())?;
        let scaled = |at: i32, from: i32, to: u32| (at as u64 * u64::from(to) / from as u64) as u32;
        let x = scaled(within.x, self.frame.width(), source.width());
        source.pixel(x, scaled(within.y, self.frame.height(), source.height()))
    }
}

impl Mask {
    fn shows(&self, pixels: &Picture, point: Point) -> bool {
        let Point { x, y } = point + self.registration;
        let pixel = pixels.pixel(x as u32, y as u32);
        pixel.is_some_and(|pixel| Rgb::from_pixel(pixel) != Rgb::WHITE) != self.is_inverted
    }
}
