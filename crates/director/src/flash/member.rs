//! A Flash movie or a vector shape, as a member.

use director_formats::MemberId;
use director_formats::cast::{FlashSettings, VectorShape};
use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

use super::{Figure, Reel, Source};
use crate::cast::{Casts, Media, StoredCast};
use crate::{Vm, sprites};

#[derive(Clone, Serialize, Deserialize)]
pub struct FlashMember {
    pub settings: FlashSettings,
    /// `None` for a Flash movie.
    pub figure: Option<Figure>,
    /// A vector shape has the one that Director made of it, until a script changes the shape.
    pub reel: Option<Reel>,
    /// Its linked file could not be opened.
    pub has_failed: bool,
}

impl FlashMember {
    /// A vector shape, or without one a Flash member that has no movie yet.
    pub fn blank(shape: Option<VectorShape>) -> Media {
        let (settings, figure) = (FlashSettings::default(), shape.map(Figure::new));
        Media::Flash(Box::new(Self { settings, figure, reel: None, has_failed: false }))
    }

    pub fn decode(
        cast: &StoredCast,
        stored: &director_formats::Member,
    ) -> director_formats::Result<Media> {
        let shape = stored.is_vector_shape().then(|| stored.vector_shape()).transpose()?;
        let source = Source::Member(cast.identity(), stored.number);
        let reel = match stored.flash_movie()?.map(|bytes| Reel::open(source, &bytes)).transpose() {
            Err(error) if shape.is_none() && stored.linked_file.is_none() => {
                return Ok(Media::Damaged(format!(
                    "{}: \"{}\": {error}",
                    cast.file_name(),
                    stored.name
                )));
            }
            reel => reel.ok().flatten(),
        };
        let (settings, figure) = (stored.flash_settings()?, shape.map(Figure::new));
        let mut member = Self { settings, figure, reel, has_failed: false };
        member.measure();
        Ok(Media::Flash(Box::new(member)))
    }

    fn measure(&mut self) {
        self.settings.rect = self.reel.as_ref().map_or(self.settings.rect, |reel| reel.movie.rect);
    }

    pub fn type_name(&self) -> &'static str {
        if self.figure.is_some() { "vectorShape" } else { "flash" }
    }

    pub fn size(&self) -> (i32, i32) {
        let rect = self.settings.fixed_rect.unwrap_or(self.settings.rect);
        (rect.width(), rect.height())
    }

    pub fn registration(&self) -> Point {
        let (width, height) = self.size();
        match self.figure.as_ref().and_then(Figure::registration) {
            Some(vertex) => vertex,
            None if self.settings.center_registration => Point::new(width / 2, height / 2),
            None => self.settings.registration,
        }
    }

    /// A registration point that is not centred stays where it is among the vertices.
    pub fn reshape<T>(&mut self, change: impl FnOnce(&mut VectorShape) -> T) -> Option<T> {
        let figure = self.figure.as_mut()?;
        let before = figure.rect();
        let outcome = change(figure.edit());
        let after = figure.rect();
        self.reel = None;
        if after != before {
            self.settings.rect = Rect::new(0, 0, after.width(), after.height());
            self.settings.registration =
                self.settings.registration + before.top_left() - after.top_left();
        }
        Some(outcome)
    }
}

pub fn member(casts: &Casts, id: MemberId) -> Option<&FlashMember> {
    if let Media::Flash(flash) = &casts.member(id)?.media { Some(flash) } else { None }
}

pub fn member_mut(casts: &mut Casts, id: MemberId) -> Option<&mut FlashMember> {
    if let Media::Flash(flash) = &mut casts.member_mut(id)?.media { Some(flash) } else { None }
}

/// Follows a Flash member's link, unless that has been done. False if the file is on its way.
pub fn open(vm: &mut Vm, id: MemberId) -> bool {
    member(&vm.host.movie.casts, id).is_none() || sprites::await_link(vm, id).is_ok()
}

pub fn load(vm: &mut Vm, id: MemberId, path: String, bytes: &[u8]) -> Result<(), String> {
    let reel = Reel::open(Source::File(path), bytes).map_err(|error| error.to_string())?;
    if let Some(member) = member_mut(&mut vm.host.movie.casts, id) {
        (member.reel, member.has_failed) = (Some(reel), false);
        member.measure();
    }
    Ok(())
}
