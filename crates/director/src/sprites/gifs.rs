//! Animated GIF members, and how far each sprite of one has got.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use director_formats::{Ink, MemberId};
use director_stage::{BitmapContent, Content, Image, Layer};
use footlight_core::Time;
use media::picture::Animation;
use serde::{Deserialize, Serialize};

use crate::Vm;
use crate::cast::{Media, Member};
use crate::movie::Movie;
use crate::title::Title;

#[derive(Clone, Serialize, Deserialize)]
pub struct Gif {
    pub size: (u32, u32),
    pub timing: Timing,
    /// In frames a second, for [`Timing::Fixed`].
    pub fixed_rate: u32,
    pub direct_to_stage: bool,
    /// The true path of its linked file, once that has been read.
    path: Option<String>,
    #[serde(skip)]
    animation: OnceCell<Rc<Animation>>,
}

/// `the playBackMode`.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Timing {
    /// By the delays in the file.
    Normal,
    /// A frame for each of the movie's.
    LockStep,
    Fixed,
}

/// By the key of the layer, which tells the sprites of film loops apart too.
pub type GifSprites = BTreeMap<u64, GifSprite>;

#[derive(Clone, Serialize, Deserialize)]
pub struct GifSprite {
    pub member: MemberId,
    pub is_paused: bool,
    /// How long it has played, and for how many of the movie's frames.
    played: (Time, u64),
    /// The clock and the playhead's count of moves, when that was worked out.
    seen: (Time, u64),
}

impl Default for Gif {
    fn default() -> Self {
        Self {
            size: (0, 0),
            timing: Timing::Normal,
            fixed_rate: 15,
            direct_to_stage: false,
            path: None,
            animation: OnceCell::new(),
        }
    }
}

impl Gif {
    /// Keeps its settings. Without a path, the file is the one in its member.
    pub fn load(&mut self, path: Option<String>, file: &[u8]) -> Result<(), String> {
        let animation = Animation::open(file).map_err(|error| error.to_string())?;
        (self.size, self.path) = (animation.size(), path);
        self.animation = OnceCell::from(Rc::new(animation));
        Ok(())
    }

    fn animation(&self, member: &Member, title: &Title) -> Option<Rc<Animation>> {
        if self.animation.get().is_none() {
            let file = match &self.path {
                Some(path) => title.read(path).ok()?,
                None => member.stored.as_ref()?.gif_file().ok()?.into(),
            };
            self.animation.set(Rc::new(Animation::open(&file).ok()?)).ok();
        }
        self.animation.get().cloned()
    }

    fn frame(&self, animation: &Animation, (time, steps): (Time, u64)) -> usize {
        let passed = match self.timing {
            Timing::Normal => animation.frames_in(time),
            Timing::LockStep => steps,
            Timing::Fixed => (time * self.fixed_rate.into()).seconds(),
        };
        let count = animation.frame_count() as u64;
        let last = animation.plays.map_or(u64::MAX, |plays| u64::from(plays) * count - 1);
        (passed.min(last) % count) as usize
    }
}

impl GifSprite {
    pub fn rewind(&mut self) {
        self.played = Default::default();
    }
}

/// Brings every sprite up to the present. One plays for as long as it has its member.
pub fn follow(vm: &mut Vm) {
    let movie = &mut vm.host.movie;
    let now = (vm.world.clock, movie.playhead.visit);
    let mut before = std::mem::take(&mut movie.gifs);
    let is_gif = |id| movie.casts.member(id).is_some_and(|it| matches!(it.media, Media::Gif(_)));
    let sprites =
        movie.shown_members().into_iter().filter(|&(_, id)| is_gif(id)).map(|(key, member)| {
            let new = GifSprite { member, is_paused: false, played: Default::default(), seen: now };
            let mut sprite = before.remove(&key).filter(|old| old.member == member).unwrap_or(new);
            if !sprite.is_paused {
                sprite.played.0 += now.0 - sprite.seen.0;
                sprite.played.1 += u64::from(now.1 != sprite.seen.1);
            }
            (key, GifSprite { seen: now, ..sprite })
        });
    movie.gifs = sprites.collect();
}

/// Gives their frames to the layers of a movie's GIF sprites.
pub(super) fn fill_in(movie: &Movie, title: &Title, layers: &mut Vec<Layer>) {
    for (key, sprite) in &movie.gifs {
        let place = layers.iter().position(|layer| layer.key == *key);
        let Some((place, member)) = place.zip(movie.casts.member(sprite.member)) else { continue };
        let Media::Gif(gif) = &member.media else { continue };
        let Some(animation) = gif.animation(member, title) else { continue };
        let (index, (width, height)) = (gif.frame(&animation, sprite.played), animation.size());
        let identity = (&gif.path, &member.origin, index);
        let image = Image::drawn(width, height, identity, move || animation.picture(index));
        let layer = &mut layers[place];
        // What the file leaves clear is white, unless the ink is one that leaves things out.
        let use_alpha =
            matches!(layer.ink, Ink::BackgroundTransparent | Ink::Matte) && !gif.direct_to_stage;
        let content = BitmapContent { use_alpha, ..BitmapContent::new(image, movie.palette()) };
        layer.content = Content::Bitmap(content);
        if gif.direct_to_stage {
            let Layer { key, content, rect, .. } = layers.remove(place);
            layers.push(Layer::new(key, content, rect));
        }
    }
}
