//! Between the coordinates of the stage and those of a sprite's member.

use footlight_core::{Point, Rect};
use lingo::{Args, Result, Value};

use super::{Function, Topic, sprites, values};
use crate::Vm;
use crate::reference::SPRITES;

pub const TOPIC: Topic = Topic {
    name: "Coordinates",
    functions: &[
        Function::new("mapMemberToStage", 2..=2, member_to_stage).of(SPRITES).since(700),
        Function::new("mapStageToMember", 2..=2, stage_to_member).of(SPRITES).since(700),
    ],
    properties: &[],
};

/// Corners are kept in fractions of a pixel, so a whole number may come out a little below itself.
const ROUNDING_ERROR: f64 = 1.0 / 64.0;

/// Takes (x, y, 1) to a multiple of (x, y, 1).
struct Homography([[f64; 3]; 3]);

impl Homography {
    /// From a member of this size to the corners of a sprite, clockwise from its top left one.
    fn onto([(x0, y0), (x1, y1), (x2, y2), (x3, y3)]: [(f64, f64); 4], size: Point) -> Self {
        let (excess_x, excess_y) = (x0 - x1 + x2 - x3, y0 - y1 + y2 - y3);
        let area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
        let across = (excess_x * (y3 - y2) - excess_y * (x3 - x2)) / area;
        let down = (excess_y * (x1 - x2) - excess_x * (y1 - y2)) / area;
        let rows = [
            [x1 - x0 + across * x1, x3 - x0 + down * x3, x0],
            [y1 - y0 + across * y1, y3 - y0 + down * y3, y0],
            [across, down, 1.0],
        ];
        Self(rows.map(|[x, y, one]| [x / f64::from(size.x), y / f64::from(size.y), one]))
    }

    /// The adjugate does for an inverse, since multiples make no difference.
    fn inverse(&self) -> Self {
        let at = |row: usize, column: usize| self.0[row % 3][column % 3];
        let cofactor = |row: usize, column: usize| {
            at(row + 1, column + 1) * at(row + 2, column + 2)
                - at(row + 1, column + 2) * at(row + 2, column + 1)
        };
        Self([0, 1, 2].map(|row| [0, 1, 2].map(|column| cofactor(column, row))))
    }

    /// Not numbers, for a sprite without area.
    fn apply(&self, point: Point, offset: f64) -> [f64; 2] {
        let [x, y] = [point.x, point.y].map(|part| f64::from(part) + offset);
        let [x, y, weight] = self.0.map(|row| row[0] * x + row[1] * y + row[2]);
        [x / weight, y / weight]
    }
}

/// The way from a sprite's member to the stage, and the member's size.
fn mapping(vm: &Vm, me: &Value) -> Option<(Homography, Point)> {
    let (movie, sprite) = (&vm.host.movie, sprites::sprite(vm, me));
    let upright @ Rect { left, top, right, bottom } = movie.casts.upright_rect(&sprite);
    let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
    let quad = movie.sprite_quad(sprites::number(me)?, upright);
    let corners = quad.map_or(corners.map(|(x, y)| (x.into(), y.into())), |quad| quad.corners());
    let extent = movie.casts.extent(sprite.member?).unwrap_or(upright);
    let size = Point::new(extent.width(), extent.height());
    (!extent.is_empty()).then(|| (Homography::onto(corners, size), size))
}

fn answer(vm: &mut Vm, point: Option<Point>) -> Result<Value> {
    point.map_or(Ok(Value::Void), |point| values::from_point(vm, point))
}

fn member_to_stage(vm: &mut Vm, args: Args) -> Result<Value> {
    let point = values::point(vm, &args[1])?;
    let mapped = mapping(vm, &args[0]).and_then(|(to_stage, size)| {
        let is_inside = (0..=size.x).contains(&point.x) && (0..=size.y).contains(&point.y);
        let [x, y] = to_stage.apply(point, 0.0).map(libm::round);
        (is_inside && (x + y).is_finite()).then_some(Point::new(x as i32, y as i32))
    });
    answer(vm, mapped)
}

/// A point counts as on the sprite if it is so itself, or if the middle of its pixel is.
fn stage_to_member(vm: &mut Vm, args: Args) -> Result<Value> {
    let point = values::point(vm, &args[1])?;
    let mapped = mapping(vm, &args[0]).and_then(|(to_stage, size)| {
        let to_member = to_stage.inverse();
        let pixel = |offset| {
            let [x, y] =
                to_member.apply(point, offset).map(|part| libm::floor(part + ROUNDING_ERROR));
            let pixel = Point::new(x as i32, y as i32);
            ((x + y).is_finite() && Rect::new(0, 0, size.x, size.y).contains(pixel))
                .then_some(pixel)
        };
        pixel(0.0).or_else(|| pixel(0.5))
    });
    answer(vm, mapped)
}
