//! A movie that is playing: the tree of what its timelines have placed.

mod actions;
mod buttons;
mod checking;
mod fields;
mod operators;
mod picture;
mod properties;
mod targets;
mod timeline;
mod value;

use std::cell::Cell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

pub use picture::Hit;
pub use properties::Property;
use serde::{Deserialize, Serialize};
pub use value::Value;

use crate::movie::{MAIN, Placement};
use crate::{Cue, Movie, Spot};

/// How many actions and changes of frame one [`Session`] may take.
const FUEL: u32 = 200_000;
const MOST_EFFECTS: usize = 256;
/// Going through so many nodes or shapes costs as much as one action.
const NODES_TO_ACTION: usize = 16;

/// Names a clip, a button or a shape for as long as it is placed. Later ones are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NodeId(u64);

impl NodeId {
    pub const ROOT: Self = Self(0);
    /// No clip has it.
    pub const NONE: Self = Self(u64::MAX);
}

#[derive(Clone, Serialize, Deserialize)]
struct Node {
    placement: Placement,
    parent: Option<NodeId>,
    /// How many ancestors it has.
    level: u8,
    children: BTreeMap<u16, NodeId>,
    is_visible: bool,
    /// A script has moved or faded it, so its timeline no longer does.
    is_scripted: bool,
    /// 0 before a clip's first frame, and for what is no clip.
    frame: u16,
    is_playing: bool,
    /// Goes up when it jumps, which starts its stream afresh.
    jumps: u32,
    /// By their names in lower case.
    variables: BTreeMap<String, Value>,
}

impl Node {
    fn new(placement: Placement, parent: Option<NodeId>, level: u8) -> Self {
        Self {
            placement,
            parent,
            level,
            children: BTreeMap::new(),
            is_visible: true,
            is_scripted: false,
            frame: 0,
            is_playing: true,
            jumps: 0,
            variables: BTreeMap::new(),
        }
    }
}

/// Plain data. Each use of it is given the [`Movie`] that it was started with.
#[derive(Clone, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Playhead {
    nodes: BTreeMap<NodeId, Node>,
    last_id: u64,
    mouse: buttons::Mouse,
    /// The field that is typed in.
    focus: Option<NodeId>,
    random: u64,
}

/// What a movie asks of whatever it is shown in.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Url {
        address: String,
        target: String,
    },
    /// To be answered with [`Session::load_variables`].
    LoadVariables {
        address: String,
        clip: NodeId,
    },
    Sound(Cue),
    StopSounds,
    Trace(String),
    Unsupported(String),
    Warning(&'static str),
}

/// The sound of a timeline that is playing. A difference in the clip or its jumps is a new start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream {
    pub clip: NodeId,
    pub jumps: u32,
    pub sound: u16,
    /// Where the clip's frame is in the sound.
    pub position: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    /// The main timeline starts again at its end.
    pub loops: bool,
    pub runs_actions: bool,
    /// For `getTimer`.
    pub milliseconds: u64,
}

/// One turn at changing a playhead. The frame actions that it brings on run at its end.
pub struct Session<'a> {
    state: &'a mut Playhead,
    movie: &'a Movie,
    conditions: Conditions,
    scripts: VecDeque<(NodeId, Rc<[u8]>)>,
    effects: Vec<Effect>,
    fuel: Cell<u32>,
    calls: u32,
    /// Whether variables may take more memory. It is worked out when one first would.
    has_room: Option<bool>,
}

impl Default for Playhead {
    /// Before the first frame.
    fn default() -> Self {
        let nodes = [(NodeId::ROOT, Node::new(Placement::new(MAIN, 0), None, 0))].into();
        Self { nodes, last_id: 0, mouse: Default::default(), focus: None, random: 0 }
    }
}

impl Playhead {
    pub fn session<'a>(&'a mut self, movie: &'a Movie, conditions: Conditions) -> Session<'a> {
        let (scripts, effects) = (VecDeque::new(), Vec::new());
        Session {
            state: self,
            movie,
            conditions,
            scripts,
            effects,
            fuel: FUEL.into(),
            calls: 0,
            has_room: None,
        }
    }

    /// 0 for a clip that has gone.
    pub fn frame(&self, clip: NodeId) -> u16 {
        self.nodes.get(&clip).map_or(0, |node| node.frame)
    }

    pub fn is_playing(&self, clip: NodeId) -> bool {
        self.nodes.get(&clip).is_some_and(|node| node.is_playing)
    }

    pub fn seed(&mut self, seed: u64) {
        self.random = seed;
    }

    pub fn streams(&self, movie: &Movie) -> Vec<Stream> {
        let stream = |(&clip, node): (&NodeId, &Node)| {
            let sound = node.placement.character;
            let position = movie.timeline(sound)?.frame(node.frame)?.stream_position?;
            node.is_playing.then_some(Stream { clip, jumps: node.jumps, sound, position })
        };
        self.nodes.iter().filter_map(stream).collect()
    }

    /// From a place in the movie to the coordinates that a node is placed in.
    fn within_parent(&self, node: NodeId, spot: Spot) -> Option<Spot> {
        Some(self.matrix(self.nodes.get(&node)?.parent).inverse()?.apply(spot))
    }
}

impl Session<'_> {
    pub fn playhead(&self) -> &Playhead {
        self.state
    }

    pub fn finish(mut self) -> Vec<Effect> {
        while let Some((clip, script)) = self.scripts.pop_front() {
            self.run(clip, &script);
        }
        if self.fuel.get() == 0 {
            self.effects.push(Effect::Warning("its actions ran for too long, and were stopped"));
        }
        self.effects
    }

    fn node(&mut self, id: NodeId) -> Option<&mut Node> {
        self.state.nodes.get_mut(&id)
    }

    /// False once there is none left.
    fn burn(&self, fuel: usize) -> bool {
        self.fuel.update(|left| left.saturating_sub(fuel.try_into().unwrap_or(u32::MAX)));
        self.fuel.get() > 0
    }

    fn cause(&mut self, effect: Effect) {
        if self.effects.len() < MOST_EFFECTS {
            self.effects.push(effect);
        }
    }

    fn queue(&mut self, clip: NodeId, script: &Rc<[u8]>) {
        if self.conditions.runs_actions && self.burn(1) {
            self.scripts.push_back((clip, script.clone()));
        }
    }
}
