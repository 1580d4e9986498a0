use egui::epaint::{ImageDelta, Mesh};
use egui::{Color32, ColorImage, Rect, TextureId, TextureOptions, TexturesDelta, pos2};

use super::*;

const SIZE: Size = [4, 2];
const GREY: u32 = 0x80_8080;

/// The texture is white and then blue.
fn painted(layer: &mut Layer, mesh: Mesh, clip_rect: Rect) -> Vec<u32> {
    let image = ColorImage::new([2, 1], vec![Color32::WHITE, Color32::BLUE]);
    let set = vec![(TextureId::default(), ImageDelta::full(image, TextureOptions::NEAREST))];
    let mut textures = Textures::default();
    textures.update(TexturesDelta { set, free: Vec::new() });
    let primitive = Primitive::Mesh(mesh);
    layer.paint(SIZE, 1.0, &[ClippedPrimitive { clip_rect, primitive }], &textures);
    let mut window = vec![GREY; 8];
    layer.lay_over(&mut window);
    window
}

#[test]
fn triangles_that_share_an_edge_paint_each_pixel_once() {
    let mut mesh = Mesh::default();
    for (x, y) in [(-1.0, -2.0), (5.0, -2.0), (5.0, 4.0), (-1.0, 4.0)] {
        mesh.colored_vertex(pos2(x, y), Color32::from_black_alpha(128));
    }
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(0, 2, 3);
    assert_eq!(painted(&mut Layer::default(), mesh, Rect::EVERYTHING), [0x40_4040; 8]);
}

#[test]
fn a_picture_is_scaled_clipped_and_gone_at_the_next_painting() {
    let rect = |right, bottom| Rect::from_min_max(pos2(0.0, 0.0), pos2(right, bottom));
    let (mut layer, mut mesh) = (Layer::default(), Mesh::default());
    mesh.add_rect_with_uv(rect(4.0, 2.0), rect(1.0, 1.0), Color32::WHITE);
    let expected = [[0xFF_FFFF, 0xFF_FFFF, 0xFF, GREY], [GREY; 4]].concat();
    assert_eq!(painted(&mut layer, mesh, rect(3.0, 1.0)), expected);
    assert_eq!(painted(&mut layer, Mesh::default(), Rect::EVERYTHING), [GREY; 8]);
}

#[test]
fn added_light_does_not_spill_into_the_next_channel() {
    assert_eq!(pixel::over(0x0000_F0F0, 0xFF10_2001), 0xFF10_FFF1);
}
