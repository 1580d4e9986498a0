//! From the channels to the layers that the stage draws.

use director_formats::text::TextKind;
use director_formats::tiles::FIRST_TILE;
use director_formats::{Ink, MemberId, Shape, ShapeKind, Sprite, SpriteKind};
use director_stage::text::Appearance;
use director_stage::{BitmapContent, Content, Layer, Mask, Scene, SharedPalette, Tile, is_tiled};
use footlight_core::{Diagnostics, Point, Rect};

use super::geometry::rescale;
use crate::cast::{Bitmap, FilmLoop, Media};
use crate::input::focused_channel;
use crate::movie::Movie;
use crate::{Director, Vm};

/// A film loop can hold itself, so nesting stops here.
const DEEPEST_LOOP: u32 = 3;
/// Loops in loops multiply, so they stop adding layers here.
const MOST_LAYERS: usize = 20_000;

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
    let host = &vm.host;
    let movie = &host.movie;
    let mut layers = Layers { movie, diagnostics: &mut vm.world.diagnostics, layers: Vec::new() };
    let focus = focused_channel(movie);
    for number in movie.channels.in_drawing_order() {
        let channel = movie.channels.get(number);
        let layer = movie.layer_with(number, &appearance(host, number, focus));
        layers.add(layer, &channel.sprite, channel.age, 0);
    }
    let mut scene = Scene::new(movie.stage_color, movie.palette(), layers.layers);
    scene.shown_palette = movie.effects.shown.clone().map(SharedPalette::new);
    scene.remap_palettes = movie.remap_palettes;
    vm.host.movie.channels.refresh_rects();
    crate::video::show(vm, &mut scene);
    scene
}

fn appearance(host: &Director, number: u16, focus: Option<u16>) -> Appearance {
    let movie = &host.movie;
    Appearance {
        hilite: false,
        pressed: movie.pointer.is_pressing(number),
        check_mark: host.options.check_mark(),
        selection: (focus == Some(number)).then(|| movie.editing.selection()),
    }
}

struct Layers<'a> {
    movie: &'a Movie,
    diagnostics: &'a mut Diagnostics,
    layers: Vec<Layer>,
}

impl Layers<'_> {
    fn add(&mut self, layer: Layer, sprite: &Sprite, age: u32, depth: u32) {
        let casts = &self.movie.casts;
        let is_new = age == 0;
        match casts.media_of(sprite) {
            Some(Media::FilmLoop(film_loop)) => {
                return self.add_loop(&layer, film_loop, sprite, age, depth);
            }
            Some(Media::Video(_)) if is_new && depth > 0 => {
                self.diagnostics.unsupported("video in a film loop");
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
        if depth == DEEPEST_LOOP || self.layers.len() >= MOST_LAYERS {
            return self.diagnostics.warn("film loops are nested too deeply to draw".into());
        }
        let frame = film.frame_at(age);
        let own_cast = sprite.member.map_or(1, |id| id.cast_lib);
        let place = |x: i32, y: i32| {
            let within = Point::new(x, y) - film.rect.top_left();
            let x = rescale(within.x, film.rect.width(), whole.rect.width());
            let y = rescale(within.y, film.rect.height(), whole.rect.height());
            whole.rect.top_left() + Point::new(x, y)
        };
        for (channel, cell) in film.score.sprites(frame) {
            let mut part = *cell;
            if let Some(id) = part.member.as_mut().filter(|id| id.cast_lib == FilmLoop::OWN_CAST) {
                id.cast_lib = own_cast;
            }
            let rect = self.movie.casts.upright_rect(&part);
            let (near, far) = (place(rect.left, rect.top), place(rect.right, rect.bottom));
            let rect = Rect::new(near.x, near.y, far.x, far.y);
            part.loc = place(part.loc.x, part.loc.y);
            let key = whole.key << u16::BITS | u64::from(channel);
            let mut layer = self.movie.plain_layer(key, &part, rect, &Appearance::default());
            layer.quad = self.movie.casts.turned_quad(&part, rect);
            layer.opacity = (u32::from(part.opacity) * u32::from(whole.opacity) / 255) as u8;
            layer.trails |= whole.trails;
            crate::flash::fill_in(self.movie, &mut layer, &part, None);
            self.add(layer, &part, age, depth + 1);
        }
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
        Layer {
            ink: sprite.ink,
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
