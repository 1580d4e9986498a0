//! Small scenes, and the pixels and answers that they must give.

mod drawing;
mod history;
mod hits;
mod transitions;

use std::rc::Rc;

use director_formats::bitmap::{Bitmap, Depth, Pixels};
use director_formats::cast::LineDirection;
use director_formats::palette::BuiltInPalette;
use director_formats::{Color, Shape, ShapeKind};
use footlight_core::{Picture, Point, Rect, Rgb};
use footlight_director_stage::{
    BitmapContent, Content, Image, Layer, Scene, SharedPalette, Stage, StageDepth,
};

const DEPTHS: [StageDepth; 2] = [StageDepth::Indexed, StageDepth::Direct];

/// The letters that pictures are written in, with their index and colour in the Macintosh palette.
const LETTERS: [(char, u8, u32); 5] = [
    ('.', 0, 0xFFFFFF),
    ('#', 255, 0x000000),
    ('r', 35, 0xFF0000),
    ('g', 185, 0x00FF00),
    ('b', 210, 0x0000FF),
];

fn index(letter: char) -> u8 {
    LETTERS.iter().find(|entry| entry.0 == letter).unwrap().1
}

fn color(letter: char) -> Color {
    Color::Index(index(letter))
}

fn palette() -> SharedPalette {
    SharedPalette::built_in(BuiltInPalette::SystemMac)
}

/// An 8-bit image from rows of letters, parted by spaces.
fn image(rows: &str) -> Rc<Image> {
    let indices: Vec<u8> = rows.chars().filter(|&letter| letter != ' ').map(index).collect();
    let height = rows.split(' ').count();
    let width = indices.len() / height;
    Image::new(
        Bitmap::new(width as u32, height as u32, Depth::Eight, Pixels::Indexed(indices)).unwrap(),
    )
}

fn layer_of(content: BitmapContent, x: i32, y: i32) -> Layer {
    let (width, height) = (content.image.width() as i32, content.image.height() as i32);
    Layer::new(1, Content::Bitmap(content), Rect::sized(Point::new(x, y), width, height))
}

fn bitmap(rows: &str, x: i32, y: i32) -> Layer {
    layer_of(BitmapContent::new(image(rows), palette()), x, y)
}

fn row_of_pixels(pixels: &[u32]) -> Rc<Image> {
    let picture = Picture::from_pixels(pixels.len() as u32, 1, pixels.to_vec()).unwrap();
    Image::new(Bitmap::from_picture(&picture))
}

fn shape(kind: ShapeKind, filled: bool, line_size: u8) -> Shape {
    Shape {
        kind,
        rect: Rect::default(),
        pattern: 1,
        fore_color: 255,
        back_color: 0,
        filled,
        line_size,
        line_direction: LineDirection::Falling,
    }
}

/// On a green stage.
fn scene(layers: Vec<Layer>) -> Scene {
    Scene::new(color('g'), palette(), layers)
}

fn letters(picture: &Picture) -> String {
    let letter = |&pixel: &u32| {
        let is_it = |entry: &&(char, u8, u32)| Rgb::from_pixel(entry.2).to_pixel() == pixel;
        LETTERS.iter().find(is_it).map_or('?', |entry| entry.0)
    };
    let rows = picture.pixels().chunks(picture.width() as usize);
    rows.map(|row| row.iter().map(letter).collect()).collect::<Vec<String>>().join(" ")
}

/// Checks the picture on both kinds of stage, which have the size of `expected`.
#[track_caller]
fn assert_draws(layer: Layer, expected: &str) {
    let rows: Vec<&str> = expected.split(' ').collect();
    for depth in DEPTHS {
        let mut stage = Stage::new(rows[0].len() as u32, rows.len() as u32, depth);
        stage.present(scene(vec![layer.clone()]));
        assert_eq!(letters(stage.picture()), expected, "{depth:?}");
    }
}
