//! A stored playhead is read only if its nodes make a tree, which drawing recurses into.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::timeline::DEEPEST;
use super::{Node, NodeId, Playhead};

impl Serialize for Playhead {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Playhead {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let playhead = Some(Self::deserialize(deserializer)?).filter(Self::is_a_tree);
        playhead.ok_or_else(|| de::Error::custom("the clips of a Flash movie make no tree"))
    }
}

impl Playhead {
    fn is_a_tree(&self) -> bool {
        let mut seen = std::collections::BTreeSet::new();
        let mut is_sound = |node: &Node| {
            let is_below = |child: &Node| child.level > node.level;
            let mut is_own = |id| self.nodes.get(&id).is_none_or(is_below) && seen.insert(id);
            node.level <= DEEPEST
                && node.frame < u16::MAX
                && node.children.values().all(|id| is_own(*id))
        };
        self.nodes.contains_key(&NodeId::ROOT)
            && self.nodes.keys().all(|id| id.0 <= self.last_id)
            && self.nodes.values().all(&mut is_sound)
    }
}
