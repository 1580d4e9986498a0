//! Images in a saved state. The state gives only their keys, and an album has each of them once.
//!
//! This module is for `#[serde(with)]` on an `Rc<Image>`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use director_formats::bitmap::{Bitmap, Depth, Pixels};
use footlight_core::LoadError;
use footlight_core::saving::{lent, words};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Image, ImageOrigin};

/// The key, the width and the height.
type Label = (u64, u32, u32);

/// It is [lent](footlight_core::saving::lend) while a state is saved or loaded.
#[derive(Default)]
pub struct Album(RefCell<BTreeMap<Label, Rc<Image>>>);

/// An album as plain data.
#[derive(Serialize, Deserialize)]
pub struct Pages(Vec<(Label, Page)>);

#[derive(Serialize, Deserialize)]
enum Page {
    Asset(ImageOrigin),
    Indexed(Depth, #[serde(with = "serde_bytes")] Vec<u8>),
    Direct(Depth, #[serde(with = "words")] Vec<u32>),
    /// Why it has no pixels.
    Damaged(String),
}

pub fn serialize<S: Serializer>(image: &Rc<Image>, serializer: S) -> Result<S::Ok, S::Error> {
    if let Some(album) = lent::<Album>() {
        album.0.borrow_mut().insert(label_of(image), image.clone());
    }
    label_of(image).serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rc<Image>, D::Error> {
    let label = Label::deserialize(deserializer)?;
    let image = lent::<Album>().and_then(|album| album.0.borrow().get(&label).cloned());
    image.ok_or_else(|| de::Error::custom("an image is missing"))
}

fn label_of(image: &Image) -> Label {
    (image.key(), image.width(), image.height())
}

impl Album {
    pub fn pages(&self) -> Pages {
        Pages(self.0.borrow().iter().map(|(label, image)| (*label, Page::of(image))).collect())
    }

    pub fn from_pages(
        pages: Pages,
        find: impl Fn(&ImageOrigin) -> Result<Rc<Image>, LoadError>,
    ) -> Result<Self, LoadError> {
        let image = |(label, page): (Label, Page)| {
            let (key, width, height) = label;
            let own = |depth, pixels| {
                let bitmap = Bitmap::new(width, height, depth, pixels);
                let image = bitmap.map(|bitmap| Image::decoded(key, width, height, Ok(bitmap)));
                image.ok_or_else(|| LoadError::Damaged("an image does not fit its size".into()))
            };
            let image = match page {
                Page::Asset(origin) => find(&origin)?,
                Page::Indexed(depth, indices) => own(depth, Pixels::Indexed(indices))?,
                Page::Direct(depth, colors) => own(depth, Pixels::Direct(colors))?,
                Page::Damaged(cause) => Image::decoded(key, width, height, Err(cause)),
            };
            Ok((label, image))
        };
        Ok(Self(RefCell::new(pages.0.into_iter().map(image).collect::<Result<_, _>>()?)))
    }
}

impl Page {
    fn of(image: &Image) -> Self {
        if let Some(origin) = image.origin() {
            return Self::Asset(origin.clone());
        }
        match image.bitmap().map(|bitmap| (bitmap.depth(), bitmap.pixels())) {
            Ok((depth, Pixels::Indexed(indices))) => Self::Indexed(depth, indices.clone()),
            Ok((depth, Pixels::Direct(colors))) => Self::Direct(depth, colors.clone()),
            Err(cause) => Self::Damaged(cause.to_owned()),
        }
    }
}
