//! Decompiled scripts, and where in them the running handlers are.

use std::collections::BTreeMap;

use footlight_core::inspection::{self, Call, Halt, Line, Listing, ScriptId};
use lingo::bytecode::Script;
use lingo::{LineFinder, LineStart, Object};
use lingo_decompiler::{HandlerMap, Source};

use crate::Vm;

/// Scripts are listed, and their lines numbered, in the syntax of this version.
#[derive(Clone, Copy, Debug)]
pub struct Decompiler(pub u16);

impl Decompiler {
    /// The machine loads a factory apart from its script, so it is listed apart too.
    fn source(self, script: &Script) -> Source {
        let alone = match script.factory_name {
            Some(_) => Script { factories: vec![script.clone()], ..Script::default() },
            None => Script { factories: Vec::new(), ..script.clone() },
        };
        lingo_decompiler::decompile(&alone, self.0)
    }

    pub fn listing(self, vm: &Vm, id: ScriptId) -> Option<Listing> {
        let script = vm.script_with_identity(id)?.bytecode();
        let Source { text, handlers } = self.source(script);
        let heading = |map: &HandlerMap| {
            let lines = *map.lines.start() as u32..=*map.lines.end() as u32;
            (script.handlers[map.handler].name.to_string(), lines)
        };
        let steps = handlers.iter().flat_map(|map| &map.steps);
        Some(Listing {
            lines: text.lines().map(String::from).collect(),
            stops: steps.map(|step| step.line as u32).collect(),
            handlers: handlers.iter().map(heading).collect(),
        })
    }

    /// `halt` is where the innermost handler is, if it has stopped at a line.
    pub fn calls(self, vm: &Vm, mut halt: Option<Halt>) -> Vec<Call> {
        let mut sources = BTreeMap::new();
        let calls = vm.running_handlers().map(|running| {
            let object = &vm.heap[running.object];
            let line = halt.take().map(|halt| halt.line).or_else(|| {
                let script = object.identity()?;
                let source =
                    sources.entry(script).or_insert_with(|| self.source(object.bytecode()));
                let number = source.handlers.get(running.handler)?.line_of(running.position?)?;
                Some(Line { script, number: number as u32 })
            });
            let handler = object.bytecode().handlers[running.handler].name.to_string();
            Call { handler, script: name_of(object), line }
        });
        calls.collect()
    }
}

impl LineFinder for Decompiler {
    fn lines(&self, script: &Script) -> Vec<Vec<LineStart>> {
        let starts = |map: &HandlerMap| {
            let steps = map.steps.iter();
            steps.map(|it| LineStart { position: it.position, number: it.line as u32 }).collect()
        };
        self.source(script).handlers.iter().map(starts).collect()
    }
}

/// Those of every open movie.
pub fn all(vm: &Vm) -> Vec<inspection::Script> {
    let mut all = Vec::new();
    for movie in vm.host.occupied_windows().into_iter().filter_map(|id| vm.host.movie_in(id)) {
        for (_, library) in movie.casts.in_search_order() {
            for (number, script) in &library.scripts {
                let place = format!("{} {number}, {}", library.name, movie.name());
                for &part in [*script].iter().chain(vm.heap[*script].factories()) {
                    let (name, place) = (name_of(&vm.heap[part]), place.trim_start().to_owned());
                    all.extend(vm.heap[part].identity().map(|id| inspection::Script {
                        id,
                        name,
                        place,
                    }));
                }
            }
        }
    }
    all
}

fn name_of(script: &Object) -> String {
    match (script.name(), script.key()) {
        ("", Some(key)) => format!("script {}", key.number),
        ("", None) => script.label().to_owned(),
        (name, _) => name.to_owned(),
    }
}
