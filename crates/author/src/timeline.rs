//! The score as cells and spans, before it is written in some version's layout.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use director_formats::cast::Transition;
use director_formats::score::{
    CuePoint, PaletteCell, PaletteEffect, Tempo, TransitionCell, WaitChannel,
};
use director_formats::{MemberId, MemberKind, ScriptKind, Sprite};
use footlight_core::Rect;
use toml::Spanned;

use crate::cast::{Casts, Slot};
use crate::document::Place;
use crate::error::Result;
use crate::project::{Project, text_at};
use crate::source::{
    EffectSource, Fade, FrameSource, LAST_FRAME, MovieSource, SpriteSource, Text, TransitionSource,
    Wait,
};
use crate::{members, tween};

const CHANNELS_OF_VERSION_4: u16 = 48;
const FASTEST_TEMPO_OF_VERSION_4: u16 = 120;
const LAST_CHANNEL: u16 = 1000;
const DEFAULT_TRANSITION_MILLISECONDS: u16 = 500;
const IMMEDIATE: u8 = 30;

/// In the order in which Director 6 and later store them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Channel {
    Script,
    Tempo,
    Transition,
    Sound2,
    Sound1,
    Palette,
    Sprite(u16),
}

pub(crate) enum Content {
    /// The span's only behaviour is the frame script.
    Script,
    Tempo(Tempo),
    Transition(TransitionCell),
    Sound(MemberId),
    Palette(PaletteCell),
    /// One for each frame of the span.
    Sprites(Vec<Sprite>),
}

pub(crate) struct Span {
    pub channel: Channel,
    pub frames: RangeInclusive<u16>,
    pub content: Content,
    /// Scripts, each with the text of its parameters.
    pub behaviors: Vec<(MemberId, Vec<u8>)>,
    pub name: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Timeline {
    pub length: u16,
    pub spans: Vec<Span>,
    pub labels: BTreeMap<u16, Vec<u8>>,
    /// What the sprites cover in all.
    pub bounds: Rect,
    /// The member that this is the film loop of.
    pub film_loop: Option<Slot>,
}

struct Builder<'a, 'b> {
    project: &'a Project<'a>,
    casts: &'a mut Casts<'b>,
    timeline: Timeline,
}

impl Timeline {
    pub fn of_movie(project: &Project, source: &MovieSource, casts: &mut Casts) -> Result<Self> {
        let mut builder = Builder { project, casts, timeline: Self::default() };
        let mut next = 1;
        for frame in &source.frame {
            let frames = frame.get_ref().at.clone().map_or(next..=next, |frames| frames.0);
            project.require(*frames.end() <= LAST_FRAME, &frame.span(), "the score is full")?;
            next = frames.end() + 1;
            builder.timeline.length = builder.timeline.length.max(*frames.end());
            builder.add_frame(frame.get_ref(), &frames, &frame.span())?;
        }
        builder.reach_end_of(&source.sprite);
        if let Some(length) = &source.length {
            let needed = builder.timeline.length;
            let cause = format!("the score goes on to frame {needed}");
            project.require(length.get_ref().0 >= needed, &length.span(), cause)?;
            builder.timeline.length = length.get_ref().0;
        }
        builder.add_sprites(&source.sprite)
    }

    pub fn of_film_loop(
        project: &Project,
        sprites: &[Spanned<SpriteSource>],
        casts: &mut Casts,
        slot: Slot,
    ) -> Result<Self> {
        let timeline = Self { film_loop: Some(slot), ..Self::default() };
        let mut builder = Builder { project, casts, timeline };
        builder.reach_end_of(sprites);
        builder.add_sprites(sprites)
    }
}

impl Builder<'_, '_> {
    fn reach_end_of(&mut self, sprites: &[Spanned<SpriteSource>]) {
        let end = |sprite: &SpriteSource| match &sprite.frames {
            Some(frames) => Some(*frames.0.end()),
            None => sprite.keys.iter().map(|key| key.get_ref().frame.0).max(),
        };
        let ends = sprites.iter().filter_map(|sprite| end(sprite.get_ref()));
        self.timeline.length = ends.fold(self.timeline.length.max(1), u16::max);
    }

    fn add(&mut self, span: Span, place: &Place) -> Result<()> {
        let others = self.timeline.spans.iter().filter(|other| other.channel == span.channel);
        for other in others {
            let frame = span.frames.start().max(other.frames.start());
            let is_clear = frame > span.frames.end().min(other.frames.end());
            let channel = match span.channel {
                Channel::Sprite(number) => format!("channel {number}"),
                main => format!("the {main:?} channel").to_lowercase(),
            };
            self.project.require(
                is_clear,
                place,
                format!("{channel} is taken in frame {frame}"),
            )?;
        }
        self.timeline.spans.push(span);
        Ok(())
    }

