//! Prints what is in a Director file.

use std::error::Error;
use std::io::{Write, stdout};
use std::process::ExitCode;

use footlight_director_formats::score::{MainChannels, SpanId};
use footlight_director_formats::{
    CastSource, Color, DirectorFile, Member, MemberId, MemberKind, Score, Sprite,
};

const USAGE: &str = "usage: dump FILE [members | score [FRAME] | scripts | chunks | chunk NUMBER]";

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match dump(&arguments, &mut stdout().lock()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn dump(arguments: &[&str], out: &mut dyn Write) -> Outcome {
    let [path, request @ ..] = arguments else { return Err(USAGE.into()) };
    let file = DirectorFile::open(std::fs::read(path)?)?;
    match request {
        [] => {
            writeln!(out, "{:?}\n{:?}", file.config(), file.info()?)?;
            casts(&file, out)?;
            whole_score(&file, out)
        }
        ["members"] => casts(&file, out),
        ["score"] => whole_score(&file, out),
        ["score", frame] => one_frame(&file.score()?, frame.parse()?, out),
        ["scripts"] => scripts(&file, out),
        ["chunks"] => file
            .container()
            .entries()
            .try_for_each(|(id, tag, length)| Ok(writeln!(out, "{id:6} {tag} {length}")?)),
        ["chunk", id] => Ok(out.write_all(&file.container().chunk(id.parse()?)?.bytes)?),
        _ => Err(USAGE.into()),
    }
}

fn casts(file: &DirectorFile, out: &mut dyn Write) -> Outcome {
    for (cast_lib, entry) in (1..).zip(file.casts()) {
        write!(out, "cast {cast_lib} {:?}", entry.name)?;
        match &entry.source {
            CastSource::External(path) => writeln!(out, " in {path:?}")?,
            CastSource::Internal(cast) => {
                writeln!(out)?;
                for number in cast.numbers() {
                    match cast.member(number) {
                        Ok(found) => found.map_or(Ok(()), |found| member(found, out))?,
                        Err(error) => writeln!(out, "  {error}")?,
                    }
                }
            }
        }
    }
    Ok(())
}

fn member(member: &Member, out: &mut dyn Write) -> Outcome {
    write!(out, "  {:4} {:?} {:?}", member.number, member.kind, member.name)?;
    if let Some(id) = member.script_id {
        write!(out, " script {id}")?;
    }
    if let Some(path) = &member.linked_file {
        write!(out, " linked to {path:?}")?;
    }
    for (tag, id) in member.children() {
        write!(out, " {tag}#{id}")?;
    }
    match member.kind {
        MemberKind::Shape => write!(out, " {:?}", member.shape()?)?,
        MemberKind::FilmLoop | MemberKind::Movie => write!(out, " {:?}", member.film_loop()?)?,
        MemberKind::Transition => write!(out, " {:?}", member.transition()?)?,
        MemberKind::DigitalVideo => write!(out, " {:?}", member.digital_video()?)?,
        MemberKind::Sound if member.sound_loops => write!(out, " loops")?,
        _ => {}
    }
    Ok(writeln!(out)?)
}

fn scripts(file: &DirectorFile, out: &mut dyn Write) -> Outcome {
    for (cast_lib, cast) in file.internal_casts() {
        for member in cast.members().filter(|member| !member.script_text.is_empty()) {
            writeln!(out, "-- {cast_lib}:{} {:?} {:?}", member.number, member.kind, member.name)?;
            for line in member.script_text.split('\r') {
                writeln!(out, "{}", line.replace(char::is_control, " "))?;
            }
        }
    }
    Ok(())
}

/// Prints what changes in each frame.
fn whole_score(file: &DirectorFile, out: &mut dyn Write) -> Outcome {
    for label in file.labels()? {
        writeln!(out, "label {} {:?}", label.frame, label.name)?;
    }
    let score = file.score()?;
    writeln!(out, "{} frames, {} channels", score.frame_count(), score.channel_count())?;
    for frame in 1..=score.frame_count() {
        writeln!(out, "frame {frame}{}", main_channels(&score, &score.main(frame)))?;
        for &channel in score.changed_channels(frame) {
            let cell = score.sprite(frame, channel).map(|cell| sprite(&score, cell));
            writeln!(out, "  {channel:4} {}", cell.as_deref().unwrap_or("empty"))?;
        }
    }
    Ok(())
}

fn one_frame(score: &Score, frame: u32, out: &mut dyn Write) -> Outcome {
    writeln!(out, "frame {frame}{}", main_channels(score, &score.main(frame)))?;
    for (channel, cell) in score.sprites(frame) {
        writeln!(out, "  {channel:4} {}", sprite(score, cell))?;
    }
    Ok(())
}

fn main_channels(score: &Score, main: &MainChannels) -> String {
    let parts = [
        main.script.map(|script| format!(" script {}", reference(script))),
        main.script_span.map(|id| format!(" {}", span(score, id))),
        main.tempo.map(|tempo| format!(" {tempo:?}")),
        main.palette.map(|palette| format!(" {palette:?}")),
        main.transition.map(|transition| format!(" transition {transition:?}")),
        main.sounds[0].map(|sound| format!(" sound1 {}", reference(sound))),
        main.sounds[1].map(|sound| format!(" sound2 {}", reference(sound))),
    ];
    parts.into_iter().flatten().collect()
}

fn sprite(score: &Score, sprite: &Sprite) -> String {
    let Sprite { loc, width, height, ink, fore_color, back_color, rotation, skew, .. } = *sprite;
    let flag = |is_set: bool, name: &str| is_set.then(|| name.to_owned());
    let parts = [
        Some(sprite.member.map_or_else(|| format!("{:?}", sprite.kind), reference)),
        Some(format!("at {},{} {width}x{height} {ink:?}", loc.x, loc.y)),
        (sprite.blend() != 100).then(|| format!("blend {}", sprite.blend())),
        (fore_color != Color::BLACK).then(|| format!("fore {fore_color:?}")),
        (back_color != Color::WHITE).then(|| format!("back {back_color:?}")),
        (rotation != 0 || skew != 0).then(|| format!("rotation {rotation} skew {skew}")),
        flag(sprite.stretch, "stretch"),
        flag(sprite.trails, "trails"),
        flag(sprite.moveable, "moveable"),
        flag(sprite.editable, "editable"),
        flag(sprite.flip_horizontal, "flipH"),
        flag(sprite.flip_vertical, "flipV"),
        sprite.script.map(|script| format!("script {}", reference(script))),
        sprite.span.map(|id| span(score, id)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn span(score: &Score, id: SpanId) -> String {
    let Some(span) = score.span(id) else { return format!("span {} is missing", id.0) };
    let mut text = format!("span {}-{}", span.start_frame, span.end_frame);
    if !span.name.is_empty() {
        text += &format!(" {:?}", span.name);
    }
    for behavior in &span.behaviors {
        let parameters = behavior.parameters.replace(char::is_control, " ");
        text += &format!(" +{}{parameters}", reference(behavior.script));
    }
    text
}

fn reference(member: MemberId) -> String {
    format!("{}:{}", member.cast_lib, member.number)
}
