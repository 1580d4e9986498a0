use director_formats::cast::Transition;
use director_formats::score::{
    CuePoint, PaletteCell, PaletteEffect, Tempo, TransitionCell, WaitChannel,
};
use director_formats::{Color, Ink, MemberId, PaletteId, Version};
use footlight_core::{Point, Rect, Rgb};

use crate::{documented_example, in_every_layout, member, movie};

#[test]
fn the_documented_example_builds() {
    let file = movie(documented_example());
    assert_eq!(file.version(), Version::D8);
    assert_eq!(file.config().stage_color, Color::Rgb(Rgb::new(0x10, 0x20, 0x30)));
    let score = file.score().unwrap();
    let sprite = score.sprite(30, 1).unwrap();
    assert_eq!((sprite.loc, sprite.width, sprite.height), (Point::new(300, 100), 32, 24));
    let span = score.span(sprite.span.unwrap()).unwrap();
    assert_eq!((span.start_frame, span.end_frame), (1, 30));
    assert_eq!(span.behaviors[0].script, MemberId::new(1, 2));
    assert_eq!(span.behaviors[0].parameters, "[#speed: 4]");
}

#[test]
fn settings_and_labels() {
    let source = "stage = [64, 48]\ntempo = 12\ncolor = 35\npalette = 'rainbow'\nlength = 9
        frame = [{ at = 4, label = 'café' }, { label = 'next' }]";
    for file in in_every_layout(source) {
        let config = file.config();
        assert_eq!((config.stage, config.tempo), (Rect::new(0, 0, 64, 48), 12));
        assert_eq!(
            (config.stage_color, config.palette),
            (Color::Index(35), PaletteId::BuiltIn(-2))
        );
        assert!(file.is_movie() && !config.protected && file.info().is_ok());
        assert_eq!(file.score().unwrap().frame_count(), 9);
        let labels: Vec<_> =
            file.labels().unwrap().into_iter().map(|l| (l.frame, l.name)).collect();
        assert_eq!(labels, [(4, "café".into()), (5, "next".into())]);
    }
}

#[test]
fn each_property_tweens_between_its_own_keys() {
    let source = "member.a.shape = 'rect'\nmember.b.shape = 'oval'
        [[sprite]]
        member = 'a'\nchannel = 48\nframes = [2, 7]\nink = 'not copy'\nmoveable = true
        keys = [{ frame = 4, blend = 50, member = 'b' }, { frame = 6, at = [40, -8] }]";
    for file in in_every_layout(source) {
        let score = file.score().unwrap();
        assert_eq!(score.sprites(1).count(), 0);
        let cells = [2, 3, 4, 5, 6, 7].map(|frame| *score.sprite(frame, 48).unwrap());
        assert_eq!(cells.map(|cell| cell.loc.x), [0, 10, 20, 30, 40, 40]);
        assert_eq!(cells.map(|cell| cell.loc.y), [0, -2, -4, -6, -8, -8]);
        assert_eq!(cells.map(|cell| cell.blend()), [100, 75, 50, 50, 50, 50]);
        assert_eq!(cells.map(|cell| cell.member.unwrap().number), [1, 1, 2, 2, 2, 2]);
        assert!(cells.iter().all(|cell| cell.ink == Ink::NotCopy && cell.moveable && !cell.trails));
    }
}

#[test]
fn what_later_versions_added_to_sprites() {
    let file = movie(
        "version = 10\nmember.a.shape = 'rect'
        [[sprite]]
        member = 'a'\nchannel = 1000\nname = 'hero'\ncolor = '#010203'\nbackground = '#040506'
        rotation = 12.5\nskew = -3\nflip_v = true",
    );
    let score = file.score().unwrap();
    let sprite = score.sprite(1, 1000).unwrap();
    assert_eq!(sprite.fore_color, Color::Rgb(Rgb::new(1, 2, 3)));
    assert_eq!(sprite.back_color, Color::Rgb(Rgb::new(4, 5, 6)));
    assert_eq!((sprite.rotation, sprite.skew), (1250, -300));
    assert_eq!((sprite.flip_horizontal, sprite.flip_vertical), (false, true));
    assert_eq!(score.span(sprite.span.unwrap()).unwrap().name, "hero");
}

#[test]
fn the_tempo_channel() {
    let source = "frame = [{ tempo = 60 }, { wait = 3 }, { wait = 'click' },
        { wait = 'sound 2' }, { wait = 'sprite 7' }, {}]";
    let end_of = |channel| Some(Tempo::WaitForCue(channel, CuePoint::End));
    let expected = [
        Some(Tempo::Rate(60)),
        Some(Tempo::WaitSeconds(3)),
        Some(Tempo::WaitForInput),
        end_of(WaitChannel::Sound(2)),
        end_of(WaitChannel::Sprite(7)),
        None,
    ];
    for file in in_every_layout(source) {
        let score = file.score().unwrap();
        assert_eq!([1, 2, 3, 4, 5, 6].map(|frame| score.main(frame).tempo), expected);
    }
    let tempo = movie("frame = [{ wait = 'sound 1 cue 4' }]").score().unwrap().main(1).tempo;
    assert_eq!(tempo, Some(Tempo::WaitForCue(WaitChannel::Sound(1), CuePoint::Number(4))));
}

#[test]
fn the_other_main_channels() {
    let source = "member.a = { sound = 'a.aif', linked = true }
        member.b = { sound = 'b.aif', linked = true }
        member.c.colors = ['#ffffff']
        [[frame]]
        at = [1, 2]\nsound1 = 'a'\nsound2 = 'b'\nscript = \"on exitFrame\\nend\"\npalette = 'c'
        palette_effect = { cycle = [3, 200], speed = 5, auto_reverse = true }
        transition = { kind = 23, milliseconds = 750, chunk_size = 8, changing_area = true }";
    let id = |number| MemberId::new(1, number);
    for file in in_every_layout(source) {
        let main = file.score().unwrap().main(2);
        assert_eq!((main.sounds, main.script), ([Some(id(1)), Some(id(2))], Some(id(4))));
        let effect = PaletteEffect::Cycle { first: 3, last: 200, cycles: 1, auto_reverse: true };
        let palette = PaletteId::Member(id(3));
        let cell = PaletteCell { palette, effect, speed: 5, over_time: false, frame_count: 2 };
        assert_eq!(main.palette, Some(cell));
        let transition = match main.transition.unwrap() {
            TransitionCell::BuiltIn(transition) => transition,
            TransitionCell::Member(id) => member(&file, id.number).transition().unwrap(),
        };
        let expected =
            Transition { kind: 23, milliseconds: 750, chunk_size: 8, changing_area_only: true };
        assert_eq!(transition, expected);
    }
}

#[test]
fn a_film_loop_has_its_own_score() {
    let source = "member.dot = { shape = 'oval', size = [4, 4] }
        member.run.loops = false
        member.run.film_loop = [{ member = 'dot', keys = [{ frame = 3, at = [10, 2] }] }]";
    for file in in_every_layout(source) {
        let film_loop = member(&file, 2);
        let header = film_loop.film_loop().unwrap();
        assert_eq!((header.rect, header.loops), (Rect::new(0, 0, 14, 6), false));
        let score = film_loop.film_loop_score(7).unwrap();
        let sprite = score.sprite(2, 1).unwrap();
        assert_eq!((sprite.member, sprite.loc), (Some(MemberId::new(7, 1)), Point::new(5, 1)));
    }
}
