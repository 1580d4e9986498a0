//! Fills triangles, and the upright rectangles that glyphs and pictures are.
//!
//! A pixel is painted if its centre is inside, or on the top or left edge, so shapes that share an
//! edge paint no pixel twice.

use std::ops::Range;

use egui::epaint::{Mesh, Vertex};
use egui::{Color32, Rect, pos2};

use super::textures::Texture;
use super::{Layer, pixel};

pub struct Brush<'a> {
    layer: &'a mut Layer,
    texture: &'a Texture,
    /// The columns and the rows that may be painted.
    clip: [Range<usize>; 2],
    scale: f32,
}

impl<'a> Brush<'a> {
    pub fn new(layer: &'a mut Layer, texture: &'a Texture, clip: Rect, scale: f32) -> Self {
        let clip = [0, 1].map(|axis| {
            covered(clip.min[axis] * scale, clip.max[axis] * scale, &(0..layer.size[axis] as usize))
        });
        Self { layer, texture, clip, scale }
    }

    pub fn draw(&mut self, mesh: &Mesh) {
        let scale = self.scale;
        let vertex = |index: u32| {
            let vertex = mesh.vertices[index as usize];
            Vertex { pos: vertex.pos * scale, ..vertex }
        };
        let mut triangles: &[[u32; 3]] = mesh.indices.as_chunks().0;
        while let [first, rest @ ..] = triangles {
            triangles = rest;
            if let [[c, b, d], rest @ ..] = rest
                && [*b, *c] == first[1..]
                && let corners = [first[0], *b, *c, *d].map(vertex)
                && is_upright_rectangle(&corners)
            {
                self.rectangle(corners[0], corners[3]);
                triangles = rest;
            } else {
                self.triangle(first.map(vertex));
            }
        }
    }

    fn rectangle(&mut self, start: Vertex, end: Vertex) {
        let [columns, rows] =
            [0, 1].map(|axis| covered(start.pos[axis], end.pos[axis], &self.clip[axis]));
        let (texture, tint) = (self.texture, pixel::of(start.color));
        let step = (end.uv - start.uv) / (end.pos - start.pos);
        let is_scaled = (step.x * texture.size[0] as f32 - 1.0).abs() > 0.001;
        let sample =
            if texture.is_smooth && is_scaled { Texture::bilinear } else { Texture::nearest };
        for y in rows {
            let row = self.layer.row(y, columns.clone());
            if start.uv == end.uv {
                fill(row, pixel::tinted(texture.nearest(start.uv), tint));
                continue;
            }
            for (below, x) in row.iter_mut().zip(columns.clone()) {
                let uv = start.uv + (pos2(centre(x), centre(y)) - start.pos) * step;
                *below = pixel::over(pixel::tinted(sample(texture, uv), tint), *below);
            }
        }
    }

    fn triangle(&mut self, mut corners: [Vertex; 3]) {
        corners.sort_by(|one, other| one.pos.y.total_cmp(&other.pos.y));
        let [top, middle, bottom] = corners;
        let is_flat = corners.iter().all(|it| (it.color, it.uv) == (top.color, top.uv));
        let flat = pixel::tinted(self.texture.nearest(top.uv), pixel::of(top.color));
        for y in covered(top.pos.y, bottom.pos.y, &self.clip[1]) {
            let cut = |from: Vertex, to: Vertex| {
                between(from, to, (centre(y) - from.pos.y) / (to.pos.y - from.pos.y))
            };
            let long = cut(top, bottom);
            let short =
                if centre(y) < middle.pos.y { cut(top, middle) } else { cut(middle, bottom) };
            let (left, right) =
                if long.pos.x < short.pos.x { (long, short) } else { (short, long) };
            let columns = covered(left.pos.x, right.pos.x, &self.clip[0]);
            let row = self.layer.row(y, columns.clone());
            if is_flat {
                fill(row, flat);
                continue;
            }
            for (below, x) in row.iter_mut().zip(columns) {
                let share = (centre(x) - left.pos.x) / (right.pos.x - left.pos.x);
                let tint = pixel::mix(pixel::of(left.color), pixel::of(right.color), weight(share));
                let own = self.texture.nearest(left.uv.lerp(right.uv, share));
                *below = pixel::over(pixel::tinted(own, tint), *below);
            }
        }
    }
}

/// As egui orders them: along the top, and then along the bottom.
fn is_upright_rectangle(corners: &[Vertex; 4]) -> bool {
    let [start, top_right, bottom_left, end] = *corners;
    let corner = |across: Vertex, down: Vertex| Vertex {
        pos: pos2(across.pos.x, down.pos.y),
        uv: pos2(across.uv.x, down.uv.y),
        color: start.color,
    };
    start.pos.x < end.pos.x
        && start.pos.y < end.pos.y
        && end.color == start.color
        && [top_right, bottom_left] == [corner(end, start), corner(start, end)]
}

fn between(from: Vertex, to: Vertex, share: f32) -> Vertex {
    let mixed = pixel::mix(pixel::of(from.color), pixel::of(to.color), weight(share));
    let [alpha, red, green, blue] = mixed.to_be_bytes();
    Vertex {
        pos: from.pos + (to.pos - from.pos) * share,
        uv: from.uv.lerp(to.uv, share),
        color: Color32::from_rgba_premultiplied(red, green, blue, alpha),
    }
}

fn weight(share: f32) -> u32 {
    ((share * 256.0 + 0.5) as u32).min(256)
}

fn fill(row: &mut [u32], colour: u32) {
    match colour >> 24 {
        0xFF => row.fill(colour),
        _ => row.iter_mut().for_each(|below| *below = pixel::over(colour, *below)),
    }
}

fn centre(index: usize) -> f32 {
    index as f32 + 0.5
}

/// The pixels among `within` whose centres are from `start` up to `end`.
fn covered(start: f32, end: f32, within: &Range<usize>) -> Range<usize> {
    let [start, end] =
        [start, end].map(|edge| ((edge - 0.5).ceil() as usize).clamp(within.start, within.end));
    start..end.max(start)
}
