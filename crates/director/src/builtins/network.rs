//! Network operations, preferences, and the web page around a movie.

use footlight_core::{Output, TraceValue};
use lingo::{Args, Result, Str, Value};

use super::values::Names;
use super::{Function, Property, Topic, values};
use crate::Vm;
use crate::network::{self, Answer, Operation, Reply, Sequel};
use crate::playhead::{Destination, FrameName};
use crate::reference::PLAYER;
use crate::storage;
use crate::title::{LinkKind, file_name, folder_of};

pub const TOPIC: Topic = Topic {
    name: "Network",
    functions: &[
        Function::new("getNetText", 1..=4, get_text).since(500),
        Function::new("postNetText", 1..=4, get_text).since(700),
        Function::new("preloadNetThing", 1..=1, preload).since(500),
        Function::new("downloadNetThing", 2..=2, download).since(600),
        Function::new("gotoNetMovie", 1..=1, go_to_movie).since(500),
        Function::new("gotoNetPage", 1..=2, go_to_page).since(500),
        Function::new("getLatestNetID", 0..=0, |vm, _| Ok(vm.host.network.latest.into()))
            .since(500),
        Function::new("netDone", 0..=1, |vm, args| {
            let now = crate::clocks::read(vm);
            Ok(operation(vm, &args[0])?.is_none_or(|operation| operation.is_done(now)).into())
        })
        .since(500),
        Function::new("netError", 0..=1, |vm, args| {
            let now = vm.clock;
            Ok(operation(vm, &args[0])?.map_or("".into(), |operation| operation.error(now)))
        })
        .since(500),
        Function::new("netTextResult", 0..=1, |vm, args| {
            Ok(reply(vm, &args[0])?.map(|reply| reply.text.clone()).unwrap_or_default().into())
        })
        .since(500),
        Function::new("netMIME", 0..=1, |vm, args| {
            Ok(reply(vm, &args[0])?.map_or("", |reply| media_type(&reply.path)).into())
        })
        .since(500),
        // A file has no date here, and a server need not send one.
        Function::new("netLastModDate", 0..=1, |_, _| Ok("".into())).since(500),
        Function::new("netAbort", 0..=1, |vm, args| {
            let now = vm.clock;
            Ok(operation(vm, &args[0])?.map(|operation| operation.abort(now)).into())
        })
        .since(500),
        Function::new("getStreamStatus", 1..=1, stream_status).since(700),
        Function::new("tellStreamStatus", 0..=1, |vm, args| {
            if let Some(switch) = args.first() {
                vm.host.network.tells_status = vm.truth(switch)?;
            }
            Ok(vm.host.network.tells_status.into())
        })
        .since(600),
        Function::new("clearCache", 0..=0, |_, _| Ok(Value::Void)).since(600),
        Function::new("cacheSize", 0..=1, |vm, args| {
            if let Some(size) = args.first() {
                vm.host.network.cache_kilobytes = vm.integer(size)?;
            }
            Ok(vm.host.network.cache_kilobytes.into())
        })
        .since(600),
        Function::new("cacheDocVerify", 0..=1, |vm, args| {
            if let Some(setting) = args.first() {
                vm.host.network.verifies_always = VERIFYING.parse(vm, setting)?;
            }
            values::symbol(vm, VERIFYING.name(vm.host.network.verifies_always))
        })
        .since(600),
        Function::new("browserName", 0..=2, |vm, args| {
            if let Some(path) = args[0].as_str() {
                vm.host.network.browser = path.to_string();
            }
            Ok(vm.host.network.browser.as_str().into())
        })
        .since(600),
        Function::new("proxyServer", 1..=3, proxy_server).since(600),
        Function::new("netPresent", 0..=0, |_, _| Ok(Value::TRUE)).facade(PLAYER).since(600),
        Function::new("netStatus", 1..=1, |vm, args| trace(vm, "netStatus", args)).since(500),
        Function::new("externalEvent", 1..=1, |vm, args| {
            let text = vm.text(&args[0])?.to_string();
            vm.diagnostics.emit(Output::PageEvent(text));
            trace(vm, "externalEvent", args)
        })
        .since(600),
        Function::new("externalParamCount", 0..=0, |vm, _| {
            Ok(vm.host.surroundings.parameters.len().into())
        })
        .facade(PLAYER)
        .since(600),
        Function::new("externalParamName", 1..=1, |vm, args| {
            Ok(parameter(vm, &args[0])?.map(|(name, _)| name.as_str()).into())
        })
        .facade(PLAYER)
        .since(600),
        Function::new("externalParamValue", 1..=1, |vm, args| {
            Ok(parameter(vm, &args[0])?.map(|(_, value)| value.as_str()).into())
        })
        .facade(PLAYER)
        .since(600),
        Function::new("getPref", 1..=1, get_preference).facade(PLAYER).since(600),
        Function::new("setPref", 2..=2, set_preference).facade(PLAYER).since(600),
    ],
    properties: &[
        Property::new("netPresent", |_, _| Ok(Value::TRUE)).facade(PLAYER).since(600),
        Property::new("externalParamCount", |vm, _| {
            Ok(vm.host.surroundings.parameters.len().into())
        })
        .facade(PLAYER)
        .since(600),
    ],
};

