//! Paths to clips and to their variables, with slashes (`../door:count`) or with dots.

use super::{Effect, NodeId, Playhead, Property, Session, Value};

const MOST_VARIABLES: usize = 1 << 14;
/// What the variables of all clips may take together.
const MOST_BYTES: usize = 16 << 20;
const LONGEST_PATH: usize = 1024;
/// So many bytes of a variable cost as much as one action.
pub(super) const BYTES_TO_ACTION: usize = 64;

impl Playhead {
    /// The clip whose timeline or button has placed a node.
    pub(super) fn clip_around(&self, node: NodeId) -> NodeId {
        let mut ancestors = self.lineage(self.nodes.get(&node).and_then(|it| it.parent));
        ancestors.find(|&id| self.frame(id) > 0).unwrap_or(NodeId::ROOT)
    }

    /// A node and its ancestors.
    pub(super) fn lineage(&self, node: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        std::iter::successors(node, |id| self.nodes.get(id)?.parent).take(u8::MAX.into())
    }

    pub fn find(&self, from: NodeId, path: &str) -> Option<NodeId> {
        if path.len() > LONGEST_PATH {
            return None;
        }
        let start = if path.starts_with('/') { NodeId::ROOT } else { from };
        let mut parts = path.split(['/', ':']).flat_map(|part| {
            part.split(move |character| character == '.' && part != "..")
                .filter(|it| !it.is_empty())
        });
        parts.try_fold(start, |clip, name| self.neighbour(clip, name))
    }

    fn neighbour(&self, clip: NodeId, name: &str) -> Option<NodeId> {
        let node = self.nodes.get(&clip)?;
        match name.to_ascii_lowercase().as_str() {
            "this" => Some(clip),
            "_root" | "_level0" | "_flash0" => Some(NodeId::ROOT),
            ".." | "_parent" => node.parent.map(|_| self.clip_around(clip)),
            _ => node.children.values().copied().find(|child| {
                self.nodes.get(child).is_some_and(|it| it.placement.name.eq_ignore_ascii_case(name))
            }),
        }
    }

    pub(super) fn path(&self, clip: NodeId) -> String {
        let named = self.lineage(Some(clip)).filter_map(|id| self.nodes.get(&id));
        let mut names: Vec<&str> =
            named.filter(|it| it.parent.is_some()).map(|it| &*it.placement.name).collect();
        names.reverse();
        format!("/{}", names.join("/"))
    }

    /// Roughly how many bytes the variables take.
    fn weight(&self) -> usize {
        let variables = self.nodes.values().flat_map(|node| &node.variables);
        variables
            .map(|(name, value)| size_of::<(String, Value)>() + name.len() + value.weight())
            .sum()
    }

    /// The clip that has a variable, and its name there.
    fn holder(&self, from: NodeId, path: &str) -> Option<(NodeId, String)> {
        let (clip, name) =
            path.rsplit_once(':').or_else(|| path.rsplit_once('.')).unwrap_or(("", path));
        Some((self.find(from, clip)?, name.to_lowercase()))
    }

    pub(super) fn variable(&self, from: NodeId, path: &str) -> Value {
        let own = self
            .holder(from, path)
            .and_then(|(clip, name)| self.nodes.get(&clip)?.variables.get(&name));
        own.cloned().or_else(|| self.find(from, path).map(Value::Clip)).unwrap_or_default()
    }
}

impl Session<'_> {
    pub fn variable(&self, from: NodeId, path: &str) -> Value {
        match self
            .state
            .holder(from, path)
            .and_then(|(clip, name)| Some((clip, Property::named(&name)?)))
        {
            Some((clip, property)) => self.property(clip, property),
            None => self.state.variable(from, path),
        }
    }

    pub fn set_variable(&mut self, from: NodeId, path: &str, value: Value) {
        let Some((clip, name)) = self.state.holder(from, path) else { return };
        if let Some(property) = Property::named(&name) {
            return self.set_property(clip, property, &value);
        }
        self.store(clip, name, value);
    }

    pub(super) fn store(&mut self, clip: NodeId, name: String, value: Value) {
        let Some(all) = self.state.nodes.get(&clip).map(|node| &node.variables) else { return };
        let old = all.get(&name);
        let grows = old.is_none_or(|old| old.weight() < value.weight());
        let is_full = old.is_none() && all.len() >= MOST_VARIABLES;
        if is_full
            || grows && !*self.has_room.get_or_insert_with(|| self.state.weight() < MOST_BYTES)
        {
            return self.cause(Effect::Warning("it makes too many variables"));
        }
        self.burn((name.len() + value.weight()) / BYTES_TO_ACTION);
        self.node(clip).map(|node| node.variables.insert(name, value));
    }

    /// From `name=value&...`, as a web form is encoded.
    pub fn load_variables(&mut self, clip: NodeId, file: &[u8]) {
        let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
        for pair in file.split(|&byte| byte == b'&') {
            let mut parts = pair.splitn(2, |&byte| byte == b'=');
            let mut next =
                || parts.next().map(|it| self.movie.text(swf::SwfStr::from_bytes(&unescaped(it))));
            if let (Some(name), Some(value)) = (next(), next()) {
                self.set_variable(clip, name.trim(), value.as_str().into());
            }
        }
    }

    /// A clip, or the path of one.
    pub(super) fn target(&self, from: NodeId, target: &Value) -> Option<NodeId> {
        match target {
            Value::Clip(clip) => Some(*clip),
            path => self.state.find(from, &path.to_string()),
        }
    }

    /// `label`, `3` or `path:label`.
    pub(super) fn frame_of(&self, from: NodeId, place: &Value) -> Option<(NodeId, u16)> {
        let place = place.to_string();
        let (path, frame) = place.rsplit_once(':').unwrap_or(("", &place));
        let clip = self.state.find(from, path)?;
        Some((clip, self.find_frame(clip, frame)?))
    }
}

fn unescaped(mut text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let [first, rest @ ..] = text {
        let code = || u8::from_str_radix(str::from_utf8(rest.get(..2)?).ok()?, 16).ok();
        let escaped = code().filter(|_| *first == b'%');
        bytes.push(escaped.unwrap_or(if *first == b'+' { b' ' } else { *first }));
        text = if escaped.is_some() { &rest[2..] } else { rest };
    }
    bytes
}
