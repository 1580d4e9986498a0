//! The XML Parser Xtra. A parser is also the root node of the document that it has read.

use std::rc::Rc;

use footlight_core::Time;
use lingo::{Args, Call, Heap, HostRef, Kind, Result, Value};
use serde::{Deserialize, Serialize};

use super::Extension;
use super::xml_tree::{self, Node, NodeKind};
use crate::Vm;
use crate::builtins::values::Names;
use crate::builtins::{Function, Property, Topic, fallback, values};
use crate::network::{self, Reply, Sequel};
use crate::reference::{XML_NODE, XTRA_INSTANCE};
use crate::storage;

pub(super) const EXTENSION: Extension = Extension {
    methods: &[
        ("new me", |vm, me, _| {
            parser(vm, me);
            Ok(me.into())
        }),
        ("parseString me, text", |vm, me, args| {
            let source = vm.text(&args[0])?;
            Ok(parse(vm, me, &source))
        }),
        ("parseURL me, address, handler, target", parse_address),
        ("doneParsing me", |vm, me, _| {
            let now = crate::clocks::read(vm);
            Ok((parser(vm, me).done_at <= now).into())
        }),
        ("getError me", |vm, me, _| Ok(parser(vm, me).error.clone().into())),
        ("ignoreWhiteSpace me, isOn", |vm, me, args| {
            parser(vm, me).keeps_white_space = !vm.truth(&args[0])?;
            Ok(Value::Void)
        }),
        ("makeList me", |vm, me, _| Ok(make_list(vm, me))),
    ],
    ..Extension::xtra("XMLParser", "10.0")
};

const NODES: &[Kind] = &[Kind::Host(XML_NODE), Kind::Host(XTRA_INSTANCE)];

macro_rules! of_node {
    ($name:literal, $read:expr) => {
        Property::new($name, |vm, me| read(vm, me, $name, $read)).of(NODES).since(700)
    };
}

pub const TOPIC: Topic = Topic {
    name: "XML",
    functions: &[Function::new("makeSubList", 1..=1, |vm, args| {
        Ok(args[0].as_host().map(|me| make_list(vm, me)).into())
    })
    .of(&[Kind::Host(XML_NODE)])
    .since(700)],
    properties: &[
        of_node!("name", |_, _, node| Ok(node.name.as_str().into())),
        of_node!("text", |_, _, node| Ok(node.text.as_str().into())),
        of_node!("type", |vm, _, node| values::symbol(vm, KINDS.name(node.kind))),
        of_node!("child", |vm, me, node| {
            values::list(vm, node.children.iter().map(|&child| reference(me, child)))
        }),
        of_node!("attributeName", |vm, _, node| {
            values::list(vm, node.attributes.iter().map(|(name, _)| name.as_str()))
        }),
        of_node!("attributeValue", |vm, _, node| Ok(attributes(&mut vm.heap, node))),
    ],
};

const KINDS: Names<NodeKind> = Names(&[
    ("element", NodeKind::Element),
    ("text", NodeKind::Text),
    ("procInst", NodeKind::Instruction),
]);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Parser {
    #[serde(deserialize_with = "xml_tree::read_stored")]
    nodes: Rc<Vec<Node>>,
    error: Option<String>,
    keeps_white_space: bool,
    done_at: Time,
}

impl Parser {
    /// Void, or a number other than 0 for a document that is not well formed.
    fn parse(&mut self, source: &str) -> Value {
        let parsed = xml_tree::parse(source, !self.keeps_white_space);
        self.error = parsed.as_ref().err().cloned();
        self.nodes = Rc::new(parsed.unwrap_or_default());
        self.error.as_ref().map(|_| -1).into()
    }
}

fn parser(vm: &mut Vm, me: HostRef) -> &mut Parser {
    vm.host.xtras.parsers.entry(me.id).or_default()
}

fn parse(vm: &mut Vm, me: HostRef, source: &str) -> Value {
    let answer = parser(vm, me).parse(source);
    let bytes = source.len() + size_of_val(&parser(vm, me).nodes[..]);
    vm.heap.grow(bytes);
    answer
}

