//! Cast members as they are now, with what scripts have done to them.

use director_formats::MemberId;
use director_formats::bitmap::Depth;
use director_formats::palette::Palette;
use footlight_core::Picture;
use footlight_core::inspection::{Asset, AssetId, Preview, Waveform};

use super::{asset_id, member_id};
use crate::Vm;
use crate::cast::{Bitmap, Media};
use crate::movie::Movie;

/// A palette is shown as a square of so many colours a side.
const SWATCHES: u32 = 16;

pub fn all(movie: &Movie) -> Vec<Asset> {
    let libraries = movie.casts.in_search_order();
    let members = libraries.flat_map(|(cast_lib, library)| {
        library.numbers().into_iter().map(move |number| Asset {
            id: asset_id(MemberId::new(cast_lib, number)),
            group: library.name.clone(),
            name: library.name_of(number).unwrap_or_default().to_owned(),
        })
    });
    members.collect()
}

pub fn preview(vm: &Vm, movie: &Movie, asset: AssetId) -> Preview {
    let (id, casts) = (member_id(asset), &movie.casts);
    let Some(member) = casts.member(id) else { return Preview::default() };
    let mut preview = Preview {
        kind: member.media.type_name().to_owned(),
        script: casts.script(id).and_then(|script| vm.heap[script].identity()),
        ..Preview::default()
    };
    let facts = &mut preview.facts;
    if let Some(extent) = casts.extent(id) {
        facts.push(("Size", format!("{} x {}", extent.width(), extent.height())));
        facts.push(("Registration", format!("{}, {}", -extent.left, -extent.top)));
    }
    match &member.media {
        Media::Bitmap(bitmap) => {
            facts.push(("Depth", format!("{} bits", bitmap.depth)));
            match picture(movie, bitmap, id.cast_lib) {
                Ok(picture) => preview.picture = Some(picture),
                Err(cause) => facts.push(("Damage", cause.to_owned())),
            }
        }
        Media::Text(text) => preview.text = Some(text.string().replace('\r', "\n")),
        Media::Palette(palette) => preview.picture = Some(swatches(palette)),
        Media::Flash(_) => {
            let image = crate::flash::member_image(movie, id);
            preview.picture =
                image.and_then(|it| Some(it.bitmap().ok()?.to_picture(&movie.palette())));
        }
        Media::FilmLoop(film) => facts.push(("Frames", film.score.frame_count().to_string())),
        Media::Script(kind) => facts.push(("Kind", format!("{kind:?}").to_lowercase())),
        Media::Sound(sound) if sound.loops => facts.push(("Loops", "yes".to_owned())),
        Media::Damaged(cause) => facts.push(("Damage", cause.clone())),
        _ => {}
    }
    facts.extend(member.link.clone().map(|link| ("Linked file", link)));
    facts.extend(casts.is_modified(id).then(|| ("Changed", "by a script".to_owned())));
    facts.extend((!member.comments.is_empty()).then(|| ("Comments", member.comments.clone())));
    preview
}

pub fn waveform(movie: &Movie, asset: AssetId) -> Option<Waveform> {
    let member = movie.casts.member(member_id(asset))?;
    let stored = member.stored.as_ref().filter(|_| matches!(member.media, Media::Sound(_)))?;
    let sound = stored.sound().ok()?;
    let (hertz, channels) = (sound.rate().hertz(), sound.channels());
    Some(Waveform { hertz, channels, samples: sound.samples().to_vec() })
}

fn picture<'a>(movie: &Movie, bitmap: &'a Bitmap, cast_lib: u16) -> Result<Picture, &'a str> {
    const OPAQUE: u32 = 0xFF00_0000;
    let named = || movie.casts.palette(bitmap.palette, cast_lib);
    let palette = bitmap.own_palette.clone().or_else(named).unwrap_or_else(|| movie.palette());
    let mut picture = bitmap.image.bitmap()?.to_picture(&palette);
    if !(bitmap.use_alpha && bitmap.depth == Depth::ThirtyTwo.bits()) {
        picture.pixels_mut().iter_mut().for_each(|pixel| *pixel |= OPAQUE);
    }
    Ok(picture)
}

fn swatches(palette: &Palette) -> Picture {
    let mut picture = Picture::filled(SWATCHES, SWATCHES, 0);
    for (pixel, color) in picture.pixels_mut().iter_mut().zip(palette.colors()) {
        *pixel = color.to_pixel();
    }
    picture
}
