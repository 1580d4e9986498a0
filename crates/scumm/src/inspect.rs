//! The small language of `until`, `expect` and `--eval`.

use std::cmp::Ordering;

use footlight_core::{Answer, Fault, Output};
use scumm_bytecode::Place;

use crate::machine::Machine;
use crate::rooms::RoomStep;
use crate::steps::Step;

type Reading = fn(&Machine, i32) -> Option<i32>;

/// Each takes a number.
const NUMBERED: [(&str, Reading); 10] = [
    ("var", |machine, number| machine.read(Place::Global(number.try_into().ok()?)).ok()),
    ("bit", |machine, number| machine.read(Place::Bit(number.try_into().ok()?)).ok()),
    ("running", |machine, script| Some(machine.state.threads.is_running(script).into())),
    ("owner", |machine, object| Some(machine.owner(object))),
    ("state", |machine, object| Some(machine.object_state(object))),
    ("x", |machine, thing| Some(machine.place_of(thing)?.x)),
    ("y", |machine, thing| Some(machine.place_of(thing)?.y)),
    ("moving", |machine, actor| Some(machine.is_moving(actor).into())),
    ("verb", |machine, verb| Some(machine.state.verbs.is_on(verb).into())),
    ("sound", |machine, sound| Some(machine.sound.status(sound.try_into().ok()?))),
];

const SINGLE: [(&str, Reading); 6] = [
    ("room", |machine, _| Some(machine.room())),
    ("camera", |machine, _| Some(machine.camera_x())),
    ("talking", |machine, _| Some(machine.state.talk.is_active().into())),
    ("cutscene", |machine, _| machine.state.cutscenes.depth().try_into().ok()),
    ("input", |machine, _| Some((machine.state.cursor.input_level > 0).into())),
    ("idle", |machine, _| machine.state.clock.idle_frames.try_into().ok()),
];

/// With each, the orderings that satisfy it. A longer sign comes before its own beginning.
const COMPARISONS: [(&str, &[Ordering]); 7] = [
    ("<>", &[Ordering::Less, Ordering::Greater]),
    ("!=", &[Ordering::Less, Ordering::Greater]),
    ("<=", &[Ordering::Less, Ordering::Equal]),
    (">=", &[Ordering::Greater, Ordering::Equal]),
    ("=", &[Ordering::Equal]),
    ("<", &[Ordering::Less]),
    (">", &[Ordering::Greater]),
];

impl Machine {
    pub fn inspect(&self, expression: &str) -> Result<Answer, Fault> {
        let value = self.condition(expression).map_err(|message| fault(message, expression))?;
        Ok(Answer { text: value.to_string(), is_true: value != 0 })
    }

    fn condition(&self, text: &str) -> Result<i32, String> {
        if text.contains(" and ") {
            let mut parts = text.split(" and ");
            return parts.try_fold(1, |all, part| Ok(all & i32::from(self.condition(part)? != 0)));
        }
        for (sign, orderings) in COMPARISONS {
            if let Some((left, right)) = text.split_once(sign) {
                let ordering = self.quantity(left)?.cmp(&self.quantity(right)?);
                return Ok(orderings.contains(&ordering).into());
            }
        }
        self.quantity(text)
    }

    fn quantity(&self, text: &str) -> Result<i32, String> {
        let text = text.trim();
        let (table, name, number) = match text.split_once(' ') {
            Some((name, rest)) => (&NUMBERED[..], name, number(rest)?),
            None if text.starts_with(char::is_alphabetic) => (&SINGLE[..], text, 0),
            None => return number(text),
        };
        let (_, read) = table.iter().find(|(known, _)| *known == name).ok_or_else(|| {
            let numbered = NUMBERED.iter().map(|(name, _)| format!("{name} N"));
            let names: Vec<_> = numbered.chain(SINGLE.map(|(name, _)| name.to_owned())).collect();
            format!("`{text}` is not one of: {}", names.join(", "))
        })?;
        read(self, number).ok_or_else(|| format!("there is no `{text}`"))
    }

    pub fn execute(&mut self, statement: &str) -> Result<(), Fault> {
        let steps =
            self.statement(statement.trim()).map_err(|message| fault(message, statement))?;
        self.then(steps.into_iter().chain([Step::Executed]));
        self.resume();
        Ok(())
    }

    fn statement(&mut self, text: &str) -> Result<Option<Step>, String> {
        match (text.split_once(' '), text.split_once('=')) {
            (Some(("print", expression)), _) => {
                self.diagnostics.emit(Output::Print(self.condition(expression)?.to_string()));
                Ok(None)
            }
            (Some(("start", rest)), _) => {
                let mut arguments =
                    rest.split_whitespace().map(number).collect::<Result<Vec<_>, _>>()?;
                let script = arguments.remove(0);
                Ok(Some(Step::Script(script, arguments)))
            }
            (_, Some((target, value))) => self.assign(target.trim(), self.quantity(value)?),
            _ => Err(
                "a statement is `var N = V`, `bit N = V`, `room = V`, `start SCRIPT` or `print V`"
                    .to_owned(),
            ),
        }
    }

    fn assign(&mut self, target: &str, value: i32) -> Result<Option<Step>, String> {
        let place = match target.split_once(' ') {
            Some(("var", index)) => Place::Global(number(index)?),
            Some(("bit", index)) => Place::Bit(number(index)?),
            None if target == "room" => return Ok(Some(Step::Room(RoomStep::Leave(value, None)))),
            _ => return Err(format!("`{target}` cannot be set")),
        };
        self.write(place, value).map(|()| None).map_err(|error| error.to_string())
    }
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|_| format!("`{}` is not a number that fits here", text.trim()))
}

fn fault(message: String, source: &str) -> Fault {
    Fault::new(message, source.to_owned(), Vec::new())
}
