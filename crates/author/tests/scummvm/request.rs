//! What a game asks of the test, in a printed line that starts with `!`.

use footlight_core::{Button, Point};

/// The mouse moves to this far along the top edge once that many screens have been taken.
const AWAIT_SCREENSHOT: &str =
    r#"var779 += 1; break; break; show "!screenshot NAME"; while mouse_x != var779 { break }"#;

pub enum Request<'a> {
    Screenshot(&'a str),
    Click(Button, Point),
    /// By its name in X.
    Key(&'a str),
}

impl<'a> Request<'a> {
    pub fn in_line(line: &'a str) -> Option<Self> {
        let point = |x: &str, y: &str| Point::new(x.parse().unwrap(), y.parse().unwrap());
        Some(match line.strip_prefix('!')?.split(' ').collect::<Vec<_>>()[..] {
            ["screenshot", name] => Self::Screenshot(name),
            ["click", x, y] => Self::Click(Button::Left, point(x, y)),
            ["right_click", x, y] => Self::Click(Button::Right, point(x, y)),
            ["key", name] => Self::Key(name),
            _ => panic!("{line:?} is not a request"),
        })
    }
}

/// Spells out a line of source that is `screenshot NAME`.
pub fn expand(line: &str) -> String {
    let name = line.trim().strip_prefix("screenshot ");
    name.map_or_else(|| line.to_owned(), |name| AWAIT_SCREENSHOT.replace("NAME", name))
}
