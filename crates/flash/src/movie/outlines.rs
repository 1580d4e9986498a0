//! Shapes, morphs and glyphs, from their records.

use std::rc::Rc;

use swf::{FillStyle, LineStyle, ShapeRecord, Twips};

use super::bitmaps::Bitmaps;
use crate::shape::Layer;
use crate::{Bounds, Color, Edge, Matrix, Paint, Shape, Spot, Tint};

const TWIP: f64 = 0.05;
/// Half the side of the square that a file's gradients are made in.
const GRADIENT_REACH: f64 = 16384.0 * TWIP;

pub fn spot(x: Twips, y: Twips) -> Spot {
    Spot::new(x.to_pixels(), y.to_pixels())
}

pub fn bounds(rect: &swf::Rectangle<Twips>) -> Bounds {
    Bounds { least: spot(rect.x_min, rect.y_min), most: spot(rect.x_max, rect.y_max) }
}

pub fn matrix(it: &swf::Matrix) -> Matrix {
    let [a, b, c, d] = [it.a, it.b, it.c, it.d].map(swf::Fixed16::to_f64);
    Matrix { across: Spot::new(a, b), down: Spot::new(c, d), shift: spot(it.tx, it.ty) }
}

pub fn tint(it: &swf::ColorTransform) -> Tint {
    let factors = [it.a_multiply, it.r_multiply, it.g_multiply, it.b_multiply].map(|it| it.get());
    Tint { factors, terms: [it.a_add, it.r_add, it.g_add, it.b_add] }
}

pub fn color(color: swf::Color) -> Color {
    [color.a, color.r, color.g, color.b]
}

/// The same character may give several shapes: one for each ratio or glyph.
pub fn key(character: u16, part: u16) -> u64 {
    u64::from(character) << u16::BITS | u64::from(part)
}

#[derive(Clone, Default)]
struct Styles {
    fills: Vec<Paint>,
    lines: Vec<(Paint, f64)>,
}

/// An edge with the styles of its two sides and of its line, which count from 1.
#[derive(Clone, Copy)]
struct Segment {
    edge: Edge,
    fills: [u32; 2],
    line: u32,
}

impl Styles {
    fn new(fills: &[FillStyle], lines: &[LineStyle], bitmaps: &Bitmaps) -> Self {
        let line = |it: &LineStyle| (paint(it.fill_style(), bitmaps), it.width().to_pixels());
        let fills = fills.iter().map(|fill| paint(fill, bitmaps)).collect();
        Self { fills, lines: lines.iter().map(line).collect() }
    }

    fn layer(self, segments: impl IntoIterator<Item = Segment>) -> Layer {
        let mut layer = Layer {
            fills: self.fills.into_iter().map(|paint| (paint, Vec::new())).collect(),
            strokes: self
                .lines
                .into_iter()
                .map(|(paint, width)| (paint, width, Vec::new()))
                .collect(),
        };
        let index = |style: u32| (style as usize).wrapping_sub(1);
        for Segment { edge, fills, line } in segments {
            for fill in fills {
                layer.fills.get_mut(index(fill)).into_iter().for_each(|it| it.1.push(edge));
            }
            layer.strokes.get_mut(index(line)).into_iter().for_each(|it| it.2.push(edge));
        }
        layer
    }
}

fn paint(fill: &FillStyle, bitmaps: &Bitmaps) -> Paint {
    let gradient = |it: &swf::Gradient, is_radial| Paint::Gradient {
        is_radial,
        stops: it.records.iter().map(|stop| (stop.ratio, color(stop.color))).collect(),
        matrix: Matrix::scaling(GRADIENT_REACH, GRADIENT_REACH).then(&matrix(&it.matrix)),
    };
    match fill {
        FillStyle::Color(solid) => Paint::Solid(color(*solid)),
        FillStyle::LinearGradient(it) => gradient(it, false),
        FillStyle::RadialGradient(it) | FillStyle::FocalGradient { gradient: it, .. } => {
            gradient(it, true)
        }
        FillStyle::Bitmap { id, matrix: placing, is_repeating, .. } => {
            let matrix = Matrix::scaling(TWIP, TWIP).then(&matrix(placing));
            let bitmap = |picture| Paint::Bitmap { picture, repeats: *is_repeating, matrix };
            bitmaps.get(*id).map_or(Paint::Solid([0; 4]), bitmap)
        }
    }
}

/// There is one more list for each record that brings new styles.
fn segments(records: &[ShapeRecord]) -> Vec<Vec<Segment>> {
    let (mut done, mut current) = (Vec::new(), Vec::new());
    let (mut fills, mut line) = ([0; 2], 0);
    // In twips, which add up exactly, so that an outline ends just where it began.
    let mut pen = Spot::default();
    let twips = |x: Twips, y: Twips| Spot::new(x.get().into(), y.get().into());
    for record in records {
        let from = pen * TWIP;
        let mut step = |by: &swf::PointDelta<Twips>| {
            pen = pen + twips(by.dx, by.dy);
            pen * TWIP
        };
        let edge = match record {
            ShapeRecord::StraightEdge { delta } => Edge::straight(from, step(delta)),
            ShapeRecord::CurvedEdge { control_delta, anchor_delta } => {
                Edge::curved(from, step(control_delta), step(anchor_delta))
            }
            ShapeRecord::StyleChange(change) => {
                if change.new_styles.is_some() {
                    done.push(std::mem::take(&mut current));
                    (fills, line) = ([0; 2], 0);
                }
                pen = change.move_to.map_or(pen, |to| twips(to.x, to.y));
                fills = [
                    change.fill_style_0.unwrap_or(fills[0]),
                    change.fill_style_1.unwrap_or(fills[1]),
                ];
                line = change.line_style.unwrap_or(line);
                continue;
            }
        };
        current.push(Segment { edge, fills, line });
    }
    done.push(current);
    done
}

