//! From the channels to the layers that the stage draws.

use director_formats::text::TextKind;
use director_formats::tiles::FIRST_TILE;
use director_formats::{Ink, MemberId, Shape, ShapeKind, Sprite, SpriteKind};
use director_stage::text::Appearance;
use director_stage::{
    BitmapContent, Content, Layer, Mask, Quad, Scene, SharedPalette, Tile, is_tiled,
};
use footlight_core::{Diagnostics, Point, Rect, Time};

use super::gifs;
use super::nested::{DEEPEST_NESTING, Fit, MOST_LAYERS, inner_key};
use crate::cast::{Bitmap, FilmLoop, Media};
use crate::input::focused_channel;
use crate::movie::Movie;
use crate::windows::WindowId;
use crate::{Director, Vm};

/// Puts the sprites on the stage, and tells whether that changed it.
pub fn draw(vm: &mut Vm) -> bool {
    draw_under(vm, Vec::new())
}

/// The same, with more layers in front of the sprites.
pub(super) fn draw_under(vm: &mut Vm, in_front: Vec<Layer>) -> bool {
    if vm.host.options.update_lock != 0 {
        return false;
    }
    let mut scene = scene(vm);
    scene.layers.extend(in_front);
    vm.host.movie.stage.present(scene)
}

/// What a draw is about to show.
pub fn scene(vm: &mut Vm) -> Scene {
    gifs::follow(vm);
    let (host, world) = (&vm.host, &mut vm.world);
    let (movie, window) = (&host.movie, host.windows.current());
    let (now, diagnostics) = (world.clock, &mut world.diagnostics);
    let layers = Layers { host, window, movie, now, diagnostics, layers: Vec::new() }.of_channels();
    let mut scene = Scene::new(movie.stage_color, movie.palette(), layers);
    scene.shown_palette = movie.effects.shown.clone().map(SharedPalette::new);
    scene.remap_palettes = movie.remap_palettes;
    vm.host.movie.channels.refresh_rects();
    crate::video::show(vm, &mut scene);
    scene
}

fn appearance(host: &Director, movie: &Movie, number: u16, focus: Option<u16>) -> Appearance {
    Appearance {
        hilite: false,
        pressed: movie.pointer.is_pressing(number),
        check_mark: host.options.check_mark(),
        selection: (focus == Some(number)).then(|| movie.editing.selection()),
    }
}

struct Layers<'a> {
    host: &'a Director,
    window: WindowId,
    movie: &'a Movie,
    now: Time,
    diagnostics: &'a mut Diagnostics,
    layers: Vec<Layer>,
}

