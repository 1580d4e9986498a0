//! A message: any attached bytes, then JSON that says where they are, then the JSON's length.

use std::ops::Range;

use footlight_runtime::Picture;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Default)]
pub struct Parcel(Vec<u8>);

/// It is a `Uint8Array` to the script.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Attachment {
    #[serde(rename = "$at")]
    at: usize,
    #[serde(rename = "$length")]
    length: usize,
}

#[derive(Serialize)]
pub(crate) struct Pixels {
    width: u32,
    height: u32,
    rgba: Attachment,
}

impl From<Vec<u8>> for Parcel {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }
}

impl Parcel {
    pub(crate) fn message<T: DeserializeOwned>(&self) -> Result<T, String> {
        let json = self.0.split_last_chunk().and_then(|(rest, length)| {
            rest.get(rest.len().checked_sub(u32::from_le_bytes(*length) as usize)?..)
        });
        serde_json::from_slice(json.unwrap_or_default()).map_err(|error| error.to_string())
    }

    pub(crate) fn attached(&self, Attachment { at, length }: Attachment) -> &[u8] {
        self.0.get(at..at.saturating_add(length)).unwrap_or_default()
    }

    pub(crate) fn attach(&mut self, bytes: &[u8]) -> Attachment {
        let at = self.0.len();
        self.0.extend_from_slice(bytes);
        Attachment { at, length: bytes.len() }
    }

    pub(crate) fn attach_picture(&mut self, picture: &Picture) -> Pixels {
        self.attach_part(picture, 0..picture.width() as usize, 0..picture.height() as usize)
    }

    pub(crate) fn attach_part(
        &mut self,
        picture: &Picture,
        columns: Range<usize>,
        rows: Range<usize>,
    ) -> Pixels {
        let (width, height) = (columns.len() as u32, rows.len() as u32);
        let (at, length) = (self.0.len(), size_of::<u32>() * columns.len() * rows.len());
        self.0.resize(at + length, 0);
        for (row, y) in self.0[at..].as_chunks_mut().0.chunks_mut(columns.len().max(1)).zip(rows) {
            let pixels = &picture.pixels()[y * picture.width() as usize..][columns.clone()];
            for (rgba, argb) in row.iter_mut().zip(pixels) {
                let swapped = (argb & 0xFF00_FF00) | (argb & 0x00FF_00FF).rotate_left(16);
                *rgba = swapped.to_le_bytes();
            }
        }
        Pixels { width, height, rgba: Attachment { at, length } }
    }

    pub(crate) fn seal(mut self, message: &impl Serialize) -> Vec<u8> {
        let start = self.0.len();
        serde_json::to_writer(&mut self.0, message).expect("plain data can be written to memory");
        let length = (self.0.len() - start) as u32;
        self.0.extend(length.to_le_bytes());
        self.0
    }
}
