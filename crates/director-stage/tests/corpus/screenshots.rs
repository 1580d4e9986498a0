//! The first frames of the ink movies, against screenshots of Director 4 for Windows.

use std::path::Path;

use director_formats::{Cast, DirectorFile, Ink, MemberKind, Sprite};
use footlight_core::{Picture, Point, Rect};
use footlight_director_stage::{BitmapContent, Content, Layer, Mask, Scene, Stage, StageDepth};
use test_support::{Failed, files_below};

use crate::{bmp, open, palette};

/// A bitmap member and its registration point.
fn bitmap(file: &DirectorFile, cast: &Cast, number: u32) -> Result<(BitmapContent, Point), Failed> {
    let member = cast.member(number)?.ok_or("no member")?;
    let header = member.bitmap_header()?;
    let palette = palette(file, 1, header.palette)?;
    Ok((BitmapContent::of_member(member, "cast", palette)?, header.registration))
}

/// `None` for a linked picture.
fn layer(file: &DirectorFile, channel: u16, sprite: &Sprite) -> Result<Option<Layer>, Failed> {
    let cast = file.first_cast().ok_or("no cast")?;
    let member = cast.member(sprite.member.ok_or("no member")?.number)?.ok_or("no member")?;
    let (content, rect) = if member.kind == MemberKind::Shape {
        (Content::Shape(member.shape()?), Rect::sized(sprite.loc, sprite.width, sprite.height))
    } else if member.linked_file.is_some() {
        return Ok(None);
    } else {
        let (mut content, registration) = bitmap(file, cast, member.number)?;
        if sprite.ink == Ink::Mask {
            let (BitmapContent { image, palette, .. }, own) =
                bitmap(file, cast, member.number + 1)?;
            content.mask = Some(Mask { image, palette, offset: registration - own });
        }
        let (width, height) = (content.image.width() as i32, content.image.height() as i32);
        (Content::Bitmap(content), Rect::sized(sprite.loc - registration, width, height))
    };
    let Sprite { ink, opacity, fore_color, back_color, .. } = *sprite;
    let plain = Layer::new(channel.into(), content, rect);
    Ok(Some(Layer { ink, opacity, fore_color, back_color, ..plain }))
}

/// Each bitmap layer of a movie, with the number of its pixels that differ from the screenshot.
fn differences(path: &Path) -> Result<Vec<(Layer, usize)>, Failed> {
    let file = open(path)?;
    let config = file.config();
    let mut layers = Vec::new();
    for (channel, sprite) in file.score()?.sprites(1) {
        layers.extend(layer(&file, channel, sprite)?);
    }
    let mut stage = Stage::new(640, 480, StageDepth::for_movie(config.version, config.color_depth));
    stage.present(Scene::new(
        config.stage_color,
        palette(&file, 1, config.palette)?,
        layers.clone(),
    ));
    let name = path.file_name().ok_or("no name")?;
    let real = bmp::read(&path.with_file_name("scrbase").join(name).with_extension("BMP"))?;
    layers.retain(|layer| matches!(layer.content, Content::Bitmap(_)));
    let drawn = stage.picture();
    let count = |layer: Layer| {
        let count = count_differences(drawn, &real, layer.rect);
        (layer, count)
    };
    Ok(layers.into_iter().map(count).collect())
}

fn count_differences(drawn: &Picture, real: &Picture, area: Rect) -> usize {
    let row = |y| (area.left..area.right).map(move |x| (x as u32, y as u32));
    let differs = |&(x, y): &(u32, u32)| drawn.pixel(x, y) != real.pixel(x, y);
    (area.top..area.bottom).flat_map(row).filter(differs).count()
}

pub fn ink_cells(corpus: &Path) -> Result<(), Failed> {
    let (mut cells, mut wrong) = (0, Vec::new());
    for path in files_below(&corpus.join("conformance/D4-win")) {
        let name = path.file_name().ok_or("no name")?.to_string_lossy();
        if (name.starts_with("INK1B-") || name.starts_with("INK8B-")) && name.ends_with(".DIR") {
            for (layer, count) in differences(&path)? {
                cells += 1;
                wrong.extend((count > 0).then(|| format!("{name} {:?}: {count}", layer.ink)));
            }
        }
    }
    assert_eq!((cells, wrong), (252, Vec::new()));
    Ok(())
}

/// `INK8COL` draws all 256 colours with each of several inks.
pub fn every_index(corpus: &Path) -> Result<(), Failed> {
    let pictures = differences(&corpus.join("conformance/D4-win/INK8COL.DIR"))?;
    let counts: Vec<_> = pictures.iter().map(|(layer, count)| (layer.ink, *count)).collect();
    assert_eq!(counts.len(), 10);
    assert!(counts.iter().all(|(_, count)| *count == 0), "{counts:?}");
    Ok(())
}