fn parse_address(vm: &mut Vm, me: HostRef, args: Args) -> Result<Value> {
    let address = vm.text(&args[0])?;
    let answer = network::ask(vm, &address)?;
    match &answer {
        Ok((_, contents)) => {
            let source = match std::str::from_utf8(contents) {
                Ok(unicode) => unicode.trim_start_matches('\u{feff}').into(),
                Err(_) => storage::text(vm, contents)?,
            };
            parse(vm, me, &source);
        }
        Err(code) => {
            let parser = parser(vm, me);
            (parser.nodes, parser.error) = (Rc::default(), Some(format!("network error {code}")));
        }
    }
    let sequel = args[1].as_symbol().map(|handler| match args.given(2) {
        Some(target) => Sequel::Call(Call::method(handler, [target.clone()])),
        None => Sequel::Call(Call::function(handler, [])),
    });
    let outcome =
        answer.map(|(path, contents)| Reply { path, length: contents.len(), ..Reply::default() });
    let due = network::begin(vm, &address, outcome, sequel);
    parser(vm, me).done_at = due;
    Ok(Value::Void)
}

fn reference(me: HostRef, node: usize) -> HostRef {
    HostRef::new(XML_NODE, me.id, node as i32)
}

fn node(vm: &Vm, me: HostRef) -> Option<&Node> {
    vm.host.xtras.parsers.get(&me.id)?.nodes.get(me.scope as usize)
}

/// `node.child[number]`, which is void for a child that is not there.
pub fn child(vm: &mut Vm, me: HostRef, number: &Value) -> Result<Value> {
    super::report_if_missing(vm, me);
    let offset = values::offset(vm.integer(number)?);
    let child = offset.and_then(|offset| node(vm, me)?.children.get(offset));
    Ok(child.map(|&child| reference(me, child)).into())
}

pub fn child_count(vm: &Vm, me: HostRef) -> usize {
    node(vm, me).map_or(0, |node| node.children.len())
}

fn read(
    vm: &mut Vm,
    me: &Value,
    name: &str,
    read: fn(&mut Vm, HostRef, &Node) -> Result<Value>,
) -> Result<Value> {
    let me = me.as_host();
    let nodes =
        me.and_then(|me| vm.host.xtras.parsers.get(&me.id)).map(|parser| parser.nodes.clone());
    let (Some(me), Some(nodes)) = (me, nodes) else {
        let name = vm.symbol(name);
        return fallback::property(vm, me, name);
    };
    read(vm, me, nodes.get(me.scope as usize).unwrap_or(&Node::default()))
}

fn attributes(heap: &mut Heap, node: &Node) -> Value {
    let pairs = node.attributes.iter();
    heap.prop_list(
        pairs.map(|(name, value)| (name.as_str().into(), value.as_str().into())).collect(),
    )
}

fn make_list(vm: &mut Vm, me: HostRef) -> Value {
    let nodes = parser(vm, me).nodes.clone();
    let entry = nodes.get(me.scope as usize).map(|node| entry(&mut vm.heap, &nodes, node));
    vm.heap.prop_list(Vec::from_iter(entry))
}

/// A node as a key and a value in its parent's list.
fn entry(heap: &mut Heap, nodes: &[Node], node: &Node) -> (Value, Value) {
    let (name, text) = (node.name.as_str().into(), node.text.as_str().into());
    match node.kind {
        NodeKind::Text => ("!CHARDATA".into(), text),
        NodeKind::Instruction => {
            ("!PROCINST".into(), heap.prop_list(vec![("NAME".into(), name), ("TEXT".into(), text)]))
        }
        NodeKind::Element => {
            let mut entries = vec![("!ATTRIBUTES".into(), attributes(heap, node))];
            entries.extend(node.children.iter().map(|&child| entry(heap, nodes, &nodes[child])));
            (name, heap.prop_list(entries))
        }
    }
}
