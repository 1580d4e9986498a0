//! What became of one run of one title.

use serde::{Deserialize, Serialize};

use crate::console;

/// A run's report, and what `scan` adds to it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Finding {
    pub path: String,
    /// Which of the titles in an archive or on a disc this is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    pub seed: u32,
    pub engine: Option<String>,
    pub version: Option<String>,
    pub outcome: Outcome,
    /// Why Footlight itself did not get to the end. The outcome is then an error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stopped>,
    pub time_ms: u64,
    pub frames: u64,
    pub state_hash: Option<String>,
    pub errors: Vec<Problem>,
    pub unsupported: Vec<Missing>,
    pub warnings: Vec<String>,
    /// The file that repeats a fault that the monkey found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recording: Option<String>,
    /// What could be the start, where that is why the title is unreadable.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<String>,
    /// A PNG file in Base64.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thumbnail: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Limit,
    Quit,
    #[default]
    Error,
    Unreadable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stopped {
    Crash,
    Timeout,
    Memory,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Problem {
    pub message: String,
    pub location: String,
    pub call_stack: Vec<String>,
    pub count: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Missing {
    pub feature: String,
    pub count: u64,
}

/// How far a title gets, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Runs,
    Incomplete,
    ScriptError,
    Unreadable,
    Stopped,
}

impl Grade {
    pub fn name(self) -> &'static str {
        match self {
            Self::Runs => "runs",
            Self::Incomplete => "incomplete",
            Self::ScriptError => "script error",
            Self::Unreadable => "unreadable",
            Self::Stopped => "stopped",
        }
    }
}

impl Problem {
    pub fn text(&self) -> String {
        match self.location.as_str() {
            "" => self.message.clone(),
            location => format!("{} ({location})", self.message),
        }
    }
}

impl Finding {
    pub fn unreadable(message: String) -> Self {
        Self { outcome: Outcome::Unreadable, ..Self::of_error(message) }
    }

    pub fn stopped(why: Stopped, message: String) -> Self {
        Self { stopped: Some(why), ..Self::of_error(message) }
    }

    fn of_error(message: String) -> Self {
        let problem =
            Problem { message, location: String::new(), call_stack: Vec::new(), count: 1 };
        Self { errors: vec![problem], ..Self::default() }
    }

    pub fn grade(&self) -> Grade {
        match self.outcome {
            _ if self.stopped.is_some() => Grade::Stopped,
            Outcome::Unreadable => Grade::Unreadable,
            Outcome::Error => Grade::ScriptError,
            _ if self.unsupported.is_empty() => Grade::Runs,
            _ => Grade::Incomplete,
        }
    }

    pub fn name(&self) -> String {
        self.start.as_ref().map_or(self.path.clone(), |start| format!("{} [{start}]", self.path))
    }

    pub fn json(&self) -> String {
        // Plain data always serialises.
        serde_json::to_string(&Self { thumbnail: None, ..self.clone() }).unwrap_or_default()
    }

    /// One line for a person to read.
    pub fn line(&self, names_seed: bool) -> String {
        let mut line = format!("{:<13}{}", self.grade().name(), self.name());
        if names_seed {
            line += &format!(", seed {}", self.seed);
        }
        let features: Vec<_> = self.unsupported.iter().map(|it| it.feature.as_str()).collect();
        match self.errors.first() {
            Some(error) => line += &format!(": {}", error.text()),
            None if features.is_empty() => {}
            None => line += &format!(": lacks {}", features.join(", ")),
        }
        if let Some(recording) = &self.recording {
            line += &format!("; recorded in {recording}");
        }
        console::harmless(&line, &[])
    }
}
