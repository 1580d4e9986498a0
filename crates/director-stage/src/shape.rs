//! Which pixels a shape covers, and the patterns that fill it.

use std::ops::Range;

use director_formats::cast::LineDirection;
use director_formats::{Shape, ShapeKind};
use footlight_core::Point;

/// The diameter of the corners of a round rectangle.
const CORNER: i64 = 24;
/// Larger shapes are drawn as if they had this size, which keeps the arithmetic in range.
const LARGEST: i64 = 1 << 28;

/// Eight rows of eight pixels each, from the high bit down. A set bit has the foreground colour.
const PATTERNS: [u64; 56] = [
    0xFFFF_FFFF_FFFF_FFFF,
    0xDDFF_77FF_DDFF_77FF,
    0xDD77_DD77_DD77_DD77,
    0xEEDD_BB77_EEDD_BB77,
    0xFFAA_FFAA_FFAA_FFAA,
    0xAA55_AA55_AA55_AA55,
    0x5555_5555_5555_5555,
    0x1122_4488_1122_4488,
    0xAA00_AA00_AA00_AA00,
    0x8822_8822_8822_8822,
    0x0022_0088_0022_0088,
    0x1020_4080_0102_0408,
    0x8000_0000_0800_0000,
    0x0020_0000_0000_0000,
    0x0000_0000_0000_0000,
    0x8888_8888_8888_8888,
    0x58DF_00DF_DF58_5858,
    0xB136_0660_631B_1881,
    0x08FF_0101_01FF_0808,
    0x00FF_0000_00FF_0000,
    0x8080_80FF_8080_8080,
    0x8010_0240_0420_0900,
    0x8001_8244_3810_2040,
    0xFF00_FF00_FF00_FF00,
    0x22FF_2222_22FF_2222,
    0x0008_142A_552A_1408,
    0x81AA_1408_08AA_4180,
    0x3E1D_88D1_E3C5_885C,
    0xAA00_8000_8800_8000,
    0x0011_8244_2811_0055,
    0x7C10_1028_C701_0182,
    0xEE31_F1F1_EE13_1F1F,
    0x0040_2010_0001_0204,
    0x0000_40A0_0004_0A00,
    0x2060_9009_0681_4020,
    0x007F_435F_5F5F_7F7F,
    0x0102_45AA_FF20_4080,
    0x0044_0A11_1111_5124,
    0x0F0F_0F0F_F0F0_F0F0,
    0xF8FC_FAFC_FA54_2A00,
    0x42C3_3C3C_3C3C_C342,
    0x1038_7CFE_7D3A_1408,
    0x0103_070F_1F3F_7FFF,
    0xCCCC_CCCC_CCCC_CCCC,
    0xFFFF_0000_FFFF_0000,
    0xBBDD_AE77_EEDD_AB77,
    0x8040_4020_2018_0601,
    0x0182_4428_1028_4482,
    0xC0C0_C0C0_C0C0_FFFF,
    0xE0E0_E0E0_E0FF_FFFF,
    0x1F1F_1F1F_1F00_0000,
    0xC387_0F1E_3C78_F0E1,
    0xF0F0_0F0F_0FF0_F0F0,
    0xFFFF_E7C3_8118_3C7E,
    0x1F8F_C7E3_C78F_1F3E,
    0xFF2A_FFC8_FF65_FF9D,
];

/// Whether the shape is filled with a colour tile. Without its [`crate::Tile`] it is solid.
pub fn is_tiled(shape: &Shape) -> bool {
    shape.filled && shape.kind != ShapeKind::Line && usize::from(shape.pattern) > PATTERNS.len()
}

/// Patterns are aligned with the stage, so that neighbouring shapes join up.
fn pattern_bit(shape: &Shape, point: Point) -> bool {
    let pattern = PATTERNS.get(usize::from(shape.pattern).wrapping_sub(1));
    pattern.is_none_or(|rows| rows.to_be_bytes()[(point.y & 7) as usize] << (point.x & 7) >= 0x80)
}

/// The columns of one row that a shape covers.
pub(crate) struct Row {
    outer: Range<i64>,
    /// What is within the outline.
    inner: Range<i64>,
}

impl Row {
    pub fn new(shape: &Shape, width: u32, height: u32, y: u32) -> Self {
        let [width, height] = [width, height].map(|side| i64::from(side).min(LARGEST));
        let (y, pen) = (i64::from(y), i64::from(shape.line_size));
        let (corner_width, corner_height) = match shape.kind {
            ShapeKind::Rect => (0, 0),
            ShapeKind::RoundRect => (CORNER.min(width), CORNER.min(height)),
            ShapeKind::Oval => (width, height),
            ShapeKind::Line => {
                let rises = shape.line_direction == LineDirection::Rising;
                let y = if rises { height - 1 - y } else { y };
                return Self { outer: line_span(width, height, pen, y), inner: 0..0 };
            }
        };
        let span = |inset: i64| {
            let [width, height, corner_width, corner_height] =
                [width, height, corner_width, corner_height].map(|side| side - 2 * inset);
            match rounded_margin(corner_width, corner_height, height, y - inset) {
                Some(margin) => inset + margin..inset + width - margin,
                None => 0..0,
            }
        };
        Self { outer: span(0), inner: span(pen) }
    }

    /// Whether column `x`, drawn at `point` of the stage, has the foreground colour rather than
    /// the background. `None` where the shape draws nothing. Lines and outlines are solid.
    pub fn is_foreground(&self, shape: &Shape, x: u32, point: Point) -> Option<bool> {
        if self.is_within_outline(x) {
            shape.filled.then(|| pattern_bit(shape, point))
        } else {
            self.encloses(x).then_some(true)
        }
    }

    /// The columns of the outline at the left, of the inside, and of the outline at the right.
    pub fn spans(&self) -> [Range<i64>; 3] {
        let Self { outer, inner } = self;
        if inner.is_empty() {
            return [outer.clone(), 0..0, 0..0];
        }
        [outer.start..inner.start, inner.clone(), inner.end..outer.end]
    }

    pub fn is_within_outline(&self, x: u32) -> bool {
        self.inner.contains(&x.into())
    }

    /// Counts the inside of an unfilled shape too.
    pub fn encloses(&self, x: u32) -> bool {
        self.outer.contains(&x.into())
    }
}

/// How many pixels the corners of a rounded rectangle take from each end of row `y`.
fn rounded_margin(corner_width: i64, corner_height: i64, height: i64, y: i64) -> Option<i64> {
    let from_edge = Some(y.min(height - 1 - y)).filter(|&rows| rows >= 0)?;
    // In half pixels, from the centre of the corner's ellipse to the centre of the row.
    let rise = i128::from(corner_height - 2 * from_edge - 1);
    if rise <= 0 || corner_width <= 0 {
        return Some(0);
    }
    let (across, down) = (i128::from(corner_width), i128::from(corner_height));
    let reach = (across * across * (down * down - rise * rise) / (down * down)).isqrt();
    Some((corner_width - reach as i64) / 2)
}

/// What a square pen covers in row `y`, on its way from the top left to the bottom right.
fn line_span(width: i64, height: i64, pen: i64, y: i64) -> Range<i64> {
    let (columns, rows) = ((width - pen).max(0) + 1, (height - pen).max(0) + 1);
    let (first, last) = ((y - pen + 1).max(0), y.min(rows - 1));
    if first > last {
        return 0..0;
    }
    let column = |row: i64| row * columns / rows;
    column(first)..column(last).max(column(last + 1) - 1) + pen
}
