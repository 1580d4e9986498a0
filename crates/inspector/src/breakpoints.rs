//! Breakpoints by name, for a command line.

use footlight_runtime::Session;
use footlight_runtime::inspection::{Line, Listing};

/// Breaks at the start of each handler that `HANDLER` or `SCRIPT:HANDLER` names, among the scripts
/// that are loaded. Says whether there is one.
pub fn break_at(session: &mut Session, name: &str) -> bool {
    let Some(title) = session.engine().inspection() else { return false };
    let (script, handler) = name.rsplit_once(':').map_or((None, name), |it| (Some(it.0), it.1));
    let mut scripts = title.scripts();
    scripts.retain(|it| script.is_none_or(|script| is_same_name(script, &it.name)));
    let lines = scripts.iter().filter_map(|script| {
        Some(Line { script: script.id, number: first_stop(&title.listing(script.id)?, handler)? })
    });
    let lines: Vec<_> = lines.collect();
    for line in &lines {
        if !session.breakpoints().contains(line) {
            session.toggle_breakpoint(*line);
        }
    }
    !lines.is_empty()
}

fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

fn first_stop(listing: &Listing, handler: &str) -> Option<u32> {
    let (_, lines) = listing.handlers.iter().find(|(name, _)| is_same_name(name, handler))?;
    listing.stops.iter().copied().find(|stop| lines.contains(stop))
}
