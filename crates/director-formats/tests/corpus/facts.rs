//! Fields whose values are known from elsewhere: another decoder's output, or the names that
//! the author of a sample gave its sprites.

use std::path::{Path, PathBuf};

use footlight_core::Encoding;
use footlight_director_formats::score::{CuePoint, PaletteEffect, Tempo, WaitChannel};
use footlight_director_formats::{
    Color, Config, Label, MemberId, MemberKind, PaletteId, Score, Sprite, Version,
};
use serde_json::{Value, json};
use test_support::{Failed, Trial, corpus_test, files_below};

use crate::files::open;

type Outcome = Result<(), Failed>;

pub fn tests() -> Vec<Trial> {
    vec![
        corpus_test("facts::version_4_scores", version_4_scores),
        corpus_test("facts::version_4_configs_and_labels", version_4_configs_and_labels),
        corpus_test("facts::version_4_members", version_4_members),
        corpus_test("facts::shared_cast_range", shared_cast_range),
        corpus_test("facts::named_sprites_and_their_flags", named_sprites_and_their_flags),
        corpus_test("facts::behaviours_name_scripts", behaviours_name_scripts),
        corpus_test("facts::tweened_frames_are_stored", tweened_frames_are_stored),
        corpus_test("facts::samples_are_as_they_are_named", samples_are_as_they_are_named),
        corpus_test("facts::film_loops_find_their_members", film_loops_find_their_members),
    ]
}

/// Each sample with this extension, and the other decoder's output beside it.
fn samples(corpus: &Path, folder: &str, extension: &str, output: &str) -> Vec<(PathBuf, Value)> {
    let files = files_below(&corpus.join("formats/d4-chunks").join(folder)).into_iter();
    let sample = |path: PathBuf| {
        let expected = std::fs::read(path.with_file_name(output)).unwrap();
        (path, serde_json::from_slice(&expected).unwrap())
    };
    let files = files.filter(|path| path.extension().is_some_and(|found| found == extension));
    let samples: Vec<_> = files.map(sample).collect();
    assert!(!samples.is_empty(), "nothing in {folder}");
    samples
}

