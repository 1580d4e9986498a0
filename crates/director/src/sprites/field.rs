//! The properties of a sprite that Lingo can take over from the score one by one.

use director_formats::Sprite;
use serde::{Deserialize, Serialize};

macro_rules! fields {
    ($($field:ident: $($($part:ident).+),+;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Field {
            $($field,)*
        }

        impl Fields {
            /// Copies from `cell` each field that is not in this set. Given the cell before it,
            /// copies only those that the score has changed since.
            pub fn copy_others(self, cell: &Sprite, before: Option<&Sprite>, sprite: &mut Sprite) {
                $(
                    let changed = |before: &Sprite| $(before.$($part).+ != cell.$($part).+)||+;
                    if !self.has(Field::$field) && before.is_none_or(changed) {
                        $(sprite.$($part).+ = cell.$($part).+;)+
                    }
                )*
            }
        }
    };
}

fields! {
    Member: member, kind, type_number;
    LocH: loc.x;
    LocV: loc.y;
    Size: width, height, stretch;
    Ink: ink;
    Blend: opacity;
    ForeColor: fore_color;
    BackColor: back_color;
    LineSize: line_size;
    Trails: trails;
    Moveable: moveable;
    Editable: editable;
    FlipH: flip_horizontal;
    FlipV: flip_vertical;
    Rotation: rotation;
    Skew: skew;
    Script: script;
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Fields(u32);

impl Fields {
    pub fn has(self, field: Field) -> bool {
        self.0 & 1 << field as u32 != 0
    }

    pub fn add(&mut self, field: Field) {
        self.0 |= 1 << field as u32;
    }
}