const VERIFYING: Names<bool> = Names(&[("once", false), ("always", true)]);

const MEDIA_TYPES: &[(&str, &[&str])] = &[
    ("application/x-director", &["dcr", "dir", "dxr", "cct", "cst", "cxt", "swa"]),
    ("application/x-shockwave-flash", &["swf"]),
    ("audio/mpeg", &["mp3"]),
    ("audio/x-aiff", &["aif", "aiff"]),
    ("audio/x-wav", &["wav"]),
    ("image/gif", &["gif"]),
    ("image/jpeg", &["jpg", "jpeg"]),
    ("image/png", &["png"]),
    ("text/html", &["htm", "html"]),
    ("text/xml", &["xml"]),
];

fn extension(path: &str) -> Option<String> {
    file_name(path).rsplit_once('.').map(|(_, extension)| extension.to_lowercase())
}

fn media_type(path: &str) -> &'static str {
    let extension = extension(path).unwrap_or_default();
    let known = MEDIA_TYPES.iter().find(|(_, extensions)| extensions.contains(&&*extension));
    known.map_or("text/plain", |(name, _)| name)
}

/// By its number or its address. Given neither, the latest.
fn operation<'a>(vm: &'a mut Vm, which: &Value) -> Result<Option<&'a mut Operation>> {
    let id = match which {
        Value::Void => Some(vm.host.network.latest),
        Value::Str(address) => vm.host.network.id_of(address).or(address.parse().ok()),
        number => Some(vm.integer(number)?),
    };
    Ok(id.and_then(|id| vm.host.network.get_mut(id)))
}

fn reply<'a>(vm: &'a mut Vm, which: &Value) -> Result<Option<&'a Reply>> {
    let now = vm.clock;
    let done = operation(vm, which)?.filter(|operation| operation.is_done(now));
    Ok(done.and_then(|operation| operation.outcome.as_ref().ok()))
}

/// Gives the number of the new operation.
fn begin(vm: &mut Vm, address: &str, answer: Answer, text: Str, sequel: Option<Sequel>) -> Value {
    let outcome = answer.map(|(path, contents)| Reply { path, length: contents.len(), text });
    network::begin(vm, address, outcome, sequel);
    vm.host.network.latest.into()
}

/// A file cannot heed a query or posted data, so it answers all of them alike.
fn get_text(vm: &mut Vm, args: Args) -> Result<Value> {
    let address = vm.text(&args[0])?;
    let answer = network::ask(vm, &address)?;
    let text = storage::text(vm, answer.as_ref().map_or(&[], |(_, contents)| contents))?;
    Ok(begin(vm, &address, answer, text, None))
}

fn preload(vm: &mut Vm, args: Args) -> Result<Value> {
    let address = vm.text(&args[0])?;
    let answer = network::ask(vm, &address)?;
    Ok(begin(vm, &address, answer, Str::default(), None))
}

fn download(vm: &mut Vm, args: Args) -> Result<Value> {
    let (address, link) = (vm.text(&args[0])?, vm.text(&args[1])?);
    let mut answer = network::ask(vm, &address)?;
    if let Ok((path, _)) = &answer {
        match storage::copy_file(vm, &vm.host.path_style.file(path), &link, true)? {
            Ok(()) => {}
            Err(storage::Refusal::DiskFull) => answer = Err(network::NO_ROOM),
            Err(_) => answer = Err(network::INVALID_ADDRESS),
        }
    }
    Ok(begin(vm, &address, answer, Str::default(), None))
}

