//! Turns the numbers of colours into pixels, where they have changed.

use footlight_core::{Picture, Rgb};

use crate::{HEIGHT, WIDTH};

/// So many pixels are compared at a time.
const SPAN: usize = 32;

pub struct Monitor {
    picture: Picture,
    /// What the picture was made from. Empty if it has been drawn on since.
    screen: Vec<u8>,
    palette: [u32; 256],
}

impl Default for Monitor {
    fn default() -> Self {
        let picture = Picture::filled(WIDTH as u32, HEIGHT as u32, 0);
        Self { picture, screen: Vec::new(), palette: [0; 256] }
    }
}

impl Monitor {
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    pub fn into_picture(self) -> Picture {
        self.picture
    }

    /// For drawing over what is shown, until the next time.
    pub fn overlay(&mut self) -> &mut Picture {
        self.screen.clear();
        &mut self.picture
    }

    pub(crate) fn show(&mut self, screen: Vec<u8>, colours: &[Rgb]) {
        let palette = std::array::from_fn(|number| colours[number].to_pixel());
        let old = if palette == self.palette { self.screen.as_chunks::<SPAN>().0 } else { &[] };
        let spans = self.picture.pixels_mut().as_chunks_mut::<SPAN>().0.iter_mut();
        for (index, (pixels, numbers)) in spans.zip(screen.as_chunks::<SPAN>().0).enumerate() {
            if old.get(index) != Some(numbers) {
                pixels.iter_mut().zip(numbers).for_each(|(it, &at)| *it = palette[usize::from(at)]);
            }
        }
        (self.screen, self.palette) = (screen, palette);
    }
}

#[cfg(test)]
mod tests {
    use test_support::Random;

    use super::*;

    #[test]
    fn it_shows_each_screen_whatever_came_before() {
        let (mut random, mut monitor) = (Random(1), Monitor::default());
        let (mut screen, mut colours) = (vec![0; (WIDTH * HEIGHT) as usize], [Rgb::BLACK; 256]);
        for turn in 0..60 {
            let place = random.below(screen.len() as u64) as usize;
            match random.below(3) {
                0 => screen[place] = random.below(4) as u8,
                1 => colours[place % 4].red = turn,
                _ => monitor.overlay().pixels_mut()[place] = 1,
            }
            monitor.show(screen.clone(), &colours);
            let plain = screen.iter().map(|&number| colours[usize::from(number)].to_pixel());
            assert!(plain.eq(monitor.picture().pixels().iter().copied()), "in turn {turn}");
        }
    }
}
