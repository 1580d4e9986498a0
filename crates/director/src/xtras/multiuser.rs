//! The Multiuser Xtra, whose server can never be reached.

use std::collections::VecDeque;

use footlight_core::Time;
use lingo::{Args, Call, HostRef, Result, Symbol, Value};
use serde::{Deserialize, Serialize};

use super::Extension;
use crate::builtins::values;
use crate::{Vm, clocks, network};

const BAD_PARAMETER: i32 = -2_147_216_216;
const NO_CONNECTION: i32 = -2_147_216_214;
const NO_MESSAGE: i32 = -2_147_216_213;
const REFUSED: i32 = -2_147_216_209;
const MESSAGES: &[(i32, &str)] = &[
    (0, "No error"),
    (BAD_PARAMETER, "Bad parameter"),
    (NO_CONNECTION, "No current connection"),
    (NO_MESSAGE, "No waiting message"),
    (REFUSED, "Connection was refused"),
];

const SUBJECT: &str = "ConnectToNetServer";
const SENDER: &str = "System";
const MOST_MESSAGES: usize = 64;

pub(super) const EXTENSION: Extension = Extension {
    aliases: &["Multiusr"],
    methods: &[
        ("setNetMessageHandler me, handler, target, subject, sender, passes", set_handler),
        ("connectToNetServer me, user, password, server, port, movie", connect),
        ("getNetMessage me", |vm, me, _| {
            let now = vm.clock;
            let arrived = connection(vm, me).refusals.pop_front_if(|due| *due <= now);
            message(vm, if arrived.is_some() { REFUSED } else { NO_MESSAGE })
        }),
        ("getNumberWaitingNetMessages me", waiting),
        ("checkNetMessages me, count", waiting),
        ("getNetErrorString me, code", |vm, _, args| {
            let code = vm.integer(&args[0])?;
            let known = MESSAGES.iter().find(|(own, _)| *own == code);
            Ok(known.map_or("Unknown error", |(_, message)| message).into())
        }),
        ("sendNetMessage me, recipients, subject, content", |_, _, _| Ok(NO_CONNECTION.into())),
        ("breakConnection me, user", |_, _, _| Ok(NO_CONNECTION.into())),
        // It may wait, but nobody will come.
        ("waitForNetConnection me, user, port", |_, _, _| Ok(0.into())),
        ("getPeerConnectionList me", |vm, _, _| Ok(vm.heap.list(Vec::new()))),
        ("getNetOutgoingBytes me", |_, _, _| Ok(0.into())),
        ("setNetBufferLimits me, read, message, count", |_, _, _| Ok(0.into())),
        ("getNetAddressCookie me", |_, _, _| Ok("127.0.0.1".into())),
    ],
    ..Extension::xtra("Multiuser", "3.0")
};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Connection {
    /// When each attempt to connect is refused, until the title has read of it.
    refusals: VecDeque<Time>,
    /// Those that would hear of a refusal: for any message, and for its subject or sender.
    general: Option<Listener>,
    particular: Option<Listener>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Listener {
    handler: Symbol,
    target: Value,
    /// The message is its argument, and is not fetched with `getNetMessage`.
    is_passed: bool,
}

fn connection(vm: &mut Vm, me: HostRef) -> &mut Connection {
    vm.host.xtras.connections.entry(me.id).or_default()
}

fn set_handler(vm: &mut Vm, me: HostRef, args: Args) -> Result<Value> {
    let filter = |index: usize| args[index].as_str().filter(|text| !text.is_empty());
    let admits = |index, own: &str| filter(index).is_none_or(|text| text.eq_ignore_ascii_case(own));
    let is_passed = vm.truth(&args[4])?;
    let listener =
        args[0].as_symbol().map(|handler| Listener { handler, target: args[1].clone(), is_passed });
    if filter(2).or(filter(3)).is_none() {
        connection(vm, me).general = listener;
    } else if admits(2, SUBJECT) && admits(3, SENDER) {
        connection(vm, me).particular = listener;
    }
    Ok(0.into())
}

/// The attempt begins well, and its refusal comes as a message.
fn connect(vm: &mut Vm, me: HostRef, _: Args) -> Result<Value> {
    vm.diagnostics.warn("the title wants a Multiuser server, and the network is never used".into());
    let own = connection(vm, me);
    let listener = own.particular.clone().or_else(|| own.general.clone());
    let is_passed = listener.as_ref().is_some_and(|listener| listener.is_passed);
    let passed = is_passed.then(|| message(vm, REFUSED)).transpose()?;
    let call = listener.map(|Listener { handler, target, .. }| {
        let is_object = target.as_object().is_some();
        let arguments: Vec<_> = [target].into_iter().chain(passed).collect();
        if is_object {
            Call::method(handler, arguments)
        } else {
            Call::function(handler, arguments)
        }
    });
    let due = network::call_later(vm, call);
    let refusals = &mut connection(vm, me).refusals;
    if !is_passed && refusals.len() < MOST_MESSAGES {
        refusals.push_back(due);
    }
    Ok(0.into())
}

fn waiting(vm: &mut Vm, me: HostRef, _: Args) -> Result<Value> {
    let now = clocks::read(vm);
    Ok(connection(vm, me).refusals.iter().filter(|&&due| due <= now).count().into())
}

fn message(vm: &mut Vm, code: i32) -> Result<Value> {
    let (sender, subject) = if code == REFUSED { (SENDER, SUBJECT) } else { ("", "") };
    let fields = [
        ("errorCode", code.into()),
        ("recipients", vm.heap.list(Vec::new())),
        ("senderID", sender.into()),
        ("subject", subject.into()),
        ("content", Value::Void),
        ("timeStamp", 0.into()),
    ];
    values::record(vm, fields)
}