/// Every field of `actual` that the other decoder gives too must be equal.
fn assert_agrees(actual: &Value, expected: &Value, path: &Path) {
    let fields = actual.as_object().unwrap().iter();
    let shared: Vec<_> = fields.filter(|(key, _)| expected.get(key).is_some()).collect();
    assert!(!shared.is_empty(), "{path:?}: nothing to compare with {expected}");
    for (key, value) in shared {
        assert_eq!(value, &expected[key], "{path:?}: {key} of {expected}");
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn frames(run: &Value) -> impl Iterator<Item = u32> + use<> {
    let field = |key| run.get(key).unwrap_or(&run["frame"]).as_u64().unwrap() as u32;
    field("startFrame")..=field("endFrame")
}

fn number(member: Option<MemberId>) -> u32 {
    member.map_or(0, |member| member.number)
}

fn index(color: Color) -> Option<u8> {
    match color {
        Color::Index(index) => Some(index),
        Color::Rgb(_) => None,
    }
}

fn describe_sprite(sprite: &Sprite) -> Value {
    json!({
        "castId": number(sprite.member), "scriptId": number(sprite.script),
        "locH": sprite.loc.x, "locV": sprite.loc.y, "width": sprite.width, "height": sprite.height,
        "foreColor": index(sprite.fore_color), "backColor": index(sprite.back_color),
        "ink": sprite.ink.number(), "blend": sprite.blend(), "type": sprite.type_number,
        "stretch": u8::from(sprite.stretch), "trails": u8::from(sprite.trails),
        "editable": sprite.editable, "moveable": sprite.moveable,
    })
}

fn describe_tempo(score: &Score, frame: u32) -> Value {
    let (kind, amount) = match score.main(frame).tempo.unwrap() {
        Tempo::Rate(rate) => ("fps".into(), rate),
        Tempo::WaitSeconds(seconds) => ("wait_for_time".into(), seconds),
        Tempo::WaitForInput => ("wait_for_click".into(), 0),
        Tempo::WaitForCue(WaitChannel::Sound(n), CuePoint::End) => {
            (format!("wait_for_sound{n}"), 0)
        }
        Tempo::WaitForCue(WaitChannel::Sprite(n), CuePoint::End) => ("wait_for_video".into(), n),
        other => panic!("{other:?}"),
    };
    json!({ "tempoType": kind, "tempoValue": amount })
}

fn describe_palette(score: &Score, frame: u32) -> Value {
    let cell = score.main(frame).palette.unwrap();
    let (operation, first, last) = match cell.effect {
        PaletteEffect::Transition => ("normal", 0, 0),
        PaletteEffect::FadeToBlack => ("fade_to_black", 0, 0),
        PaletteEffect::FadeToWhite => ("fade_to_white", 0, 0),
        PaletteEffect::Cycle { first, last, auto_reverse, .. } => {
            let name =
                if auto_reverse { "color_cycling_auto_reverse" } else { "color_cycling_loop" };
            (name, first, last)
        }
    };
    let id = match cell.palette {
        PaletteId::BuiltIn(id) => i64::from(id),
        PaletteId::Member(member) => member.number.into(),
    };
    json!({
        "palette_id": id, "operation": operation, "tempo": cell.speed, "over_time": cell.over_time,
        "first_cycle_color": first, "last_cycle_color": last,
    })
}

fn version_4_scores(corpus: &Path) -> Outcome {
    for (path, expected) in samples(corpus, "vwsc", "VWSC", "score.json") {
        let score = Score::parse(&std::fs::read(&path)?, Encoding::MacRoman)?;
        let size =
            json!({ "lastFrame": score.frame_count(), "lastChannel": score.channel_count() });
        assert_agrees(&size, &expected, &path);
        let check = |runs: &Value, describe: &dyn Fn(u32) -> Value| {
            for run in list(runs) {
                frames(run).for_each(|frame| assert_agrees(&describe(frame), run, &path));
            }
        };
        let cast_id = |member| json!({ "castId": number(member) });
        check(&expected["tempo"], &|frame| describe_tempo(&score, frame));
        check(&expected["palette"], &|frame| describe_palette(&score, frame));
        check(&expected["script"], &|frame| cast_id(score.main(frame).script));
        check(&expected["sound1"], &|frame| cast_id(score.main(frame).sounds[0]));
        check(&expected["sound2"], &|frame| cast_id(score.main(frame).sounds[1]));
        for (channel, runs) in (1..).zip(list(&expected["sprite"])) {
            check(runs, &|frame| describe_sprite(score.sprite(frame, channel).unwrap()));
        }
    }
    Ok(())
}

fn version_4_configs_and_labels(corpus: &Path) -> Outcome {
    for (path, expected) in samples(corpus, "vwcf", "VWCF", "config.json") {
        let config = Config::parse(&std::fs::read(&path)?)?;
        let stage = config.stage;
        let palette = match config.palette {
            PaletteId::BuiltIn(-1) => "systemMac",
            PaletteId::BuiltIn(-101) => "systemWinDir4",
            _ => "another",
        };
        let actual = json!({
            "stageLeft": stage.left, "stageTop": stage.top, "stageRight": stage.right,
            "stageBottom": stage.bottom, "stageColor": index(config.stage_color),
            "castArrayStart": config.first_member, "castArrayEnd": config.last_member,
            "tempoValue": config.tempo, "palette": palette,
            "version": format!("dir{}", config.version.major()),
        });
        assert_agrees(&actual, &expected, &path);
    }
    for (path, expected) in samples(corpus, "vwlb", "VWLB", "markers.json") {
        let labels = Label::parse_all(&std::fs::read(&path)?, Encoding::MacRoman)?;
        let describe = |label: &Label| json!({ "frame": label.frame, "name": label.name });
        assert_eq!(labels.iter().map(describe).collect::<Value>(), expected);
    }
    Ok(())
}

fn version_4_members(corpus: &Path) -> Outcome {
    let only_member = |path: &Path| open(path).first_cast().unwrap().members().next().cloned();
    for (path, expected) in samples(corpus, "cast/shape", "DIR", "data.json") {
        let shape = only_member(&path).ok_or("no member")?.shape()?;
        let kind = format!("{:?}", shape.kind);
        assert!(
            expected["shapeType"].as_str().is_some_and(|name| name.eq_ignore_ascii_case(&kind))
        );
        let actual = json!({
            "left": shape.rect.left, "bottom": shape.rect.bottom, "filled": u8::from(shape.filled),
            "foreColor": shape.fore_color, "backColor": shape.back_color,
            "lineSize": shape.line_size, "pattern": shape.pattern,
        });
        assert_agrees(&actual, &expected, &path);
    }
    for (path, expected) in samples(corpus, "cast/sound", "DIR", "data.json") {
        let loops = only_member(&path).ok_or("no member")?.sound_loops;
        assert_agrees(&json!({ "loop": loops }), &expected, &path);
    }
    for (name, priority) in [("d4tf0016", 2), ("d4tf0017", 1), ("d4tf0018", 0), ("d4tf0001", 3)] {
        let path = corpus.join(format!("formats/d4-chunks/cast/text/{name}/{name}.DIR"));
        assert_eq!(only_member(&path).ok_or("no member")?.purge_priority, priority, "{name}");
    }
    Ok(())
}

fn shared_cast_range(corpus: &Path) -> Outcome {
    let shared = open(&corpus.join("games/mylk/SHARED.DXR"));
    assert_eq!(shared.first_cast().ok_or("no cast")?.range(), 999..1001);
    assert!(shared.config().protected);
    assert_eq!(shared.version(), Version(404));
    Ok(())
}

fn named_sprites_and_their_flags(corpus: &Path) -> Outcome {
    let file = open(&corpus.join("formats/mx2004/Sprites/SpriteLock.dir"));
    assert_eq!((file.version(), file.config().protected), (Version::D10, false));
    let score = file.score()?;
    let sprites: Vec<_> = score.sprites(1).map(|(_, sprite)| sprite).collect();
    let channels_with = |flag: fn(&Sprite) -> bool| -> Vec<_> {
        score.sprites(1).filter(|(_, sprite)| flag(sprite)).map(|(channel, _)| channel).collect()
    };
    assert_eq!(channels_with(|sprite| sprite.flip_horizontal), [1]);
    assert_eq!(channels_with(|sprite| sprite.flip_vertical), [2]);
    assert_eq!(channels_with(|sprite| sprite.editable), [3]);
    assert_eq!(channels_with(|sprite| sprite.moveable), [4]);
    assert_eq!(channels_with(|sprite| sprite.trails), [5]);
    let span = sprites[1].span.and_then(|id| score.span(id)).ok_or("no span")?;
    assert_eq!(span.name, "Sprite locked");
    Ok(())
}

fn behaviours_name_scripts(corpus: &Path) -> Outcome {
    let file = open(&corpus.join("formats/mx2004/Behaviors/5spritesTest_With_Behavior.dir"));
    let score = file.score()?;
    let blends = [1, 4, 7, 10, 13].map(|frame| score.sprites(frame).next().unwrap().1.blend());
    assert_eq!(blends, [30, 40, 50, 60, 70]);
    let span = score.sprite(1, 1).and_then(|sprite| score.span(sprite.span?)).ok_or("no span")?;
    let cast = file.first_cast().ok_or("no cast")?;
    let script = cast.member(span.behaviors[0].script.number)?.ok_or("no script")?;
    assert!(matches!(script.kind, MemberKind::Script(_)));
    Ok(())
}

/// The author's key frames have round values; the frames between lie on the line through them.
fn tweened_frames_are_stored(corpus: &Path) -> Outcome {
    let score = open(&corpus.join("formats/mx2004/KeyFrames/Animation_types.dir")).score()?;
    let track = |channel, field: fn(&Sprite) -> i32| {
        [1, 2, 3, 4].map(|frame| score.sprite(frame, channel).map_or(-1, field))
    };
    assert_eq!(track(1, |sprite| sprite.height), [19, 46, 73, 100]);
    assert_eq!(track(2, |sprite| sprite.loc.x), [10, 73, 137, 200]);
    assert_eq!(track(3, |sprite| sprite.rotation), [0, 2333, 4666, 7000]);
    assert_eq!(track(4, |sprite| sprite.skew), [0, 1111, 2222, 3333]);
    Ok(())
}

fn samples_are_as_they_are_named(corpus: &Path) -> Outcome {
    let file = |name: &str| open(&corpus.join("formats/mx2004").join(name));
    let five = file("Sprites/5spritesTest.dir").score()?;
    let used = (1..=five.frame_count()).flat_map(|frame| five.sprites(frame)).map(|found| found.0);
    assert_eq!(used.collect::<std::collections::BTreeSet<_>>(), [1, 2, 3, 4, 5].into());
    let moving = file("Images/Dir_With_One_Img_Sprite_Anim.dir").score()?;
    let places = [1, 2, 3].map(|frame| moving.sprite(frame, 2).map(|sprite| sprite.loc));
    assert!(places[0] != places[1] && places[1] != places[2]);
    let key_frames = |name: &str| {
        let score = file(&format!("KeyFrames/KeyFrames_{name}.dir")).score().ok()?;
        Some(score.span(score.sprite(5, 1)?.span?)?.key_frames.clone())
    };
    assert_eq!(key_frames("Lenear1234_WithFrame3"), Some(vec![0, 1, 2, 3, 4, 9, 19]));
    assert_eq!(key_frames("Lenear1234_deleteFrame3"), Some(vec![0, 1, 3, 4, 9, 19]));
    assert!(key_frames("Lenear5").is_some_and(|frames| frames.starts_with(&[0, 5, 10, 15])));
    let first = |name| file(name).first_cast()?.members().next().cloned();
    assert_eq!(first("Images/ImgCast.cst").ok_or("no image")?.kind, MemberKind::Bitmap);
    assert_ne!(first("Texts_Fields/Text_Hallo_with_name.cst").ok_or("no text")?.name, "");
    let layered = file("TestFilmLoop/FilmLoopMultiLayer.dir");
    let film_loop = layered.first_cast().ok_or("no cast")?.member(2)?.ok_or("no loop")?;
    let score = film_loop.film_loop_score(1)?;
    assert!((1..=score.frame_count()).any(|frame| score.sprites(frame).count() > 1));
    Ok(())
}

/// Some of these loops use members of other casts.
fn film_loops_find_their_members(corpus: &Path) -> Outcome {
    let file = open(&corpus.join("games/junkbot/junkbot2_13g_asp.dcr"));
    let casts: std::collections::BTreeMap<_, _> = file.internal_casts().collect();
    let mut foreign = 0;
    for (&cast_lib, cast) in &casts {
        for film_loop in cast.members().filter(|member| member.kind == MemberKind::FilmLoop) {
            let score = film_loop.film_loop_score(cast_lib)?;
            for id in score.sprites(1).filter_map(|(_, sprite)| sprite.member) {
                let member = casts[&id.cast_lib].member(id.number)?;
                assert!(member.is_some(), "{:?} lacks {id:?}", film_loop.name);
                foreign += usize::from(id.cast_lib != cast_lib);
            }
        }
    }
    assert!(foreign > 0);
    Ok(())
}
