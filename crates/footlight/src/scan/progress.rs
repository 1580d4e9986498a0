//! A progress bar on the last line of a terminal.

use std::io::{self, IsTerminal};
use std::time::Instant;

use crate::console;

const BAR_WIDTH: usize = 24;

pub struct Progress {
    total: usize,
    done: usize,
    start: Instant,
    is_wanted: bool,
    /// How much of the line is to be wiped.
    shown_width: usize,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        let is_wanted = total > 0 && io::stderr().is_terminal();
        let mut progress =
            Self { total, done: 0, start: Instant::now(), is_wanted, shown_width: 0 };
        progress.show();
        progress
    }

    pub fn advance(&mut self) {
        self.done += 1;
        self.show();
    }

    /// Makes way for other text.
    pub fn hide(&mut self) {
        if let width @ 1.. = std::mem::take(&mut self.shown_width) {
            console::write_error(&format!("\r{:width$}\r", ""));
        }
    }

    fn show(&mut self) {
        if self.is_wanted {
            let bar = bar(self.done, self.total, self.start.elapsed().as_secs_f64());
            self.shown_width = bar.len();
            console::write_error(&format!("\r{bar}"));
        }
    }
}

fn bar(done: usize, total: usize, seconds: f64) -> String {
    let bar = format!("[{:BAR_WIDTH$}] {done}/{total}", "#".repeat(BAR_WIDTH * done / total));
    if done == 0 {
        return bar;
    }
    let left = (seconds / done as f64 * (total - done) as f64).ceil() as u64;
    format!("{bar}, {}:{:02} left", left / 60, left % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_tells_the_share_and_the_time_left() {
        assert_eq!(bar(0, 8, 1.0), "[                        ] 0/8");
        assert_eq!(bar(2, 8, 21.0), "[######                  ] 2/8, 1:03 left");
    }
}
