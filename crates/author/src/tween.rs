//! A sprite's cell in each of its frames, from its key frames.

use std::ops::RangeInclusive;

use director_formats::{Color, MemberKind, Sprite};
use footlight_core::{Point, Rect, Rgb};
use toml::Spanned;

use crate::cast::{Casts, Slot};
use crate::document::Place;
use crate::error::Result;
use crate::members::Member;
use crate::project::Project;
use crate::source::{ColorValue, KeySource, SpriteSource};

const MOST_DEGREES: f64 = 1e6;
const MEMBER_SPRITE: u8 = 16;

/// What a sprite is in one frame.
pub(crate) struct Cell {
    pub sprite: Sprite,
    pub slot: Slot,
    /// What it covers, rotation and skew aside.
    pub bounds: Rect,
}

trait Mix: Copy {
    /// The value `step` of `steps` along the way to `other`.
    fn mix(self, other: Self, step: i64, steps: i64) -> Self;
}

impl Mix for i32 {
    fn mix(self, other: Self, step: i64, steps: i64) -> Self {
        let distance = (i64::from(other) - i64::from(self)) * step;
        self + (2 * distance + steps).div_euclid(2 * steps) as i32
    }
}

impl Mix for [i32; 2] {
    fn mix(self, other: Self, step: i64, steps: i64) -> Self {
        [0, 1].map(|axis| self[axis].mix(other[axis], step, steps))
    }
}

impl Mix for Color {
    fn mix(self, other: Self, step: i64, steps: i64) -> Self {
        let mix = |from: u8, to: u8| i32::from(from).mix(to.into(), step, steps) as u8;
        match (self, other) {
            (Self::Index(from), Self::Index(to)) => Self::Index(mix(from, to)),
            (Self::Rgb(from), Self::Rgb(to)) => Self::Rgb(Rgb::new(
                mix(from.red, to.red),
                mix(from.green, to.green),
                mix(from.blue, to.blue),
            )),
            _ => self,
        }
    }
}

struct Keys {
    /// In the order of their frames, starting with the sprite's first.
    keys: Vec<KeySource>,
    tween: bool,
}

impl Keys {
    /// A property moves between the keys that give it; `default` stands in at the first frame.
    fn value<T: Mix>(&self, frame: u16, default: T, get: impl Fn(&KeySource) -> Option<T>) -> T {
        let mut before = (self.keys[0].frame.0, default);
        for (at, value) in self.keys.iter().filter_map(|key| Some((key.frame.0, get(key)?))) {
            if at <= frame {
                before = (at, value);
            } else if self.tween {
                return before.1.mix(value, (frame - before.0).into(), (at - before.0).into());
            }
        }
        before.1
    }
}

pub(crate) fn cells(
    project: &Project,
    casts: &Casts,
    source: &Spanned<SpriteSource>,
    frames: &RangeInclusive<u16>,
) -> Result<Vec<Cell>> {
    let keys = read_keys(project, source, frames)?;
    let source = source.get_ref();
    let cell = |frame| {
        let mut passed = keys.keys.iter().rev().filter(|key| key.frame.0 <= frame);
        let name = passed.find_map(|key| key.member.as_ref()).unwrap_or(&source.member);
        let (slot, member) = casts.find(name, "a visible member", is_visible)?;
        let sprite = Sprite {
            type_number: type_number(project, &member.kind),
            member: Some(casts.id(slot)),
            ..tweened(source, &keys, member, frame)
        };
        Ok(Cell { sprite, slot, bounds: bounds(&sprite, member.bounds) })
    };
    frames.clone().map(cell).collect()
}

fn read_keys(
    project: &Project,
    source: &Spanned<SpriteSource>,
    frames: &RangeInclusive<u16>,
) -> Result<Keys> {
    let mut keys = vec![source.get_ref().first_key(*frames.start())];
    check_key(project, &keys[0], &source.span())?;
    let mut earliest = *frames.start();
    for key in &source.get_ref().keys {
        let (frame, last) = (key.get_ref().frame.0, *frames.end());
        let cause = format!("this key's frame must be from {earliest} to {last}");
        project.require((earliest..=last).contains(&frame), &key.span(), cause)?;
        check_key(project, key.get_ref(), &key.span())?;
        keys.push(key.get_ref().clone());
        earliest = frame + 1;
    }
    Ok(Keys { keys, tween: source.get_ref().tween.unwrap_or(true) })
}

fn check_key(project: &Project, key: &KeySource, place: &Place) -> Result<()> {
    for angle in [key.rotation, key.skew].into_iter().flatten() {
        project.later_feature(true, place, "rotation or skew")?;
        project.require(angle.abs() <= MOST_DEGREES, place, "the angle is too large")?;
    }
    let mut colors = [key.color, key.background].into_iter().flatten();
    colors.try_for_each(|color| project.check_color(color.0, place))
}

fn tweened(source: &SpriteSource, keys: &Keys, member: &Member, frame: u16) -> Sprite {
    let hundredths = |degrees: f64| (degrees * 100.0).round() as i32;
    let color = |color: Option<ColorValue>| color.map(|color| color.0);
    let natural_size = [member.bounds.width(), member.bounds.height()];
    let [x, y] = keys.value(frame, [0, 0], |key| Some(key.at?.0.map(i32::from)));
    let size = keys.value(frame, natural_size, |key| Some(key.size?.pixels()));
    let opacity = keys.value(frame, 255, |key| Some((i32::from(key.blend?.0) * 255 + 50) / 100));
    Sprite {
        loc: Point::new(x, y),
        width: size[0],
        height: size[1],
        stretch: size != natural_size || source.size.is_some(),
        ink: source.ink.map(|ink| ink.0).unwrap_or_default(),
        opacity: opacity as u8,
        fore_color: keys.value(frame, member.color, |key| color(key.color)),
        back_color: keys.value(frame, Color::WHITE, |key| color(key.background)),
        line_size: member.line_size,
        trails: source.trails,
        moveable: source.moveable,
        editable: source.editable,
        flip_horizontal: source.flip_h,
        flip_vertical: source.flip_v,
        rotation: keys.value(frame, 0, |key| key.rotation.map(hundredths)),
        skew: keys.value(frame, 0, |key| key.skew.map(hundredths)),
        ..Sprite::default()
    }
}

fn is_visible(kind: &MemberKind) -> bool {
    !matches!(kind, MemberKind::Script(_) | MemberKind::Sound | MemberKind::Palette)
}

/// Director 4 still has a sprite type for some kinds of member.
fn type_number(project: &Project, kind: &MemberKind) -> u8 {
    match kind {
        _ if !project.is_version_4() => MEMBER_SPRITE,
        MemberKind::Bitmap => 1,
        MemberKind::Field => 7,
        MemberKind::Button => 8,
        _ => MEMBER_SPRITE,
    }
}

fn bounds(sprite: &Sprite, natural: Rect) -> Rect {
    let scale = |offset: i32, size: i32, natural: i32| offset.saturating_mul(size) / natural.max(1);
    let corner = Point::new(
        scale(natural.left, sprite.width, natural.width()),
        scale(natural.top, sprite.height, natural.height()),
    );
    Rect::sized(sprite.loc + corner, sprite.width, sprite.height)
}
