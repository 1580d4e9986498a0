//! What each engine shows of its sample. The values are those of the samples' sources.

use footlight_runtime::inspection::{AssetId, Scope};
use footlight_runtime::{Session, Time};
use test_support::Trial;

use crate::{encore, late_moon, look, of_lingo, play, trials, variables};

pub fn tests() -> Vec<Trial> {
    trials![
        looking_at_everything_changes_nothing,
        a_movie_shows_its_score_and_its_cast,
        a_movie_shows_its_sprites_and_its_sound,
        timeouts_and_tangled_values_are_shown,
        a_game_shows_its_slots_actors_and_boxes,
    ]
}

fn rows(session: &mut Session, table: &str) -> Vec<Vec<String>> {
    let table = look(session).table(table);
    assert!(table.rows.iter().all(|row| row.cells.len() == table.columns.len()));
    table.rows.into_iter().map(|row| row.cells).collect()
}

fn looking_at_everything_changes_nothing() {
    for open in [encore, late_moon] {
        let ((_, mut straight), (_, mut watched)) = (open(), open());
        for time in [300, 900, 2000].map(Time::from_millis) {
            let title = look(&mut watched);
            title.overhear(true);
            title.subjects().tables.iter().for_each(|name| drop(title.table(name)));
            assert!(title.assets().iter().all(|it| !title.preview(it.id).kind.is_empty()));
            assert!(title.scripts().iter().all(|it| title.listing(it.id).is_some()));
            title.score();
            title.variables(Scope::Globals, &[0], usize::MAX);
            play(&mut straight, time);
            play(&mut watched, time);
            assert_eq!(watched.engine().state_hash(), straight.engine().state_hash());
        }
        assert!(watched.take_events().len() > straight.take_events().len(), "there was no trace");
    }
}

fn a_movie_shows_its_score_and_its_cast() {
    let (_, mut session) = encore();
    play(&mut session, Time::from_seconds(2));
    let title = look(&mut session);
    let score = title.score();
    assert_eq!((score.frames, title.playhead()), (341, 291));
    assert!(score.markers.contains(&(291, "show".to_owned())));
    let stagehand = &score.tracks.iter().find(|track| track.name == "5").unwrap().spans[0];
    assert_eq!((&*stagehand.label, &stagehand.frames), ("hand stand", &(241..=340)));

    let assets = title.assets();
    let named = |name: &str| assets.iter().find(|asset| asset.name == name).unwrap().id;
    assert_eq!(Some(named("hand stand")), stagehand.asset);
    assert_eq!(named("Show"), AssetId { group: 1, number: 1 });
    assert_eq!(title.preview(named("Show")).script, Some(title.scripts()[0].id));
    assert!(title.preview(named("hand stand")).picture.is_some());
    assert_eq!(title.preview(named("announcement")).text.unwrap(), "Act 1\nA warm welcome");
    let tick = title.waveform(named("tick")).unwrap();
    assert_eq!((tick.samples.len() as f64 / f64::from(tick.hertz) * 1000.0).round(), 30.0);
}

fn a_movie_shows_its_sprites_and_its_sound() {
    let (_, mut session) = encore();
    play(&mut session, Time::from_seconds(2));
    let sprites = rows(&mut session, "Sprites");
    let stagehand = sprites.iter().find(|row| row[0] == "5").unwrap();
    assert_eq!([1, 2, 7].map(|it| &stagehand[it]), ["hand stand", "320, 384", "Stagehand"]);
    assert_eq!(rows(&mut session, "Sound")[0][..3], ["1", "playing", "tune"]);

    let statement = "sound(8).queue(member(\"tick\"))\nsound(8).queue(member(\"drop\"))";
    session.execute(statement).unwrap();
    play(&mut session, Time::from_millis(2010));
    assert_eq!(rows(&mut session, "Sound")[7], ["8", "silent", "", "", "255", "0", "tick, drop"]);
}

fn timeouts_and_tangled_values_are_shown() {
    let mut session = of_lingo(
        "global gKnot, gText
        on startMovie
          gKnot = [#name: \"knot\", #self: 0]
          gKnot.self = gKnot
          gText = \"one\" & RETURN & \"two\"
          timeout().new(\"bell\", 1000, #ring)
        end",
    );
    play(&mut session, Time::from_millis(250));
    assert_eq!(rows(&mut session, "Timeouts"), [["bell", "1000 ms", "750 ms", "#ring", "<Void>"]]);
    let globals = variables(&mut session, Scope::Globals, &[]);
    assert!(globals[0].starts_with("gKnot = [#name: \"knot\", #self: [#name: \"knot\", #self: ["));
    assert!(globals[0].ends_with("...") && globals[0].len() < 200);
    assert_eq!(globals[1], "gText = \"one¶two\"");
    assert_eq!(variables(&mut session, Scope::Globals, &[0, 1, 1, 1])[0], "#name = \"knot\"");
    assert!(variables(&mut session, Scope::Globals, &[0, 9]).is_empty());
}

fn a_game_shows_its_slots_actors_and_boxes() {
    let (_, mut session) = late_moon();
    play(&mut session, Time::from_seconds(2));
    let mut answer = |expression: &str| session.engine().inspect(expression).unwrap().text;
    let (room, place) = (answer("room"), format!("{}, {}", answer("x 1"), answer("y 1")));
    assert_eq!(rows(&mut session, "Actors")[0][..4], ["1", "", &room, &place]);
    assert!(variables(&mut session, Scope::Globals, &[0]).contains(&format!("var 4 = {room}")));
    let boxes = look(&mut session).table("Boxes").rows;
    assert!(!boxes.is_empty() && boxes.iter().all(|row| row.outline.len() == 4));

    // It begins with `delay 50`.
    session.execute("start 3").unwrap();
    play(&mut session, Time::from_seconds(2) + Time::TICK * 10);
    let slot = rows(&mut session, "Slots").into_iter().find(|row| row[1] == "script 3").unwrap();
    assert_eq!(slot[3..5], ["delayed", "40"]);
}
