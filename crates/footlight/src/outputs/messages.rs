//! What is said about a session on standard error.

use footlight_runtime::{Event, Output, Report};

use crate::console;

pub fn say(event: &Event) {
    match event {
        Event::Error(fault) => console::say_fault(fault),
        Event::Output(Output::Alert(text)) => console::say("alert", text),
        Event::Output(Output::Link(address)) => console::say("link", address),
        Event::Output(Output::PageEvent(text)) => console::say("page event", text),
        Event::Output(Output::Warning(text)) => console::say("warning", text),
        _ => {}
    }
}

/// Errors and warnings were said as they came; this adds what only the end can tell.
pub fn summarise(report: &Report) {
    for error in report.errors.iter().filter(|error| error.count > 1) {
        let (count, message, location) = (error.count, &error.message, &error.location);
        console::say("error", &format!("{count} times in all: {message} ({location})"));
    }
    for missed in &report.unsupported {
        let uses = if missed.count == 1 { "use" } else { "uses" };
        console::say("unsupported", &format!("{} ({} {uses})", missed.feature, missed.count));
    }
}