pub fn shape(shape: &swf::Shape, bitmaps: &Bitmaps) -> Shape {
    let later = shape.shape.iter().filter_map(|record| match record {
        ShapeRecord::StyleChange(change) => change.new_styles.as_ref(),
        _ => None,
    });
    let layer = |(styles, segments): (&swf::ShapeStyles, _)| {
        Styles::new(&styles.fill_styles, &styles.line_styles, bitmaps).layer(segments)
    };
    let layers = [&shape.styles].into_iter().chain(later).zip(segments(&shape.shape)).map(layer);
    Shape { key: key(shape.id, 0), bounds: bounds(&shape.shape_bounds), layers: layers.collect() }
}

pub fn glyph(key: u64, records: &[ShapeRecord]) -> Rc<Shape> {
    let edges: Vec<Edge> = segments(records).iter().flatten().map(|it| it.edge).collect();
    let bounds = Bounds::around(edges.iter().flat_map(|edge| edge.0)).unwrap_or_default();
    Rc::new(Shape::new(key, bounds).filled(Paint::Solid([u8::MAX; 4]), edges))
}

/// A shape that turns into another, edge for edge.
pub struct Morph {
    id: u16,
    ends: [(Bounds, Styles, Vec<Segment>); 2],
}

impl Morph {
    pub(super) fn new(morph: &swf::DefineMorphShape, bitmaps: &Bitmaps) -> Self {
        let end = |it: &swf::MorphShape| {
            let styles = Styles::new(&it.fill_styles, &it.line_styles, bitmaps);
            (bounds(&it.shape_bounds), styles, segments(&it.shape).concat())
        };
        Self { id: morph.id, ends: [end(&morph.start), end(&morph.end)] }
    }

    pub fn at(&self, ratio: u16) -> Shape {
        let mix = Mix(f64::from(ratio) / f64::from(u16::MAX));
        let [(from, first, start), (to, last, end)] = &self.ends;
        let line = |(one, other): (&(Paint, f64), &(Paint, f64))| {
            (mix.paint(&one.0, &other.0), mix.number(one.1, other.1))
        };
        let styles = Styles {
            fills: first
                .fills
                .iter()
                .zip(&last.fills)
                .map(|(one, other)| mix.paint(one, other))
                .collect(),
            lines: first.lines.iter().zip(&last.lines).map(line).collect(),
        };
        let segments = start
            .iter()
            .zip(end)
            .map(|(one, other)| Segment { edge: mix.edge(one.edge, other.edge), ..*one });
        let bounds = Bounds {
            least: from.least.towards(to.least, mix.0),
            most: from.most.towards(to.most, mix.0),
        };
        Shape { key: key(self.id, ratio), bounds, layers: vec![styles.layer(segments)] }
    }
}

/// A part of the way from one thing to another.
#[derive(Clone, Copy)]
struct Mix(f64);

impl Mix {
    fn number(self, from: f64, to: f64) -> f64 {
        from + (to - from) * self.0
    }

    fn byte(self, from: u8, to: u8) -> u8 {
        (self.number(from.into(), to.into()) + 0.5) as u8
    }

    fn color(self, from: Color, to: Color) -> Color {
        std::array::from_fn(|part| self.byte(from[part], to[part]))
    }

    fn edge(self, from: Edge, to: Edge) -> Edge {
        let bendable = |edge @ Edge([start, .., end]): Edge| match edge.is_straight() {
            true => Edge::curved(start, start.towards(end, 0.5), end),
            false => edge,
        };
        let (from, to) = (bendable(from), bendable(to));
        Edge(std::array::from_fn(|at| from.0[at].towards(to.0[at], self.0)))
    }

    fn paint(self, from: &Paint, to: &Paint) -> Paint {
        let mut mixed = from.clone();
        let mix_matrix = |own: &mut Matrix, other: &Matrix| {
            own.across = own.across.towards(other.across, self.0);
            own.down = own.down.towards(other.down, self.0);
            own.shift = own.shift.towards(other.shift, self.0);
        };
        match (&mut mixed, to) {
            (Paint::Solid(own), Paint::Solid(other)) => *own = self.color(*own, *other),
            (Paint::Bitmap { matrix, .. }, Paint::Bitmap { matrix: other, .. }) => {
                mix_matrix(matrix, other)
            }
            (
                Paint::Gradient { stops, matrix, .. },
                Paint::Gradient { stops: ends, matrix: other, .. },
            ) => {
                mix_matrix(matrix, other);
                for (own, end) in stops.iter_mut().zip(ends) {
                    *own = (self.byte(own.0, end.0), self.color(own.1, end.1));
                }
            }
            _ => {}
        }
        mixed
    }
}
