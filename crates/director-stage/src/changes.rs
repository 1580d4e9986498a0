//! What has to be drawn to get from one scene to the next.

use footlight_core::Rect;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::fingerprint::fingerprint;
use crate::{Layer, Scene};

/// All that the stage needs to remember of a scene. It holds no assets, so it can be stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Outline {
    /// Stands for the stage colour, on which every pixel depends.
    background: u64,
    /// Stands for the palette, on which every layer depends.
    palette: u64,
    layers: Vec<Footprint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Footprint {
    key: u64,
    look: u64,
    bounds: Rect,
    trails: bool,
}

#[derive(Default)]
pub(crate) struct Changes {
    /// Areas to erase and draw afresh. They may overlap.
    pub repainted: Vec<Rect>,
    /// The places in the scene of layers with trails that go on top of what is there.
    pub stamped: Vec<usize>,
}

impl Footprint {
    fn of(layer: &Layer) -> Self {
        let (look, bounds) = (fingerprint(layer), layer.bounds());
        Self { key: layer.key, look, bounds, trails: layer.trails }
    }
}

impl Outline {
    pub fn of(scene: &Scene, is_indexed: bool) -> Self {
        // An index on an indexed stage stays the same pixel under any palette.
        let keeps_index = is_indexed && matches!(scene.color, director_formats::Color::Index(_));
        let palette = (!keeps_index).then_some(&scene.palette);
        Self {
            background: fingerprint(&(scene.color, palette)),
            palette: fingerprint(&(&scene.palette, scene.remap_palettes)),
            layers: scene.layers.iter().map(Footprint::of).collect(),
        }
    }

    pub fn has_trails(&self) -> bool {
        self.layers.iter().any(|layer| layer.trails)
    }

    pub fn changes_since(&self, before: Option<&Self>, stage: Rect) -> Changes {
        let Some(before) = before.filter(|before| before.background == self.background) else {
            return Changes { repainted: vec![stage], stamped: Vec::new() };
        };
        let mut changes = Changes::default();
        let mut repaint = |layer: &Footprint| {
            let area = layer.bounds.intersection(stage);
            changes.repainted.extend(area.filter(|area| changes.repainted.last() != Some(area)));
        };
        let places: FxHashMap<u64, usize> =
            before.layers.iter().enumerate().map(|(place, layer)| (layer.key, place)).collect();
        let mut is_kept = vec![false; before.layers.len()];
        // Layers that are kept must be in their old order among themselves.
        let mut earliest = 0;
        for (place, layer) in self.layers.iter().enumerate() {
            let old_place = places.get(&layer.key).copied().filter(|&old_place| {
                let is_same = before.layers[old_place] == *layer && before.palette == self.palette;
                is_same && old_place >= earliest
            });
            match old_place {
                Some(old_place) => (is_kept[old_place], earliest) = (true, old_place + 1),
                None if layer.trails => changes.stamped.push(place),
                None => repaint(layer),
            }
        }
        for (layer, is_kept) in before.layers.iter().zip(is_kept) {
            if !is_kept && !layer.trails {
                repaint(layer);
            }
        }
        changes
    }
}