    fn add_sprites(mut self, sprites: &[Spanned<SpriteSource>]) -> Result<Timeline> {
        let mut channel = 0;
        for sprite in sprites {
            channel = sprite.get_ref().channel.map_or(channel + 1, |channel| channel.0);
            self.add_sprite(sprite, channel)?;
        }
        Ok(self.timeline)
    }

    fn add_sprite(&mut self, spanned: &Spanned<SpriteSource>, channel: u16) -> Result<()> {
        let (project, source, place) = (self.project, spanned.get_ref(), spanned.span());
        project.require(channel <= LAST_CHANNEL, &place, "there are only 1000 channels")?;
        project.later_feature(channel > CHANNELS_OF_VERSION_4, &place, "channels above 48")?;
        project.later_feature(source.flip_h || source.flip_v, &place, "flipping")?;
        project.later_feature(source.name.is_some(), &place, "sprite names")?;
        let behaviors = self.behaviors(&source.behaviors, source.script.as_ref())?;
        project.later_feature(behaviors.len() > 1, &place, "second script on a sprite")?;

        let frames = source.frames.clone().map_or(1..=self.timeline.length, |frames| frames.0);
        let cells = tween::cells(project, self.casts, spanned, &frames)?;
        if let Some(film_loop) = self.timeline.film_loop {
            let own = self.casts.id(film_loop).cast_lib;
            let ids = cells.iter().map(|cell| self.casts.id(cell.slot));
            let is_near =
                ids.chain(behaviors.iter().map(|(id, _)| *id)).all(|id| id.cast_lib == own);
            project.require(is_near, &place, "a film loop's members must be in its own cast")?;
        }
        let known = Some(self.timeline.bounds).filter(|bounds| !bounds.is_empty());
        let bounds = cells.iter().map(|cell| cell.bounds).chain(known).reduce(Rect::union);
        self.timeline.bounds = bounds.unwrap_or_default();

        let name = source.name.as_ref().map(|name| project.encode(name)).transpose()?;
        let content = Content::Sprites(cells.into_iter().map(|cell| cell.sprite).collect());
        let (channel, name) = (Channel::Sprite(channel), name.unwrap_or_default());
        self.add(Span { channel, frames, content, behaviors, name }, &place)
    }

    /// Each reference is a member's name, and perhaps a property list after it.
    fn behaviors(
        &mut self,
        references: &[Text],
        script: Option<&Text>,
    ) -> Result<Vec<(MemberId, Vec<u8>)>> {
        let mut behaviors = Vec::new();
        for reference in references {
            let (text, place) = (reference.get_ref(), reference.span());
            let (name, parameters) = text.split_at(text.find('[').unwrap_or(text.len()));
            self.project.later_feature(!parameters.is_empty(), &place, "behaviour parameters")?;
            let is_behavior = |kind: &_| *kind == MemberKind::Script(ScriptKind::Score);
            let name = text_at(&place, name.trim_end());
            let (slot, _) = self.casts.find(&name, "a behaviour", is_behavior)?;
            behaviors
                .push((self.casts.id(slot), self.project.encode(&text_at(&place, parameters))?));
        }
        if let Some(script) = script {
            let cast = self.timeline.film_loop.map_or(0, |slot| slot.cast);
            behaviors.push((self.casts.add_script(cast, ScriptKind::Score, script)?, Vec::new()));
        }
        Ok(behaviors)
    }

    fn add_frame(
        &mut self,
        source: &FrameSource,
        frames: &RangeInclusive<u16>,
        place: &Place,
    ) -> Result<()> {
        if let Some(label) = &source.label {
            self.add_label(label, *frames.start())?;
        }
        let span = |channel, content, behaviors| Span {
            channel,
            frames: frames.clone(),
            content,
            behaviors,
            name: Vec::new(),
        };
        let scripts = self.behaviors(source.behavior.as_slice(), source.script.as_ref())?;
        self.project.require(
            scripts.len() < 2,
            place,
            "give a `script` or a `behavior`, not both",
        )?;
        if !scripts.is_empty() {
            self.add(span(Channel::Script, Content::Script, scripts), place)?;
        }
        let transition = source.transition.map(|transition| self.transition(transition, place));
        let cells = [
            (Channel::Tempo, self.tempo(source, place)?.map(Content::Tempo)),
            (Channel::Transition, transition.transpose()?.map(Content::Transition)),
            (Channel::Sound1, self.sound(source.sound1.as_ref())?),
            (Channel::Sound2, self.sound(source.sound2.as_ref())?),
            (Channel::Palette, self.palette(source, frames, place)?.map(Content::Palette)),
        ];
        let cells = cells.into_iter().filter_map(|(channel, content)| Some((channel, content?)));
        cells
            .map(|(channel, content)| span(channel, content, Vec::new()))
            .try_for_each(|span| self.add(span, place))
    }

