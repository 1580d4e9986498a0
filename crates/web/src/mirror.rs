//! A copy of the picture that the page has, for finding what to send it.

use std::ops::Range;

use footlight_runtime::Picture;

/// So many pixels are compared at a time.
const SPAN: usize = 16;

#[derive(Default)]
pub(crate) struct Mirror(Picture);

impl Mirror {
    /// Gives the columns and the rows of a rectangle around all that has changed.
    pub fn follow(&mut self, picture: &Picture) -> [Range<usize>; 2] {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        if (self.0.width(), self.0.height()) != (picture.width(), picture.height()) || width == 0 {
            self.0 = picture.clone();
            return [0..width, 0..height];
        }
        let mut changed: Option<[Range<usize>; 2]> = None;
        let rows = self.0.pixels_mut().chunks_mut(width).zip(picture.pixels().chunks(width));
        for (y, (old, new)) in rows.enumerate().filter(|(_, (old, new))| differ(old, new)) {
            let spans =
                || old.chunks(SPAN).zip(new.chunks(SPAN)).map(|(old, new)| differ(old, new));
            let left = spans().position(|differs| differs).unwrap_or(0) * SPAN;
            let right =
                (spans().rposition(|differs| differs).unwrap_or(0) * SPAN + SPAN).min(width);
            old[left..right].copy_from_slice(&new[left..right]);
            let [columns, rows] = changed.unwrap_or([left..right, y..y]);
            changed = Some([columns.start.min(left)..columns.end.max(right), rows.start..y + 1]);
        }
        changed.unwrap_or_default()
    }
}

/// In WebAssembly, `!=` would compare a byte at a time.
fn differ(old: &[u32], new: &[u32]) -> bool {
    old.iter().zip(new).fold(0, |bits, (old, new)| bits | old ^ new) != 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_has_changed_is_given() {
        let (mut mirror, mut picture) = (Mirror::default(), Picture::filled(50, 9, 1));
        assert_eq!(mirror.follow(&picture), [0..50, 0..9]);
        assert_eq!(mirror.follow(&picture), [0..0, 0..0]);
        picture.pixels_mut()[2 * 50 + 49] = 2;
        picture.pixels_mut()[4 * 50 + 17] = 2;
        assert_eq!(mirror.follow(&picture), [16..50, 2..5]);
        assert_eq!(mirror.follow(&picture), [0..0, 0..0]);
        assert_eq!(mirror.follow(&Picture::filled(9, 50, 1)), [0..9, 0..50]);
    }
}