impl Layers<'_> {
    fn of_channels(mut self) -> Vec<Layer> {
        let (movie, focus) = (self.movie, focused_channel(self.movie));
        for number in movie.channels.in_drawing_order() {
            let channel = movie.channels.get(number);
            let layer = movie.layer_with(number, &appearance(self.host, movie, number, focus));
            self.add(layer, &channel.sprite, channel.age, 0);
        }
        gifs::fill_in(movie, &self.host.title, &mut self.layers);
        self.layers
    }

    fn add(&mut self, layer: Layer, sprite: &Sprite, age: u32, depth: u32) {
        let casts = &self.movie.casts;
        let is_new = age == 0;
        match casts.media_of(sprite) {
            Some(Media::FilmLoop(film_loop)) => {
                return self.add_loop(&layer, film_loop, sprite, age, depth);
            }
            Some(Media::Movie(movie)) if depth == 0 => {
                let fit = Fit::new(movie.rect, layer.rect, movie.crop, movie.center);
                return self.add_movie(&layer, fit);
            }
            Some(Media::Movie(_)) if is_new => {
                self.diagnostics.unsupported("linked movie in a film loop");
            }
            Some(Media::Flash(flash))
                if is_new
                    && depth > 0
                    && flash.reel.as_ref().is_some_and(|reel| !reel.movie.is_still) =>
            {
                self.diagnostics.unsupported("playing a Flash movie in a film loop");
            }
            Some(Media::Damaged(cause)) => self.diagnostics.warn(cause.clone()),
            Some(Media::Unplayable(kind)) if is_new => {
                self.diagnostics.unsupported(&format!("{kind} member"));
            }
            Some(Media::Shape(shape))
                if is_new && is_tiled(shape) && matches!(layer.content, Content::Shape(_)) =>
            {
                self.diagnostics.unsupported("built-in tile pattern");
            }
            Some(Media::Text(text))
                if is_new && text.layout(&casts.resources.fonts).missing_character().is_some() =>
            {
                self.diagnostics.unsupported("character that the bundled fonts lack");
            }
            _ => {}
        }
        self.layers.push(layer);
    }

    fn add_loop(&mut self, whole: &Layer, film: &FilmLoop, sprite: &Sprite, age: u32, depth: u32) {
        if depth == DEEPEST_NESTING || self.layers.len() >= MOST_LAYERS {
            return self.diagnostics.warn("film loops are nested too deeply to draw".into());
        }
        let fit = Fit::new(film.rect, whole.rect, film.crop, film.center);
        for (channel, mut part) in film.parts(sprite, age) {
            let rect = fit.rect(self.movie.casts.upright_rect(&part));
            part.loc = fit.point(part.loc);
            let mut layer =
                self.movie.plain_layer(channel.into(), &part, rect, &Appearance::default());
            layer.quad = self.movie.casts.turned_quad(&part, rect);
            crate::flash::fill_in(self.movie, &mut layer, &part, None);
            if let Some(layer) = self.within(whole, fit, layer) {
                self.add(layer, &part, age, depth + 1);
            }
        }
    }

    /// A linked movie brings its sprites, and not its stage's colour.
    fn add_movie(&mut self, whole: &Layer, fit: Fit) {
        let (host, now) = (self.host, self.now);
        let Some(window) = host.linked_window(self.window, whole.key as u16) else { return };
        let Some(movie) = host.movie_in(window) else { return };
        let inner =
            Layers { host, window, movie, now, diagnostics: self.diagnostics, layers: Vec::new() };
        let mut scene = Scene::new(movie.stage_color, self.movie.palette(), inner.of_channels());
        crate::video::fill_in(movie, &mut scene, now);
        for layer in scene.layers {
            let moved = |(x, y): (f64, f64)| {
                let Point { x, y } = fit.point(Point::new(x as i32, y as i32));
                (x.into(), y.into())
            };
            let quad = layer.quad.map(|quad| Quad::new(quad.corners().map(moved)));
            let layer =
                self.within(whole, fit, Layer { rect: fit.rect(layer.rect), quad, ..layer });
            self.layers.extend(layer);
        }
    }

    /// `None` if it is cropped away.
    fn within(&mut self, whole: &Layer, fit: Fit, part: Layer) -> Option<Layer> {
        if !whole.rect.encloses(fit.area) && !whole.rect.encloses(part.bounds()) {
            whole.rect.intersection(part.bounds())?;
            self.diagnostics
                .unsupported("cropping part of a sprite in a film loop or linked movie");
        }
        Some(Layer {
            key: inner_key(whole.key, part.key),
            opacity: (u32::from(part.opacity) * u32::from(whole.opacity) / 255) as u8,
            trails: part.trails || whole.trails,
            ..part
        })
    }
}

impl Movie {
    /// A channel as a layer, for finding out what it covers.
    pub fn layer(&self, number: u16) -> Layer {
        self.layer_with(number, &Appearance::default())
    }

    fn layer_with(&self, number: u16, appearance: &Appearance) -> Layer {
        let sprite = &self.channels.get(number).sprite;
        let rect = self.casts.upright_rect(sprite);
        let mut layer = self.plain_layer(number.into(), sprite, rect, appearance);
        layer.quad = self.sprite_quad(number, rect);
        crate::flash::fill_in(self, &mut layer, sprite, Some(number));
        layer
    }

