//! An XML document as a tree of numbered nodes.

use std::error::Error;
use std::rc::Rc;

use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};
use serde::{Deserialize, Deserializer, Serialize, de};

/// Deeper documents are refused, so that a walk of one may recurse.
const DEEPEST: usize = 200;
const MOST_NODES: usize = 1 << 20;

type Parsed<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum NodeKind {
    #[default]
    Element,
    Text,
    Instruction,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Node {
    pub kind: NodeKind,
    pub name: String,
    pub text: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<usize>,
}

/// The nodes of a document, of which the first stands for the whole.
pub fn parse(source: &str, ignores_white_space: bool) -> Result<Vec<Node>, String> {
    let mut reader = Reader::from_str(source);
    let root = Node { name: "ROOT OF XML DOCUMENT".to_owned(), ..Node::default() };
    let mut tree =
        Tree { nodes: vec![root], open: Vec::new(), text: String::new(), ignores_white_space };
    match tree.read(&mut reader) {
        Ok(()) => Ok(tree.nodes),
        Err(error) => {
            let read = source.as_bytes().iter().take(reader.buffer_position() as usize);
            let ending = if source.contains('\n') { b'\n' } else { b'\r' };
            Err(format!("{error}, at line {}", read.filter(|&&byte| byte == ending).count() + 1))
        }
    }
}

/// Refuses nodes that [`parse`] could not have made.
pub fn read_stored<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rc<Vec<Node>>, D::Error> {
    let nodes = Vec::<Node>::deserialize(deserializer)?;
    let mut depths = vec![0; nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        for &child in &node.children {
            if child <= parent || depths.get(child) != Some(&0) || depths[parent] > DEEPEST {
                return Err(de::Error::custom("the nodes of an XML document make no tree"));
            }
            depths[child] = depths[parent] + 1;
        }
    }
    Ok(nodes.into())
}

struct Tree {
    nodes: Vec<Node>,
    /// The elements that have yet to end.
    open: Vec<usize>,
    /// The text since the last tag.
    text: String,
    ignores_white_space: bool,
}

impl Tree {
    fn read(&mut self, reader: &mut Reader<&[u8]>) -> Parsed<()> {
        loop {
            if self.nodes.len() > MOST_NODES {
                return Err("the document is too large".into());
            }
            match reader.read_event()? {
                Event::Start(tag) => {
                    let element = self.add_element(&tag)?;
                    self.open.push(element);
                }
                Event::Empty(tag) => drop(self.add_element(&tag)?),
                Event::End(_) => {
                    self.end_text()?;
                    self.open.pop();
                }
                Event::Text(text) => self.text.push_str(&text.decode()?),
                Event::CData(text) => self.text.push_str(&text.decode()?),
                Event::GeneralRef(reference) => self.add_reference(&reference)?,
                Event::PI(instruction) => {
                    self.end_text()?;
                    let name = string(instruction.target());
                    let text = string(instruction.content()).trim_start().to_owned();
                    self.add(Node { kind: NodeKind::Instruction, name, text, ..Node::default() });
                }
                Event::Comment(_) | Event::Decl(_) | Event::DocType(_) => {}
                Event::Eof if self.open.is_empty() && self.has_element() => return self.end_text(),
                Event::Eof => return Err("no element found".into()),
            }
        }
    }

    fn has_element(&self) -> bool {
        self.nodes[0].children.iter().any(|&child| self.nodes[child].kind == NodeKind::Element)
    }

    fn add(&mut self, node: Node) -> usize {
        let (number, parent) = (self.nodes.len(), self.open.last().copied().unwrap_or(0));
        self.nodes[parent].children.push(number);
        self.nodes.push(node);
        number
    }

    fn add_element(&mut self, tag: &BytesStart) -> Parsed<usize> {
        self.end_text()?;
        if self.open.is_empty() && self.has_element() {
            return Err("junk after document element".into());
        }
        if self.open.len() == DEEPEST {
            return Err("elements are nested too deeply".into());
        }
        let mut node = Node { name: string(tag.name().as_ref()), ..Node::default() };
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            node.attributes.push((string(attribute.key.as_ref()), value.into_owned()));
        }
        Ok(self.add(node))
    }

    fn add_reference(&mut self, reference: &BytesRef) -> Parsed<()> {
        match reference.resolve_char_ref()? {
            Some(character) => self.text.push(character),
            None => {
                let known = escape::resolve_xml_entity(&reference.decode()?);
                self.text.push_str(known.ok_or("undefined entity")?);
            }
        }
        Ok(())
    }

    fn end_text(&mut self) -> Parsed<()> {
        let text = std::mem::take(&mut self.text);
        let is_blank = text.trim_ascii().is_empty();
        match self.open.is_empty() {
            true if !is_blank => return Err("text outside the document element".into()),
            false if !(text.is_empty() || is_blank && self.ignores_white_space) => {
                self.add(Node { kind: NodeKind::Text, text, ..Node::default() });
            }
            _ => {}
        }
        Ok(())
    }
}

fn string(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
