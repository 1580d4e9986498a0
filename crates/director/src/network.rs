//! The network as a title sees it. The real one is never touched.
//!
//! An address is answered from the title's own files, laid out as `host/path` or as any tail of
//! that. The answer is known at once, and is revealed when its time has come.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use footlight_core::Time;
use lingo::{Call, Str, Value};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

use crate::events::{Dispatch, Event};
use crate::playhead::{self, Destination};
use crate::storage;
use crate::task::Task;
use crate::title::{LinkKind, SEPARATORS};
use crate::windows::WindowId;
use crate::{Vm, state};

/// How long every operation takes. Titles expect to see at least one frame of waiting.
const LATENCY: Time = Time::from_millis(50);
/// Older operations are forgotten.
const MOST_OPERATIONS: usize = 1024;

/// The values of `netError`.
const HOST_UNREACHABLE: i32 = 4146;
pub const NO_ROOM: i32 = 4155;
pub const INVALID_ADDRESS: i32 = 4159;
const NOT_FOUND: i32 = 4165;
const ABORTED: i32 = 4242;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Network {
    operations: BTreeMap<i32, Operation>,
    /// The operations that still have something to tell or to do.
    unfinished: Vec<i32>,
    pub latest: i32,
    /// `tellStreamStatus`.
    pub tells_status: bool,
    /// These are kept for scripts to read back. There is no cache, browser or proxy to obey them.
    pub cache_kilobytes: i32,
    pub verifies_always: bool,
    pub browser: String,
    pub proxies: BTreeMap<String, (String, i32)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Operation {
    pub address: String,
    /// The window whose movie began it, and hears of it.
    window: WindowId,
    started: Time,
    due: Time,
    pub outcome: Result<Reply, i32>,
    /// How many of its states have been told.
    told: usize,
    sequel: Option<Sequel>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Reply {
    /// The true path of the file that answered.
    pub path: String,
    pub length: usize,
    /// Empty unless text was asked for.
    pub text: Str,
}

/// What is done when an operation ends.
#[derive(Clone, Serialize, Deserialize)]
pub enum Sequel {
    Go(Destination),
    Call(Call),
}

impl Operation {
    pub fn is_done(&self, now: Time) -> bool {
        now >= self.due
    }

    fn states(&self) -> &'static [&'static str] {
        match self.outcome {
            Ok(_) => &["Connecting", "Started", "InProgress", "Complete"],
            Err(_) => &["Connecting", "Error"],
        }
    }

    /// The address, the state, the bytes so far and in all, and the error.
    pub fn status(&self, now: Time) -> [Value; 5] {
        self.status_in(if self.is_done(now) { self.states().len() - 1 } else { 0 })
    }

    fn status_in(&self, state: usize) -> [Value; 5] {
        const FIRST_WITH_BYTES: usize = 2;
        let total =
            self.outcome.as_ref().ok().filter(|_| state > 0).map_or(0, |reply| reply.length);
        let so_far = if state >= FIRST_WITH_BYTES { total } else { 0 };
        let error = match self.outcome {
            _ if state + 1 < self.states().len() => "".into(),
            Ok(_) => "OK".into(),
            Err(code) => code.into(),
        };
        let (address, state) = (self.address.as_str(), self.states()[state]);
        [address.into(), state.into(), so_far.into(), total.into(), error]
    }

    pub fn error(&self, now: Time) -> Value {
        let [.., error] = self.status(now);
        error
    }

    pub fn abort(&mut self, now: Time) {
        if !self.is_done(now) {
            (self.due, self.outcome, self.sequel) = (now, Err(ABORTED), None);
        }
    }
}

impl Network {
    pub fn get_mut(&mut self, id: i32) -> Option<&mut Operation> {
        self.operations.get_mut(&id)
    }

    /// The last operation that was begun on an address.
    pub fn id_of(&self, address: &str) -> Option<i32> {
        let mut operations = self.operations.iter();
        operations.rfind(|(_, operation)| operation.address == address).map(|(id, _)| *id)
    }

    /// Only the last `gotoNetMovie` counts.
    pub fn cancel_journeys(&mut self, now: Time) {
        let is_journey =
            |operation: &&mut Operation| matches!(operation.sequel, Some(Sequel::Go(_)));
        self.operations.values_mut().filter(is_journey).for_each(|operation| operation.abort(now));
    }

    /// When an operation of a window next has something to tell or to do, and which.
    pub fn next_step(&self, window: WindowId) -> Option<(Time, i32)> {
        let due = |&id: &i32| {
            let operation =
                self.operations.get(&id).filter(|operation| operation.window == window)?;
            Some((if operation.told == 0 { operation.started } else { operation.due }, id))
        };
        self.unfinished.iter().filter_map(due).min()
    }
}

/// Tells when the new operation, which is the latest, will be done.
pub fn begin(
    vm: &mut Vm,
    address: &str,
    outcome: Result<Reply, i32>,
    sequel: Option<Sequel>,
) -> Time {
    let (started, window) = (vm.clock, vm.host.windows.current());
    let network = &mut vm.host.network;
    if network.operations.len() == MOST_OPERATIONS
        && let Some((oldest, _)) = network.operations.pop_first()
    {
        network.unfinished.retain(|&id| id != oldest);
    }
    network.latest = network.latest.wrapping_add(1);
    network.unfinished.push(network.latest);
    let (address, due) = (address.to_owned(), started + LATENCY);
    let operation = Operation { address, window, started, due, outcome, told: 0, sequel };
    network.operations.insert(network.latest, operation);
    due
}

/// Makes a call when an answer from a server would have come, and tells when that is.
pub fn call_later(vm: &mut Vm, call: Option<Call>) -> Time {
    let due = begin(vm, "", Err(HOST_UNREACHABLE), call.map(Sequel::Call));
    let network = &mut vm.host.network;
    if let Some(operation) = network.operations.get_mut(&network.latest) {
        operation.told = operation.states().len();
    }
    due
}

/// Tells the movie an operation's next state, or after the last one does its sequel.
pub fn step(vm: &mut Vm, id: i32) -> Option<Task> {
    let network = &mut vm.host.network;
    let operation = network.operations.get_mut(&id)?;
    if operation.told < operation.states().len() {
        let status = operation.status_in(operation.told).to_vec();
        operation.told += 1;
        return network.tells_status.then(|| Dispatch::notify(vm, Event::StreamStatus, status))?;
    }
    network.unfinished.retain(|&unfinished| unfinished != id);
    match operation.sequel.take()? {
        Sequel::Go(destination) => playhead::go(vm, destination),
        Sequel::Call(call) => Some(Task::Call(call)),
    }
}

/// The true path and contents of the file that answers an address, or the error that it gives.
pub type Answer = Result<(String, Arc<[u8]>), i32>;

pub fn ask(vm: &mut Vm, address: &str) -> lingo::Result<Answer> {
    if address.trim().is_empty() {
        return Ok(Err(INVALID_ADDRESS));
    }
    let (host, link) = split(address);
    // Programs that copy a site keep the query in the file's name, after one sign or the other.
    let query = address.split('#').next().and_then(|address| address.split_once('?'));
    let query = query.map(|(_, query)| unescape(query)).filter(|query| !query.contains(SEPARATORS));
    let exact =
        query.iter().flat_map(|query| ['?', '@'].map(|sign| format!("{link}{sign}{query}")));
    let plain = [LinkKind::Movie, LinkKind::Cast].map(|kind| (link.clone(), kind));
    for (link, kind) in exact.map(|link| (link, LinkKind::Exact)).chain(plain) {
        if let Some(found) = storage::find(vm, &link, kind)? {
            return Ok(Ok(found));
        }
    }
    let folder = |host| storage::optional(state::locate(vm, host, LinkKind::Exact));
    let is_at_hand = host.map(folder).transpose()?.is_none_or(|folder| folder.is_some());
    vm.diagnostics
        .warn(format!("no file of the title answers \"{link}\", and the network is never used"));
    Ok(Err(if is_at_hand { NOT_FOUND } else { HOST_UNREACHABLE }))
}

/// A link as it is, or an address as the link to the file that answers it.
pub fn as_link(link: &str) -> Cow<'_, str> {
    if link.contains("://") { split(link).1.into() } else { link.into() }
}

/// The host that an address names, and the address as a link to a file.
fn split(address: &str) -> (Option<&str>, String) {
    let address = address.trim().split(['?', '#']).next().unwrap_or_default();
    let Some((_, rest)) = address.split_once("://") else { return (None, unescape(address)) };
    let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
    let host = authority.rsplit('@').next().and_then(|host| host.split(':').next());
    let host = host.filter(|host| !host.is_empty());
    let index = if path.is_empty() || path.ends_with('/') { "index.html" } else { "" };
    (host, unescape(&format!("{}/{path}{index}", host.unwrap_or_default())))
}

fn unescape(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