    fn plain_layer(&self, key: u64, sprite: &Sprite, rect: Rect, appearance: &Appearance) -> Layer {
        let media = self.casts.media_of(sprite);
        let content = match (sprite.kind, sprite.member.zip(media)) {
            (SpriteKind::Shape(shape), _) => Content::Shape(shape),
            (_, Some((_, Media::Shape(shape)))) => self.shape_content(with_line_of(sprite, *shape)),
            (_, Some((id, Media::Bitmap(bitmap)))) => {
                Content::Bitmap(self.bitmap_content(id, bitmap, sprite.ink))
            }
            (_, Some((_, Media::Text(text)))) => {
                let appearance = Appearance { hilite: text.hilite, ..appearance.clone() };
                text.layout(&self.casts.resources.fonts).content(appearance)
            }
            _ => Content::Empty,
        };
        let is_field = media
            .and_then(Media::as_text)
            .is_some_and(|text| text.get().kind != TextKind::RichText);
        let colored = if is_field && !self.rules.fields_take_sprite_colors {
            &Sprite::default()
        } else {
            sprite
        };
        let is_text =
            media.and_then(Media::as_text).is_some_and(|text| text.get().kind == TextKind::Text);
        Layer {
            // The matte of a text member is the outline of its letters.
            ink: if is_text && sprite.ink == Ink::Matte {
                Ink::BackgroundTransparent
            } else {
                sprite.ink
            },
            opacity: sprite.opacity,
            fore_color: colored.fore_color,
            back_color: colored.back_color,
            trails: sprite.trails,
            hilite: appearance.pressed && self.auto_hilites(sprite) && !sprite.moveable,
            ..Layer::new(key, content, rect)
        }
    }

    fn shape_content(&self, shape: Shape) -> Content {
        let tile = || {
            let tile =
                (*self.file.tiles.get(usize::from(shape.pattern.checked_sub(FIRST_TILE)?))?)?;
            let bitmap = self.casts.member(tile.member)?.media.as_bitmap()?;
            Tile::new(self.bitmap_content(tile.member, bitmap, Ink::Copy), tile.rect)
        };
        match is_tiled(&shape).then(tile).flatten() {
            Some(tile) => Content::Tiled(shape, Box::new(tile)),
            None => Content::Shape(shape),
        }
    }

    /// A bitmap whose palette is gone is shown in the stage's.
    pub fn palette_of(&self, id: MemberId, bitmap: &Bitmap) -> SharedPalette {
        let named = || self.casts.palette(bitmap.palette, id.cast_lib);
        bitmap.own_palette.clone().or_else(named).unwrap_or_else(|| self.palette())
    }

    fn bitmap_content(&self, id: MemberId, bitmap: &Bitmap, ink: Ink) -> BitmapContent {
        let next = MemberId::new(id.cast_lib, id.number.saturating_add(1));
        let mask = (ink == Ink::Mask).then(|| self.casts.member(next)?.media.as_bitmap()).flatten();
        BitmapContent {
            image: bitmap.image.clone(),
            palette: self.palette_of(id, bitmap),
            use_alpha: bitmap.use_alpha,
            alpha_threshold: bitmap.alpha_threshold,
            mask: mask.map(|mask| Mask {
                image: mask.image.clone(),
                palette: self.palette_of(next, mask),
                offset: bitmap.registration - mask.registration,
            }),
        }
    }
}

/// The score has a line width for each shape sprite, which outranks its member's.
fn with_line_of(sprite: &Sprite, shape: Shape) -> Shape {
    let is_outline = shape.kind == ShapeKind::Line || !shape.filled;
    if is_outline && sprite.line_size > 0 {
        Shape { line_size: sprite.line_size, ..shape }
    } else {
        shape
    }
}
