//! Drawing a scene. Whatever is damaged was reported when it was put up, and is left out here.

mod blend;
mod canvas;

use footlight_core::{Picture, Point, Rect, Rgb};

use crate::transition::Shot;
use crate::{Area, Game, SCREEN_WIDTH, Scene};
use canvas::{Canvas, points};

impl Scene {
    /// 320 by 200 pixels, without the pointer.
    pub fn picture(&self, game: &Game) -> Picture {
        let Some(transition) = self.transitions.running() else { return self.shot().draw(game) };
        let old = transition.from.as_ref().map(|shot| (shot, shot.draw(game)));
        let (mut picture, screen, new) = match &old {
            Some((shot, old)) if transition.ends_in_black => (old.clone(), &shot.screen, None),
            _ => {
                let new = self.shot().draw(game);
                (new.clone(), &self.screen, Some(new))
            }
        };
        let (area, old) = (screen.bounds(Area::Main), old.as_ref().map(|(_, old)| old));
        blend::blend(transition, area, old, new.as_ref(), &mut picture);
        picture
    }
}

impl Shot {
    fn draw(&self, game: &Game) -> Picture {
        let mut canvas = Canvas::new();
        canvas.look_through(self.screen.bounds(Area::Main), self.origin);
        self.draw_room(game, &mut canvas);
        if !self.screen.lights.show_room() {
            let patch = self.screen.lit_patch.unwrap_or_default();
            points(canvas.window())
                .filter(|&at| !is_lit(patch, at))
                .for_each(|at| canvas.set(at, 0));
        }
        canvas.draw_layer(game, &self.screen.overlay);
        self.draw_actors(game, &mut canvas);
        canvas.look_at_screen();
        canvas.draw_layer(game, &self.screen.panels);
        canvas.draw_layer(game, &self.screen.speech);
        let mut picture = canvas.to_picture(&self.colours);
        if self.screen.is_shaking {
            shake(&mut picture, self.screen.shake_phase);
        }
        picture
    }

    fn draw_room(&self, game: &Game, canvas: &mut Canvas) {
        let room = game.room(self.room).ok().filter(|_| self.room != 0);
        let background = room.map(|room| (&room.background, Point::default()));
        let objects = self.screen.stamps.iter().filter_map(|stamp| {
            Some((game.image(self.room, stamp.number, stamp.state)?, stamp.bounds.top_left()))
        });
        for (image, corner) in background.into_iter().chain(objects) {
            if let Ok(bitmap) = image.bitmap() {
                canvas.draw_bitmap(bitmap, corner, canvas.window());
            }
        }
    }

    fn draw_actors(&self, game: &Game, canvas: &mut Canvas) {
        /// In the dark an actor is grey, but for one colour that turns black.
        const GREY: u8 = 8;
        const OUTLINE: usize = 12;
        let mut unlit = [GREY; 32];
        unlit[OUTLINE] = 0;
        for sprite in &self.screen.sprites {
            let Ok(costume) = game.costume(sprite.costume) else { continue };
            let colours =
                if self.screen.lights.colour_actors() { &sprite.colours[..] } else { &unlit };
            canvas.draw_sprite(sprite, costume, colours, &self.shadows);
        }
    }
}

/// The flashlight's patch has rounded corners.
fn is_lit(patch: Rect, at: Point) -> bool {
    const INSETS: [i32; 8] = [8, 6, 4, 3, 2, 2, 1, 1];
    let from_side = (at.x - patch.left).min(patch.right - 1 - at.x);
    let from_end = (at.y - patch.top).min(patch.bottom - 1 - at.y);
    patch.contains(at) && INSETS.get(from_end as usize).is_none_or(|&inset| from_side >= inset)
}

/// The whole picture jumps down, to a new height every other jiffy.
fn shake(picture: &mut Picture, phase: u8) {
    const DROPS: [usize; 8] = [0, 2, 4, 2, 0, 4, 6, 2];
    let shift = DROPS[usize::from(phase / 2) % DROPS.len()] * SCREEN_WIDTH as usize;
    picture.pixels_mut().rotate_right(shift);
    picture.pixels_mut()[..shift].fill(Rgb::BLACK.to_pixel());
}