    fn add_label(&mut self, label: &Text, frame: u16) -> Result<()> {
        let labels = &mut self.timeline.labels;
        let is_new = labels.insert(frame, self.project.encode(label)?).is_none();
        self.project.require(
            is_new,
            &label.span(),
            format!("frame {frame} already has a label"),
        )?;
        let fits = labels.values().map(Vec::len).sum::<usize>() <= usize::from(u16::MAX);
        self.project.require(fits, &label.span(), "the labels are too long in all")
    }

    fn tempo(&self, source: &FrameSource, place: &Place) -> Result<Option<Tempo>> {
        let tempo = match (source.tempo, source.wait) {
            (None, None) => return Ok(None),
            (Some(rate), None) => Tempo::Rate(rate.0),
            (None, Some(Wait::Seconds(seconds))) => Tempo::WaitSeconds(seconds),
            (None, Some(Wait::Click)) => Tempo::WaitForInput,
            (None, Some(Wait::Cue(channel, cue))) => Tempo::WaitForCue(channel, cue),
            (Some(_), Some(_)) => {
                return Err(self.project.error(place, "give a `tempo` or a `wait`, not both"));
            }
        };
        let (is_later, feature) = match tempo {
            Tempo::Rate(rate) => (rate > FASTEST_TEMPO_OF_VERSION_4, "tempo above 120"),
            Tempo::WaitForCue(_, CuePoint::Next | CuePoint::Number(_)) => (true, "cue points"),
            Tempo::WaitForCue(WaitChannel::Sprite(channel), _) => {
                (channel > CHANNELS_OF_VERSION_4, "channels above 48")
            }
            _ => (false, ""),
        };
        self.project.later_feature(is_later, place, feature)?;
        Ok(Some(tempo))
    }

    fn transition(&mut self, source: TransitionSource, place: &Place) -> Result<TransitionCell> {
        let transition = Transition {
            kind: source.kind.0 as u8,
            milliseconds: source
                .milliseconds
                .map_or(DEFAULT_TRANSITION_MILLISECONDS, |time| time.0),
            chunk_size: source.chunk_size.map_or(1, |size| size.0 as u8),
            changing_area_only: source.changing_area,
        };
        if self.project.is_version_4() {
            let cause = "Director 4 times transitions in steps of 250 milliseconds";
            self.project.require(transition.milliseconds.is_multiple_of(250), place, cause)?;
            return Ok(TransitionCell::BuiltIn(transition));
        }
        self.casts.add(0, members::transition(transition), place).map(TransitionCell::Member)
    }

    fn sound(&self, name: Option<&Text>) -> Result<Option<Content>> {
        let Some(name) = name else { return Ok(None) };
        let (slot, _) = self.casts.find(name, "a sound", |kind| *kind == MemberKind::Sound)?;
        Ok(Some(Content::Sound(self.casts.id(slot))))
    }

    fn palette(
        &self,
        source: &FrameSource,
        frames: &RangeInclusive<u16>,
        place: &Place,
    ) -> Result<Option<PaletteCell>> {
        let Some(name) = &source.palette else {
            let cause = "a `palette_effect` needs a `palette`";
            return self
                .project
                .require(source.palette_effect.is_none(), place, cause)
                .map(|()| None);
        };
        let EffectSource { speed, fade, cycle, cycles, auto_reverse, over_time } =
            source.palette_effect.unwrap_or_default();
        let effect = match (fade, cycle) {
            (None, None) => PaletteEffect::Transition,
            (Some(Fade::Black), None) => PaletteEffect::FadeToBlack,
            (Some(Fade::White), None) => PaletteEffect::FadeToWhite,
            (None, Some(range)) => {
                let [first, last] = range.0;
                PaletteEffect::Cycle { first, last, cycles: cycles.unwrap_or(1), auto_reverse }
            }
            _ => return Err(self.project.error(place, "give a `fade` or a `cycle`, not both")),
        };
        Ok(Some(PaletteCell {
            palette: self.casts.palette(name)?.0,
            effect,
            speed: speed.map_or(IMMEDIATE, |speed| speed.0 as u8),
            over_time,
            frame_count: frames.len() as u16,
        }))
    }
}
