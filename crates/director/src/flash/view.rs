//! Where a movie's picture goes in its sprite, and on the stage.

use ::flash::{Bounds, Matrix, Spot};
use director_formats::Sprite;
use director_formats::cast::{FlashSettings, OriginMode, ScaleMode};
use director_stage::Quad;
use footlight_core::Rect;

/// Whether the sprite's rectangle turns with the picture. Otherwise that turns inside it.
pub fn turns_whole(settings: &FlashSettings) -> bool {
    settings.obeys_score_rotation && settings.view.scale_mode == ScaleMode::AutoSize
}

/// From the movie's coordinates to those of an upright sprite of this size.
pub fn into_sprite(settings: &FlashSettings, movie: Rect, size: Spot, sprite: &Sprite) -> Matrix {
    let (view, movie) = (&settings.view, Bounds::from(movie));
    let ratio = |to: f64, from: f64| if from > 0.0 { to / from } else { 1.0 };
    let (across, down) = (ratio(size.x, movie.size().x), ratio(size.y, movie.size().y));
    let fit = match view.scale_mode {
        ScaleMode::AutoSize | ScaleMode::ExactFit => Spot::new(across, down),
        ScaleMode::ShowAll => Spot::new(across.min(down), across.min(down)),
        ScaleMode::NoBorder => Spot::new(across.max(down), across.max(down)),
        ScaleMode::NoScale => Spot::new(1.0, 1.0),
    };
    let origin = match view.origin_mode {
        OriginMode::Center => movie.center(),
        OriginMode::TopLeft => movie.least,
        OriginMode::Point => Spot::new(view.origin[0], view.origin[1]),
    };
    let fitted_origin = Matrix::scaling(fit.x, fit.y).apply(origin - movie.center()) + size * 0.5;
    let zoom = fit * ratio(view.scale, view.view_scale);
    let inside = if turns_whole(settings) { &Sprite::default() } else { sprite };
    let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
    Matrix::moving((origin + Spot::new(view.view_point[0], view.view_point[1])) * -1.0)
        .then(&Matrix::scaling(zoom.x, zoom.y))
        .then(&Matrix::scaling(sign(inside.flip_horizontal), sign(inside.flip_vertical)))
        .then(&Matrix::turning(view.rotation + f64::from(inside.rotation) / 100.0))
        .then(&Matrix::moving(fitted_origin))
}

pub fn size_of(rect: Rect) -> Spot {
    Spot::new(rect.width().into(), rect.height().into())
}

/// From the coordinates of an upright sprite to those of the stage, less `corner`.
pub fn onto_stage(rect: Rect, quad: Option<Quad>, corner: Spot) -> Matrix {
    let Some(quad) = quad else { return Matrix::moving(Spot::from(rect.top_left()) - corner) };
    let [origin, right, _, below] = quad.corners().map(|(x, y)| Spot::new(x, y) - corner);
    let size = size_of(rect);
    let (across, down) = ((right - origin) * (1.0 / size.x), (below - origin) * (1.0 / size.y));
    Matrix { across, down, shift: origin }
}