fn go_to_movie(vm: &mut Vm, args: Args) -> Result<Value> {
    if vm.host.surroundings.ignores_net_movies {
        return Ok(Value::Void);
    }
    let address = vm.text(&args[0])?;
    let answer = network::ask(vm, &address)?;
    let frame = match address.split_once('#') {
        Some((_, marker)) => FrameName::Label(marker.to_owned()),
        None => FrameName::Number(1),
    };
    let link = answer.as_ref().ok().map(|(path, _)| vm.host.path_style.file(path));
    let sequel = link.map(|link| Sequel::Go(Destination { movie: Some(link), frame }));
    vm.host.network.cancel_journeys(vm.world.clock);
    Ok(begin(vm, &address, answer, Str::default(), sequel))
}

fn go_to_page(vm: &mut Vm, args: Args) -> Result<Value> {
    let address = vm.text(&args[0])?;
    if !vm.host.surroundings.ignores_links {
        vm.diagnostics.emit(Output::Link(address.to_string()));
    }
    network::begin(vm, &address, Ok(Reply::default()), None);
    Ok(Value::Void)
}

fn stream_status(vm: &mut Vm, args: Args) -> Result<Value> {
    let now = vm.clock;
    let status = operation(vm, &args[0])?.map(|operation| operation.status(now));
    let address = args[0].as_str().cloned().unwrap_or_default();
    let unknown = || [address.into(), "NoInformation".into(), 0.into(), 0.into(), "".into()];
    let names = ["URL", "state", "bytesSoFar", "bytesTotal", "error"];
    values::record(vm, names.into_iter().zip(status.unwrap_or_else(unknown)))
}

/// `proxyServer #http, "address", port` sets, `#stop` clears, and `#port` or nothing reads.
fn proxy_server(vm: &mut Vm, args: Args) -> Result<Value> {
    let protocol = vm.text(&args[0])?.to_lowercase();
    let (stop, port) = (vm.symbol("stop").into(), vm.symbol("port").into());
    if let Some(address) = args[1].as_str() {
        let server = (address.to_string(), vm.integer(&args[2])?);
        vm.host.network.proxies.insert(protocol, server);
        return Ok(Value::Void);
    }
    let proxies = &mut vm.host.network.proxies;
    if args[1] == stop {
        proxies.remove(&protocol);
    }
    let (address, number) = proxies.get(&protocol).cloned().unwrap_or_default();
    Ok(if args[1] == port { number.into() } else { address.into() })
}

fn trace(vm: &mut Vm, event: &'static str, args: Args) -> Result<Value> {
    let (text, now, frame) = (vm.text(&args[0])?, vm.clock, vm.host.movie.playhead.frame);
    vm.diagnostics.trace(now, event, frame, || vec![("text", TraceValue::Text(text.to_string()))]);
    Ok(Value::Void)
}

/// By its name or its position.
fn parameter<'a>(vm: &'a Vm, which: &Value) -> Result<Option<&'a (String, String)>> {
    let mut parameters = vm.host.surroundings.parameters.iter();
    Ok(match which {
        Value::Int(number) => values::offset(*number).and_then(|offset| parameters.nth(offset)),
        name => {
            let name = vm.text(name)?;
            parameters.find(|(own, _)| own.eq_ignore_ascii_case(&name))
        }
    })
}

/// A preference is a file in the folder `Prefs`, beside the projector.
fn preference_link(vm: &mut Vm, name: &Value) -> Result<Option<String>> {
    let name = vm.text(name)?;
    let ending = match extension(&name).as_deref() {
        _ if name.is_empty() || file_name(&name) != &*name => None,
        None => Some(".txt"),
        Some("txt" | "htm") => Some(""),
        Some(_) => None,
    };
    if ending.is_none() {
        vm.diagnostics.warn(format!("\"{name}\" cannot be the name of a preference"));
    }
    Ok(ending.map(|ending| vm.host.path_style.file(&format!("Prefs/{name}{ending}"))))
}

fn get_preference(vm: &mut Vm, args: Args) -> Result<Value> {
    let Some(link) = preference_link(vm, &args[0])? else { return Ok(Value::Void) };
    let is_in_place = |path: &str| folder_of(path).to_lowercase().ends_with("prefs");
    Ok(match storage::find(vm, &link, LinkKind::Exact)? {
        Some((path, contents)) if is_in_place(&path) => storage::text(vm, &contents)?.into(),
        _ => Value::Void,
    })
}

fn set_preference(vm: &mut Vm, args: Args) -> Result<Value> {
    let contents = vm.rules.encoding.encode(&vm.text(&args[1])?);
    if let Some(link) = preference_link(vm, &args[0])?
        && storage::write_file(vm, &link, contents)?.is_err()
    {
        vm.diagnostics.warn(format!("there is no room to write \"{link}\""));
    }
    Ok(Value::Void)
}
