//! A Flash movie or a vector shape, as a member.

use director_formats::MemberId;
use director_formats::cast::{FlashSettings, VectorShape};
use footlight_core::{Point, Rect};
use serde::{Deserialize, Serialize};

use super::Figure;
use crate::cast::{Casts, Media};

#[derive(Clone, Serialize, Deserialize)]
pub struct FlashMember {
    pub settings: FlashSettings,
    /// `None` for a Flash movie.
    pub figure: Option<Figure>,
}

impl FlashMember {
    pub fn media(settings: FlashSettings, shape: Option<VectorShape>) -> Media {
        Media::Flash(Box::new(Self { settings, figure: shape.map(Figure::new) }))
    }

    pub fn decode(stored: &director_formats::Member) -> director_formats::Result<Media> {
        let shape = stored.is_vector_shape().then(|| stored.vector_shape()).transpose()?;
        Ok(Self::media(stored.flash_settings()?, shape))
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
