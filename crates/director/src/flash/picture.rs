//! Flash movies and vector shapes as layers of the stage.

use std::rc::Rc;

use ::flash::{Bounds, Drawing, Matrix, Shape, Spot, Tint};
use director_formats::bitmap::Bitmap;
use director_formats::cast::{ClickMode, FlashSettings, Quality};
use director_formats::{Ink, MemberId, Sprite};
use director_stage::text::Fonts;
use director_stage::{BitmapContent, Content, Image, Layer};
use footlight_core::{Rect, Rgb};

use super::{FlashMember, Playback, Reel, member, view};
use crate::movie::Movie;

/// Of a sprite with more pixels than this, only what is on the stage is drawn.
const MOST_PIXELS: i64 = 1 << 21;
/// How many layers' pictures are kept, so that they are not drawn again as others move over them.
const MOST_KEPT: usize = 256;
/// Keys that no shape of a movie has.
const PAPER: u64 = 1 << 62;

/// All that a picture depends on, apart from the movie.
#[derive(Clone, Copy, PartialEq)]
pub struct Framing {
    /// Of the upright sprite.
    size: Spot,
    /// From the movie to the upright sprite, and from that to the pixels of `area`.
    inside: Matrix,
    placing: Matrix,
    area: Rect,
    background: Rgb,
    is_opaque: bool,
    is_smooth: bool,
}

/// What a member or one of its sprites shows.
struct Sight<'a> {
    settings: FlashSettings,
    member: &'a FlashMember,
    playback: Option<&'a Playback>,
    fonts: &'a Fonts,
}

impl<'a> Sight<'a> {
    fn of(movie: &'a Movie, id: MemberId, channel: Option<u16>) -> Option<Self> {
        let member = member(&movie.casts, id)?;
        let own =
            channel.and_then(|it| movie.flashes.sprites.get(&it)).filter(|it| it.member == id);
        Some(Self {
            settings: own.map_or(member.settings, |own| own.settings),
            member,
            playback: own.and_then(|own| own.playback.as_ref()),
            fonts: &movie.casts.resources.fonts,
        })
    }

    fn reel(&self) -> Option<&Reel> {
        self.playback.map(|it| &it.reel).or(self.member.reel.as_ref())
    }

    fn background(&self) -> Option<Rgb> {
        let of_shape = self.member.figure.as_ref().map(|figure| figure.shape().background);
        of_shape.or(self.reel().map(|reel| reel.movie.background))
    }

    fn drawing(&self, to: &Matrix) -> Drawing {
        match (self.playback, self.reel(), &self.member.figure) {
            (Some(own), ..) => own.playhead.drawing(&own.reel.movie, self.fonts, to),
            (_, Some(reel), _) => {
                reel.poster(self.settings.poster_frame as u16).drawing(&reel.movie, self.fonts, to)
            }
            (.., figure) => figure.as_ref().map(|figure| figure.drawing(to)).unwrap_or_default(),
        }
    }

    /// `placing` leads from the upright sprite, of this size, to the pixels of `area`.
    fn image(
        &self,
        sprite: &Sprite,
        size: Spot,
        placing: Matrix,
        area: Rect,
        is_opaque: bool,
    ) -> Rc<Image> {
        let inside = view::into_sprite(&self.settings, self.member.settings.rect, size, sprite);
        let background = self.background().unwrap_or(Rgb::WHITE);
        let is_smooth = matches!(self.settings.quality, Quality::High | Quality::AutoHigh);
        let framing = Framing { size, inside, placing, area, background, is_opaque, is_smooth };
        let Some(playback) = self.playback else { return self.framed(framing) };
        let mut last = playback.image.borrow_mut();
        last.take_if(|(old, _)| *old != framing);
        last.get_or_insert_with(|| (framing, self.framed(framing))).1.clone()
    }

    fn framed(&self, framing: Framing) -> Rc<Image> {
        let Framing { size, inside, placing, area, background, is_opaque, is_smooth } = framing;
        let whole = Bounds { least: Spot::default(), most: Spot::new(1.0, 1.0) };
        let key = PAPER | u64::from(background.to_pixel());
        let paper = Rc::new(Shape::rectangle(key, whole, background.into()));
        let mut sheet = Drawing::default();
        sheet.add(paper, Matrix::scaling(size.x, size.y).then(&placing), Tint::NONE);
        let mut drawing = if is_opaque { sheet.clone() } else { Drawing::default() };
        drawing.append(self.drawing(&inside.then(&placing)));
        if placing.across.y != 0.0 || placing.down.x != 0.0 {
            let content = std::mem::take(&mut drawing);
            drawing.add_masked(sheet, content);
        }
        let [width, height] =
            [area.width(), area.height()].map(|it| it.clamp(0, u16::MAX.into()) as u16);
        let drawing = Rc::new(drawing);
        let key = (self.reel().map(|reel| reel.source.clone()), drawing.clone(), is_smooth);
        Image::lazy(width.into(), height.into(), key, move || {
            let picture = drawing.render(width, height, is_smooth);
            Ok(Bitmap::from_picture(&picture.map_err(|error| format!("a Flash picture: {error}"))?))
        })
    }
}

/// `the image` of a member, which is transparent where it has no shape.
pub fn member_image(movie: &Movie, id: MemberId) -> Option<Rc<Image>> {
    let (sight, rect) = (Sight::of(movie, id, None)?, movie.casts.extent(id)?);
    Some(sight.image(&Sprite::default(), view::size_of(rect), Matrix::IDENTITY, rect, false))
}

/// Gives its picture to a layer that has been placed. It is drawn at the stage's own resolution,
/// so that it stays smooth however it is stretched and turned.
pub fn fill_in(movie: &Movie, layer: &mut Layer, sprite: &Sprite, channel: Option<u16>) {
    let sight = sprite.member.and_then(|id| Sight::of(movie, id, channel));
    let Some(sight) = sight.filter(|it| it.settings.image && it.background().is_some()) else {
        return;
    };
    let mut area = layer.bounds();
    if i64::from(area.width()) * i64::from(area.height()) > MOST_PIXELS {
        area = area.intersection(movie.stage.rect()).unwrap_or_default();
    }
    if area.is_empty() {
        return;
    }
    let placing = view::onto_stage(layer.rect, layer.quad, area.top_left().into());
    let is_clear = matches!(layer.ink, Ink::BackgroundTransparent | Ink::Transparent | Ink::Matte);
    let is_opaque = !is_clear || sight.settings.direct_to_stage;
    let image = sight.image(sprite, view::size_of(layer.rect), placing, area, is_opaque);
    let is_whole =
        sight.settings.click_mode == ClickMode::BoundingBox || is_opaque && layer.quad.is_none();
    layer.content = Content::Bitmap(BitmapContent {
        use_alpha: true,
        alpha_threshold: (!is_whole).into(),
        ..BitmapContent::new(kept(movie, layer.key, image), movie.palette())
    });
    (layer.rect, layer.quad) = (area, None);
    if is_clear && layer.ink != Ink::Matte {
        (layer.ink, layer.back_color) = (Ink::Copy, director_formats::Color::WHITE);
    }
}

/// An equal image that may have been drawn already.
fn kept(movie: &Movie, key: u64, image: Rc<Image>) -> Rc<Image> {
    let mut kept = movie.flashes.images.borrow_mut();
    if kept.len() > MOST_KEPT {
        kept.clear();
    }
    let image = kept.values().find(|old| **old == image).cloned().unwrap_or(image);
    kept.insert(key, image.clone());
    image
}
