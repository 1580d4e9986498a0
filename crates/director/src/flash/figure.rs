//! A vector shape as an outline, made as the Flash movies are that Director saves beside its own.

use std::cell::OnceCell;
use std::rc::Rc;

use ::flash::{Bounds, Drawing, Edge, Matrix, Paint, Shape, Spot, Tint};
use director_formats::cast::{FillMode, GradientKind, VectorShape, Vertex};
use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

/// A gradient has room for eight colours.
pub const MOST_CYCLES: i32 = 7;
/// The least that Flash can measure, by which even a shape without a stroke is enlarged.
const TWIP: f64 = 0.05;

#[derive(Clone, Serialize, Deserialize)]
pub struct Figure {
    shape: VectorShape,
    /// `the regPointVertex`, or 0.
    pub registered_vertex: i32,
    #[serde(skip)]
    outline: OnceCell<(Rc<Shape>, Rect)>,
}

impl Figure {
    pub fn new(shape: VectorShape) -> Self {
        Self { shape, registered_vertex: 0, outline: OnceCell::new() }
    }

    pub fn shape(&self) -> &VectorShape {
        &self.shape
    }

    pub(super) fn edit(&mut self) -> &mut VectorShape {
        self.outline.take();
        &mut self.shape
    }

    /// What the member shows, in the coordinates of its vertices.
    pub fn rect(&self) -> Rect {
        self.outline().1
    }

    pub(super) fn registration(&self) -> Option<Point> {
        let index = usize::try_from(self.registered_vertex).ok()?.checked_sub(1)?;
        Some((*self.shape.vertices.get(index)?)?.point - self.rect().top_left())
    }

    pub(super) fn drawing(&self, to: &Matrix) -> Drawing {
        let ((shape, rect), mut drawing) = (self.outline(), Drawing::default());
        drawing.add(
            shape.clone(),
            Matrix::moving(Spot::from(rect.top_left()) * -1.0).then(to),
            Tint::NONE,
        );
        drawing
    }

    fn outline(&self) -> &(Rc<Shape>, Rect) {
        self.outline.get_or_init(|| {
            let shape = &self.shape;
            let edges = edges(shape);
            let bounds = bounds(&edges, shape.stroke_width);
            let key = xxhash_rust::xxh3::xxh3_64(format!("{shape:?}").as_bytes());
            let mut outline = Shape::new(key, bounds);
            if let Some(paint) = fill(shape, bounds) {
                outline = outline.filled(paint, edges.clone());
            }
            if shape.stroke_width > 0.0 {
                outline = outline.stroked(shape.stroke_color.into(), shape.stroke_width, edges);
            }
            (Rc::new(outline), bounds.pixels())
        })
    }
}

fn edges(shape: &VectorShape) -> Vec<Edge> {
    let edge = |(from, to): (&Vertex, &Vertex)| {
        let (near, far) = (from.point + from.handles[0], to.point + to.handles[1]);
        Edge([from.point, near, far, to.point].map(Spot::from))
    };
    let curves = shape.vertices.split(Option::is_none).map(|curve| curve.iter().flatten());
    let pairs = curves.flat_map(|curve| {
        let closing = curve.clone().take(shape.closed.into());
        curve.clone().zip(curve.skip(1).chain(closing))
    });
    pairs.map(edge).collect()
}

/// Director leaves room for twice the stroke, except where a straight edge begins.
fn bounds(edges: &[Edge], stroke_width: f64) -> Bounds {
    let around = |spot: Spot, by: f64| [spot - Spot::new(by, by), spot + Spot::new(by, by)];
    let spots = edges.iter().flat_map(|edge| {
        let bare = usize::from(edge.is_straight());
        let start = around(edge.0[0], if stroke_width > 0.0 { TWIP } else { 0.0 });
        let rest = edge.flattened(&Matrix::IDENTITY).skip(bare);
        rest.flat_map(move |spot| around(spot, stroke_width)).chain(start)
    });
    Bounds::around(spots).unwrap_or_default()
}

fn fill(shape: &VectorShape, bounds: Bounds) -> Option<Paint> {
    match shape.fill_mode {
        _ if !shape.closed => None,
        FillMode::None => None,
        FillMode::Solid => Some(shape.fill_color.into()),
        FillMode::Gradient => {
            let is_radial = shape.gradient == GradientKind::Radial;
            let cycles = shape.fill_cycles.clamp(1, MOST_CYCLES) as u8;
            let colors = [shape.fill_color, shape.end_color].map(|it| it.to_pixel().to_be_bytes());
            let stop = |index: u8| (u8::MAX / cycles * index, colors[usize::from(index % 2)]);
            let reach = bounds.size() * (shape.fill_scale / if is_radial { 100.0 } else { 200.0 });
            let matrix = Matrix::turning(shape.fill_direction)
                .then(&Matrix::scaling(reach.x, reach.y))
                .then(&Matrix::moving(bounds.center() + shape.fill_offset.into()));
            Some(Paint::Gradient { is_radial, stops: (0..=cycles).map(stop).collect(), matrix })
        }
    }
}
