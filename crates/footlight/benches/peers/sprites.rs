//! A thousand moving sprites, against the same blits by `benches/sprites/pixman.c`.

use std::hint::black_box;
use std::process::Command;

use director_formats::bitmap::Bitmap;
use director_formats::palette::BuiltInPalette;
use director_formats::{Color, Ink};
use director_stage::{
    BitmapContent, Content, Image, Layer, Scene, SharedPalette, Stage, StageDepth,
};
use footlight_runtime::{Picture, Point, Rect};
use test_support::repository;

use crate::measure::Target::AtMost;
use crate::measure::{Table, output_of, race, seconds};

const WIDTH: i32 = 640;
const HEIGHT: i32 = 480;
const SIDE: i32 = 64;
const PICTURES: i32 = 16;
const SPRITES: i32 = 1000;
const FRAMES: i32 = 200;

pub fn run(table: &mut Table) {
    let folder = tempfile::tempdir().unwrap();
    let pixman = folder.path().join("pixman");
    let flags = output_of(Command::new("pkg-config").args(["--cflags", "--libs", "pixman-1"]));
    let mut compiler = Command::new("cc");
    compiler.args(["-O2", "-Wall", "-Wextra", "-Werror", "-o"]).arg(&pixman);
    compiler.arg(repository().join("benches/sprites/pixman.c")).args(flags.split_whitespace());
    output_of(&mut compiler);
    let inks = [("copy", Ink::Copy, 255), ("matte", Ink::Matte, 255), ("blend", Ink::Copy, 128)];
    for (name, ink, opacity) in inks {
        let times = race([&mut || seconds(|| draw(ink, opacity)), &mut || {
            output_of(Command::new(&pixman).arg(name)).trim().parse().unwrap()
        }]);
        table.times(name, times, AtMost(1.25));
    }
}

/// A coloured disc on white.
fn disc(number: i32, palette: &SharedPalette) -> Content {
    let pixel = |place: i32| {
        let (x, y) = (place % SIDE, place / SIDE);
        let is_inside = (x - 32).pow(2) + (y - 32).pow(2) < 30 * 30;
        0xFF00_0000 | if is_inside { (number << 20 | x << 10 | y << 1) as u32 } else { 0xFF_FFFF }
    };
    let pixels = (0..SIDE * SIDE).map(pixel).collect();
    let picture = Picture::from_pixels(SIDE as u32, SIDE as u32, pixels).unwrap();
    Content::Bitmap(BitmapContent::new(Image::new(Bitmap::from_picture(&picture)), palette.clone()))
}

/// Unlike pixman's, this time includes making each scene and finding what changed in it.
fn draw(ink: Ink, opacity: u8) {
    let palette = SharedPalette::built_in(BuiltInPalette::SystemMac);
    let pictures: Vec<Content> = (0..PICTURES).map(|number| disc(number, &palette)).collect();
    let mut stage = Stage::new(WIDTH as u32, HEIGHT as u32, StageDepth::Direct);
    for frame in 0..FRAMES {
        let layer = |sprite: i32| {
            let x = (sprite * 37 + frame * 3) % (WIDTH - SIDE);
            let y = (sprite * 101 + frame * 2) % (HEIGHT - SIDE);
            let content = pictures[(sprite % PICTURES) as usize].clone();
            let rect = Rect::sized(Point::new(x, y), SIDE, SIDE);
            Layer { ink, opacity, ..Layer::new(sprite as u64, content, rect) }
        };
        stage.present(Scene::new(Color::BLACK, palette.clone(), (0..SPRITES).map(layer).collect()));
        black_box(stage.picture());
    }
}
