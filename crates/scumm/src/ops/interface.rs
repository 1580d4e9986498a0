//! Text, verbs and the cursor.

use scumm_bytecode::Op;

use super::Action::{Command, Effect, ToStyle, ToVerb, Unsupported};
use super::{Call, Table};
use crate::cursor::{CursorState, Shape};
use crate::error::{Outcome, ScriptError, narrow};
use crate::machine::Machine;
use crate::variables::System;
use crate::verbs::{Face, Mode};

/// Verbs have numbers of one byte.
const LAST_VERB: i32 = 255;

pub(super) const TABLE: Table = &[
    (Op::Print, Command(|machine, call| print(machine, call, call[0]))),
    (Op::PrintEgo, Command(|machine, call| print(machine, call, machine.ego()))),
    (Op::PrintAt, ToStyle(|style, call| (style.at, style.is_overhead) = (call.point(0), false))),
    (Op::PrintColour, ToStyle(|style, call| style.colour = call.byte(0))),
    (Op::PrintClipped, ToStyle(|style, call| style.right = call.point(0).x)),
    (Op::PrintCentred, ToStyle(|style, _| (style.is_centred, style.is_overhead) = (true, false))),
    (Op::PrintLeft, ToStyle(|style, _| (style.is_centred, style.is_overhead) = (false, false))),
    (Op::PrintOverhead, ToStyle(|style, _| style.is_overhead = true)),
    (Op::PrintText, Command(|machine, call| machine.print(call.subject, call.text))),
    // Only games of earlier versions use these two.
    (Op::PrintErase, Unsupported("print that erases an area")),
    (Op::PrintVoice, Unsupported("print with speech from a CD track")),
    (Op::Verb, Command(verb)),
    (Op::VerbNew, Command(new_verb)),
    (Op::VerbDelete, Command(|machine, call| machine.delete_verb(call.subject, 0))),
    (Op::VerbOn, ToVerb(|verb, _| verb.mode = Mode::On)),
    (Op::VerbOff, ToVerb(|verb, _| verb.mode = Mode::Off)),
    (Op::VerbDim, ToVerb(|verb, _| verb.mode = Mode::Dim)),
    (Op::VerbAt, ToVerb(|verb, call| verb.at = call.point(0))),
    (Op::VerbCentred, ToVerb(|verb, _| verb.is_centred = true)),
    (Op::VerbKey, ToVerb(|verb, call| verb.key = call[0])),
    (Op::VerbColour, ToVerb(|verb, call| verb.colour = call.byte(0))),
    (Op::VerbHighlight, ToVerb(|verb, call| verb.highlight = call.byte(0))),
    (Op::VerbDimColour, ToVerb(|verb, call| verb.dim_colour = call.byte(0))),
    (Op::VerbBackground, ToVerb(|verb, call| verb.background = call.byte(0))),
    (Op::VerbName, ToVerb(|verb, call| verb.face = Face::Text(call.text.to_vec()))),
    (Op::VerbNameFromString, Effect(name_from_string)),
    (Op::VerbImage, Effect(|machine, call| set_image(machine, call, machine.room()))),
    (Op::VerbImageFromRoom, Effect(|machine, call| set_image(machine, call, call[1]))),
    (Op::Verbs, Command(|machine, call| machine.perform_parts(call, 0))),
    (
        Op::SaveVerbs,
        Command(|machine, call| each_verb(call, |it| machine.shelve_verb(it, 0, call[2]))),
    ),
    (
        Op::RestoreVerbs,
        Command(|machine, call| each_verb(call, |it| machine.shelve_verb(it, call[2], 0))),
    ),
    (
        Op::DeleteVerbs,
        Command(|machine, call| each_verb(call, |it| machine.delete_verb(it, call[2]))),
    ),
    (Op::Cursor, Command(cursor)),
    (Op::CursorOn, Command(|machine, _| set_cursor_level(machine, |_| 1))),
    (Op::CursorOff, Command(|machine, _| set_cursor_level(machine, |_| 0))),
    (Op::CursorSoftOn, Command(|machine, _| set_cursor_level(machine, raise))),
    (Op::CursorSoftOff, Command(|machine, _| set_cursor_level(machine, lower))),
    (Op::InputOn, Effect(|machine, _| set_input_level(machine, |_| 1))),
    (Op::InputOff, Effect(|machine, _| set_input_level(machine, |_| 0))),
    (Op::InputSoftOn, Effect(|machine, _| set_input_level(machine, raise))),
    (Op::InputSoftOff, Effect(|machine, _| set_input_level(machine, lower))),
    (Op::CursorImage, Command(cursor_image)),
    (
        Op::CursorHotSpot,
        Command(|machine, call| shape(machine, call).map(|it| it.hot_spot = Some(call.point(1)))),
    ),
    (Op::CursorShape, Command(choose_cursor)),
    (Op::Charset, Command(choose_charset)),
    (Op::CharsetColours, Effect(charset_colours)),
    // A charset that is loaded afresh has its own colours again.
    (
        Op::PreloadCharset,
        Effect(|machine, call| _ = machine.state.text.colours.remove(&call.byte(0))),
    ),
];

