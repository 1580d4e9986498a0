//! The pictures that egui's meshes refer to.

use std::collections::BTreeMap;

use egui::epaint::{ImageData, ImageDelta};
use egui::{Pos2, TextureFilter, TextureId, TexturesDelta};

use super::pixel;

#[derive(Default)]
pub struct Textures {
    kept: BTreeMap<TextureId, Texture>,
    /// The shapes of the pass that freed these may still use them.
    freed: Vec<TextureId>,
}

pub struct Texture {
    pub size: [usize; 2],
    pub is_smooth: bool,
    pixels: Vec<u32>,
}

impl Textures {
    pub fn update(&mut self, delta: TexturesDelta) {
        for id in std::mem::replace(&mut self.freed, delta.free) {
            self.kept.remove(&id);
        }
        for (id, ImageDelta { image: ImageData::Color(image), options, pos }) in delta.set {
            let pixels: Vec<u32> = image.pixels.iter().copied().map(pixel::of).collect();
            let is_smooth = options.minification == TextureFilter::Linear;
            match (pos, self.kept.get_mut(&id)) {
                _ if pixels.is_empty() => {}
                (Some([x, y]), Some(texture)) => {
                    let rows = texture.pixels.chunks_exact_mut(texture.size[0]).skip(y);
                    for (row, patch) in rows.zip(pixels.chunks_exact(image.size[0])) {
                        row[x..][..patch.len()].copy_from_slice(patch);
                    }
                }
                _ => drop(self.kept.insert(id, Texture { size: image.size, is_smooth, pixels })),
            }
        }
    }

    pub fn get(&self, id: TextureId) -> Option<&Texture> {
        self.kept.get(&id)
    }
}

impl Texture {
    pub fn nearest(&self, uv: Pos2) -> u32 {
        self.at((uv.x * self.size[0] as f32) as usize, (uv.y * self.size[1] as f32) as usize)
    }

    pub fn bilinear(&self, uv: Pos2) -> u32 {
        let [(x, across), (y, down)] = [0, 1].map(|axis| {
            let place = (uv[axis] * self.size[axis] as f32 - 0.5).max(0.0);
            (place as usize, (place.fract() * 256.0) as u32)
        });
        let row = |y| pixel::mix(self.at(x, y), self.at(x.saturating_add(1), y), across);
        pixel::mix(row(y), row(y.saturating_add(1)), down)
    }

    fn at(&self, x: usize, y: usize) -> u32 {
        self.pixels[y.min(self.size[1] - 1) * self.size[0] + x.min(self.size[0] - 1)]
    }
}
