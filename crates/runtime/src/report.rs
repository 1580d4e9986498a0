//! What became of a run.

use footlight_core::Fault;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    pub engine: &'static str,
    pub version: String,
    pub outcome: Outcome,
    pub time_ms: u64,
    pub frames: u64,
    /// `None` if the title never started.
    pub state_hash: Option<String>,
    /// Each distinct error, in the order of first appearance.
    pub errors: Vec<ReportedError>,
    pub unsupported: Vec<UnsupportedFeature>,
    pub warnings: Vec<String>,
}

impl Report {
    /// For Lingo that [`open_lingo`](crate::open_lingo) refused.
    pub fn of_syntax_error(fault: &Fault, version: u8) -> Self {
        Self {
            engine: "director",
            version: format!("{version}.0"),
            outcome: Outcome::Error,
            time_ms: 0,
            frames: 0,
            state_hash: None,
            errors: vec![fault.into()],
            unsupported: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// The title was still running at the end.
    Limit,
    /// The title ended itself.
    Quit,
    /// A script failed, or a check in the input script did.
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReportedError {
    pub message: String,
    pub location: String,
    /// Innermost first.
    pub call_stack: Vec<String>,
    pub count: u64,
}

impl From<&Fault> for ReportedError {
    fn from(fault: &Fault) -> Self {
        let Fault { message, location, call_stack, .. } = fault.clone();
        Self { message, location, call_stack, count: 1 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct UnsupportedFeature {
    pub feature: String,
    pub count: u64,
}
