//! A score as JSON: the runs of frames in which a channel stays the same.

use std::collections::{BTreeMap, BTreeSet};

use director_formats::score::{MainChannels, SpanId};
use director_formats::{Color, DirectorFile, MemberId, Score, Sprite, SpriteKind};
use footlight_core::Contents;
use serde_json::{Value, json};

struct Run<T> {
    frames: [u32; 2],
    cell: T,
}

/// Adds a frame's cell to the runs of its channel.
fn extend<T: PartialEq>(runs: &mut Vec<Run<T>>, frame: u32, cell: T) {
    match runs.last_mut() {
        Some(run) if run.frames[1] + 1 == frame && run.cell == cell => run.frames[1] = frame,
        _ => runs.push(Run { frames: [frame; 2], cell }),
    }
}

pub fn json_file(value: &Value) -> Contents {
    Contents::Text { extension: "json", text: format!("{value:#}\n") }
}

pub fn of_movie(file: &DirectorFile) -> Result<Contents, String> {
    let mut movie = frames(&file.score().map_err(|error| error.to_string())?);
    let labels = file.labels().map_err(|error| error.to_string())?;
    let markers = labels.iter().map(|it| json!({ "frame": it.frame, "name": it.name }));
    let config = file.config();
    movie["markers"] = markers.collect();
    movie["casts"] = file.casts().iter().map(|entry| entry.name.as_str()).collect();
    movie["stage"] = json!([config.stage.width(), config.stage.height()]);
    movie["stage_color"] = color(config.stage_color);
    movie["tempo"] = config.tempo.into();
    Ok(json_file(&movie))
}

pub fn frames(score: &Score) -> Value {
    let (mut main, mut channels) = (Vec::new(), BTreeMap::<u16, Vec<_>>::new());
    for frame in 1..=score.frame_count() {
        extend(&mut main, frame, score.main(frame));
        for (channel, sprite) in score.sprites(frame) {
            extend(channels.entry(channel).or_default(), frame, sprite);
        }
    }
    main.retain(|run| run.cell != MainChannels::default());
    let span_ids = (main.iter().map(|run| run.cell.script_span))
        .chain(channels.values().flatten().map(|run| run.cell.span));
    let span_ids: BTreeSet<_> = span_ids.flatten().collect();
    let spans: Vec<_> = span_ids.into_iter().filter_map(|id| span(score, id)).collect();
    let sprites = channels
        .iter()
        .flat_map(|(&channel, runs)| runs.iter().map(move |run| sprite(channel, run)));
    json!({
        "frames": score.frame_count(),
        "main": main.iter().map(main_channels).collect::<Value>(),
        "sprites": sprites.collect::<Value>(),
        "spans": spans,
    })
}

fn member(id: Option<MemberId>) -> Value {
    id.map_or(Value::Null, |id| json!({ "cast_lib": id.cast_lib, "number": id.number }))
}

fn color(color: Color) -> Value {
    match color {
        Color::Index(index) => index.into(),
        Color::Rgb(rgb) => format!("#{:02x}{:02x}{:02x}", rgb.red, rgb.green, rgb.blue).into(),
    }
}

fn main_channels(Run { frames, cell }: &Run<MainChannels>) -> Value {
    json!({
        "frames": frames,
        "tempo": cell.tempo,
        "palette": cell.palette,
        "transition": cell.transition,
        "sounds": cell.sounds.map(member),
        "script": member(cell.script),
        "span": cell.script_span,
    })
}

fn sprite(channel: u16, Run { frames, cell }: &Run<&Sprite>) -> Value {
    let degrees = |hundredths: i32| f64::from(hundredths) / 100.0;
    let mut sprite = json!({
        "channel": channel,
        "frames": frames,
        "member": member(cell.member),
        "loc": [cell.loc.x, cell.loc.y],
        "size": [cell.width, cell.height],
        "ink": cell.ink.number(),
        "blend": cell.blend(),
        "fore_color": color(cell.fore_color),
        "back_color": color(cell.back_color),
    });
    // Most sprites have none of these.
    let rare = [
        ("stretch", cell.stretch.into()),
        ("trails", cell.trails.into()),
        ("moveable", cell.moveable.into()),
        ("editable", cell.editable.into()),
        ("flip_h", cell.flip_horizontal.into()),
        ("flip_v", cell.flip_vertical.into()),
        ("rotation", degrees(cell.rotation).into()),
        ("skew", degrees(cell.skew).into()),
        ("script", member(cell.script)),
        ("span", json!(cell.span)),
    ];
    for (key, value) in rare {
        if !value.is_null() && value != false && value != 0.0 {
            sprite[key] = value;
        }
    }
    if let SpriteKind::Shape(shape) = cell.kind {
        sprite["shape"] = json!(shape);
    }
    sprite
}

fn span(score: &Score, id: SpanId) -> Option<Value> {
    let span = score.span(id)?;
    let behaviors = span.behaviors.iter().map(|behavior| {
        json!({ "script": member(Some(behavior.script)), "parameters": behavior.parameters })
    });
    Some(json!({
        "id": id,
        "frames": [span.start_frame, span.end_frame],
        "name": span.name,
        "behaviors": behaviors.collect::<Value>(),
    }))
}
