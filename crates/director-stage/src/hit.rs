//! Where a layer is solid: for the mouse, and for `intersects` and `within`.

use director_formats::Ink;
use director_formats::bitmap::Pixels;
use footlight_core::{Point, Rect};

use crate::placement::Placement;
use crate::shape::Row;
use crate::{BitmapContent, Content, Layer};

/// Two layers are compared by their rectangles if they share more pixels than this.
const MOST_PIXELS_COMPARED: i64 = 1 << 24;

impl Layer {
    /// Whether the mouse is over the layer.
    ///
    /// The whole rectangle or quad counts, but for what the matte ink leaves out and for pixels
    /// below the alpha threshold. No other ink matters.
    pub fn hit(&self, point: Point) -> bool {
        self.bounds().contains(point)
            && Placement::of(self).is_some_and(|placement| self.is_solid(&placement, point))
    }

    /// Compares outlines if both layers have the matte ink, and otherwise bounds.
    pub fn intersects(&self, other: &Self) -> bool {
        let Some(shared) = self.bounds().intersection(other.bounds()) else { return false };
        self.any_point_in(shared, other, |in_self, in_other| in_self && in_other).unwrap_or(true)
    }

    /// Whether all of this layer is inside the other, by the same rule as [`Self::intersects`].
    pub fn within(&self, other: &Self) -> bool {
        let bounds = self.bounds();
        if bounds.intersection(other.bounds()).is_none() {
            return other.bounds().encloses(bounds);
        }
        self.any_point_in(bounds, other, |in_self, in_other| in_self && !in_other)
            .map_or(other.bounds().encloses(bounds), |sticks_out| !sticks_out)
    }

    /// `None` if outlines do not count. `area` is within this layer's bounds.
    fn any_point_in(
        &self,
        area: Rect,
        other: &Self,
        test: impl Fn(bool, bool) -> bool,
    ) -> Option<bool> {
        let size = i64::from(area.width()) * i64::from(area.height());
        if self.ink != Ink::Matte || other.ink != Ink::Matte || size > MOST_PIXELS_COMPARED {
            return None;
        }
        let (mine, theirs) = (Placement::of(self)?, Placement::of(other)?);
        let other_bounds = other.bounds();
        let row = |y| (area.left..area.right).map(move |x| Point::new(x, y));
        Some((area.top..area.bottom).flat_map(row).any(|point| {
            let in_other = other_bounds.contains(point) && other.is_solid(&theirs, point);
            test(self.is_solid(&mine, point), in_other)
        }))
    }

    /// `point` is within the layer's bounds.
    pub(crate) fn is_solid(&self, placement: &Placement, point: Point) -> bool {
        let Some((x, y)) = placement.source(point) else { return false };
        let is_matte = self.ink == Ink::Matte;
        match &self.content {
            Content::Bitmap(bitmap) => bitmap.is_solid(placement.offset(x, y), is_matte),
            Content::Shape(shape) | Content::Tiled(shape, _) if is_matte => {
                Row::new(shape, placement.width, placement.height, y).encloses(x)
            }
            Content::Shape(_) | Content::Tiled(..) | Content::Text { .. } | Content::Empty => true,
        }
    }
}

impl BitmapContent {
    /// A picture that cannot be decoded is solid, so that a damaged button still works.
    fn is_solid(&self, offset: usize, is_matte: bool) -> bool {
        if self.use_alpha
            && let Ok(bitmap) = self.image.bitmap()
            && let Pixels::Direct(colors) = bitmap.pixels()
        {
            return (colors[offset] >> 24) as u8 >= self.alpha_threshold.max(is_matte.into());
        }
        !is_matte || self.image.matte().get(offset).is_none_or(|&solid| solid)
    }
}
