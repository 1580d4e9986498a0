//! Writing casts and a timeline as files.

mod cast;
mod config;
mod container;
mod out;
mod records;
mod score;
mod scripts;

use director_formats::container::MOVIE;
use director_formats::{Color, PaletteId};
use footlight_core::Rect;
pub(crate) use out::Out;
pub(crate) use score::score;

use self::config::Settings;
use self::container::Container;
use crate::Built;
use crate::cast::{Cast, Casts, DEFAULT_PALETTE};
use crate::error::Result;
use crate::project::Project;
use crate::source::MovieSource;
use crate::timeline::Timeline;

/// The cast number by which a member names the cast that it is in.
pub(crate) const OWN_CAST: i16 = -1;
const DEFAULT_STAGE: [i32; 2] = [320, 240];
const DEFAULT_TEMPO: u16 = 30;

/// A palette's number outside the score, where built-in ones count down from 0.
pub(crate) fn palette_number(palette: PaletteId) -> i16 {
    match palette {
        PaletteId::BuiltIn(number) => number + 1,
        PaletteId::Member(member) => member.number as i16,
    }
}

/// Whether a colour is RGB, and its bytes. An index takes the place of red.
fn color_bytes(color: Color) -> (bool, [u8; 3]) {
    match color {
        Color::Index(index) => (false, [index, 0, 0]),
        Color::Rgb(rgb) => (true, [rgb.red, rgb.green, rgb.blue]),
    }
}

pub(crate) fn files(
    project: &Project,
    source: &MovieSource,
    casts: &Casts,
    timeline: &Timeline,
) -> Result<Built> {
    let settings = settings(project, source, casts)?;
    let mut movie = begin_file(project, &settings, &casts.list[0]);
    let mut external = Vec::new();
    for (cast_lib, cast) in (1..).zip(&casts.list) {
        if let Some((path, _)) = &cast.external {
            let mut file = begin_file(project, &settings, cast);
            cast::write(project, &mut file, cast, MOVIE)?;
            external.push((path.clone(), file.finish()));
        } else {
            cast::write(project, &mut movie, cast, owner(project, cast_lib))?;
        }
    }
    if !project.is_version_4() {
        movie.add_child(MOVIE, b"MCsL", cast_list(project, casts)?);
    }
    movie.add_child(MOVIE, b"VWFI", Out::item_list(&[0; 16], &vec![vec![0, 0]; 5]));
    movie.add_child(MOVIE, b"VWSC", score(project, timeline));
    if !timeline.labels.is_empty() {
        movie.add_child(MOVIE, b"VWLB", score::labels(&timeline.labels));
    }
    Ok(Built { movie: movie.finish(), casts: external })
}

fn settings(project: &Project, source: &MovieSource, casts: &Casts) -> Result<Settings> {
    let [width, height] = source.stage.map_or(DEFAULT_STAGE, |size| size.pixels());
    if let Some(color) = &source.color {
        project.check_color(color.get_ref().0, &color.span())?;
    }
    let palette = source.palette.as_ref().map(|name| casts.palette(name)).transpose()?;
    Ok(Settings {
        stage: Rect::new(0, 0, width, height),
        color: source.color.as_ref().map_or(Color::WHITE, |color| color.get_ref().0),
        palette: palette.map_or(DEFAULT_PALETTE, |(id, _)| id),
        tempo: source.tempo.map_or(DEFAULT_TEMPO, |tempo| tempo.0),
    })
}

fn begin_file(project: &Project, settings: &Settings, first_cast: &Cast) -> Container {
    let mut file = Container::new(project);
    let tag = if project.is_version_4() { b"VWCF" } else { b"DRCF" };
    file.add_child(MOVIE, tag, config::write(project, settings, cast::range(first_cast)));
    file
}

/// The owner of an internal cast's chunks in the key table.
fn owner(project: &Project, cast_lib: u32) -> u32 {
    if project.is_version_4() { MOVIE } else { cast_lib << 16 | MOVIE }
}

fn cast_list(project: &Project, casts: &Casts) -> Result<Out> {
    const ITEMS_PER_CAST: u16 = 4;
    let mut items = vec![Vec::new()];
    for (cast_lib, cast) in (1..).zip(&casts.list) {
        let (path, owner) = match &cast.external {
            Some((_, link)) => (project.encode_name(link)?, MOVIE),
            None => (Vec::new(), owner(project, cast_lib)),
        };
        let [first, last] = cast::range(cast);
        let range = Out::new().u16(first).u16(last).u32(owner);
        items.extend([project.encode_name(&cast.name)?, path, vec![0, 0], range.into()]);
    }
    let header = Out::new().u16(0).u16(casts.list.len() as u16).u16(ITEMS_PER_CAST).u16(0);
    Ok(Out::item_list(&header, &items))
}
