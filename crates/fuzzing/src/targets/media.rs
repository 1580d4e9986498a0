//! Text, fonts, pictures, sound, video and Flash.

use std::rc::Rc;

use director_formats::text::{TextKind, TextMember};
use flash::{Conditions, Matrix, NodeId, Playhead, Spot};
use footlight_core::Time;
use media::font::{FontRequest, Fonts, PortableFont};
use media::picture::{Animation, decode_still};
use media::sound::Sound;
use video::{FrameReader, Video};

pub fn text(bytes: &[u8]) -> Option<()> {
    let (text, mut member) = (String::from_utf8_lossy(bytes), TextMember::new(TextKind::Text));
    for read in [TextMember::set_html, TextMember::set_rtf] {
        read(&mut member, &text);
        std::hint::black_box((member.html(), member.rtf()));
    }
    Some(())
}

pub fn font(bytes: &[u8]) -> Option<()> {
    let embedded = Rc::new(PortableFont::parse(bytes).ok()?);
    let fonts = Fonts::default().with_embedded([embedded.clone()]);
    for size in embedded.bitmap_sizes().take(1).chain([14]) {
        let (name, anti_aliased) = (&embedded.name, size == 14);
        let font = fonts.get(FontRequest { name, size, bold: true, italic: true, anti_aliased });
        embedded.characters().take(128).for_each(|character| drop(font.glyph(character)));
    }
    Some(())
}

pub fn picture(bytes: &[u8]) -> Option<()> {
    if let Ok(animation) = Animation::open(bytes) {
        animation.picture(animation.frames_in(Time::SECOND) as usize);
    }
    decode_still(bytes).ok().map(|still| drop(still.into_picture()))
}

pub fn sound(bytes: &[u8]) -> Option<()> {
    Sound::open(bytes).ok()?.samples();
    Some(())
}

pub fn video(bytes: &[u8]) -> Option<()> {
    let (video, mut reader) = (Video::open(bytes.into()).ok()?, FrameReader::default());
    for time in [0, 100, 400, 200].map(Time::from_millis) {
        drop(video.frame_at(time, |_| true).map(|frame| reader.picture(&video, &frame)));
    }
    for track in &video.tracks {
        drop((video.text_at(track, Time::ZERO), video.sound(track).map(|it| it.samples().len())));
    }
    Some(())
}

pub fn flash(bytes: &[u8]) -> Option<()> {
    const CONDITIONS: Conditions = Conditions { loops: true, runs_actions: true, milliseconds: 0 };
    let (movie, mut playhead) = (flash::Movie::open(bytes).ok()?, Playhead::default());
    for frame in 1..=6 {
        let mut session = playhead.session(&movie, CONDITIONS);
        session.go_to(NodeId::ROOT, frame * frame);
        session.step();
        session.point(Spot::new(30.0, 50.0), Some(frame % 2 == 0), true);
        session.finish();
    }
    let drawing = playhead.drawing(&movie, &Fonts::default(), &Matrix::IDENTITY);
    drawing.render(100, 60, true).ok().map(drop)
}