fn print(machine: &mut Machine, call: &Call, actor: i32) -> Outcome {
    machine.state.text.begin_print(actor);
    machine.perform_parts(call, actor)?;
    if call.parts.last().is_none_or(|last| last.form.op != Op::PrintText) {
        machine.state.text.keep_style(actor);
    }
    Ok(())
}

fn verb(machine: &mut Machine, call: &Call) -> Outcome {
    machine.perform_parts(call, call[0])?;
    machine.show_verb(call[0])
}

fn new_verb(machine: &mut Machine, call: &Call) -> Outcome {
    machine.state.verbs.renew(call.subject, machine.state.text.chosen_charset())
}

fn name_from_string(machine: &mut Machine, call: &Call) {
    let face = machine.string(call[0]).map_or(Face::Blank, Face::Text);
    machine.state.verbs.change(call.subject, |verb| verb.face = face);
}

fn set_image(machine: &mut Machine, call: &Call, room: i32) {
    let face = Face::Image { room: machine.resource_of(room), object: call[0] };
    machine.state.verbs.change(call.subject, |verb| verb.face = face);
}

fn each_verb(call: &Call, change: impl FnMut(i32) -> Outcome) -> Outcome {
    (call[0].max(1)..=call[1].min(LAST_VERB)).try_for_each(change)
}

fn cursor(machine: &mut Machine, call: &Call) -> Outcome {
    machine.perform_parts(call, 0)?;
    let CursorState { level, input_level, .. } = machine.state.cursor;
    machine.state.variables[System::CursorLevel] = level;
    machine.state.variables[System::InputLevel] = input_level;
    Ok(())
}

fn raise(level: i32) -> i32 {
    level.saturating_add(1)
}

fn lower(level: i32) -> i32 {
    level.saturating_sub(1)
}

fn set_cursor_level(machine: &mut Machine, change: fn(i32) -> i32) -> Outcome {
    machine.state.cursor.level = change(machine.state.cursor.level);
    machine.light_verb(None)
}

fn set_input_level(machine: &mut Machine, change: fn(i32) -> i32) {
    machine.state.cursor.input_level = change(machine.state.cursor.input_level);
}

fn shape<'a>(machine: &'a mut Machine, call: &Call) -> Outcome<&'a mut Shape> {
    let shape = machine.state.cursor.shapes.get_mut(call[0] as usize);
    shape.ok_or(ScriptError::Missing("cursor", call[0]))
}

fn cursor_image(machine: &mut Machine, call: &Call) -> Outcome {
    let charset = machine.state.text.current_charset;
    shape(machine, call)?.letter = Some((charset, call.byte(1)));
    Ok(())
}

fn choose_cursor(machine: &mut Machine, call: &Call) -> Outcome {
    shape(machine, call)?;
    machine.state.cursor.shape = call[0] as usize;
    Ok(())
}

fn choose_charset(machine: &mut Machine, call: &Call) -> Outcome {
    let number = narrow("charset", call[0])?;
    machine.charset(number)?;
    machine.state.text.choose_charset(number);
    Ok(())
}

fn charset_colours(machine: &mut Machine, call: &Call) {
    let text = &mut machine.state.text;
    let colours = std::array::from_fn(|index| call.list.get(index).map_or(0, |it| *it as u8));
    text.colours.insert(text.chosen_charset(), colours);
}
