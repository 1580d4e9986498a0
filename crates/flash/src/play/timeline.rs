//! Moving from frame to frame.

use std::collections::BTreeMap;

use super::{Effect, Node, NodeId, Session, Value};
use crate::movie::{Change, Character, Placement, Timeline};

/// A clip can hold itself, so nesting stops here.
pub(super) const DEEPEST: u8 = 32;
const MOST_NODES: usize = 20_000;
/// So many changes to the depths cost as much as one action.
const CHANGES_TO_ACTION: usize = 8;

impl<'a> Session<'a> {
    pub(super) fn timeline(&self, clip: NodeId) -> Option<&'a Timeline> {
        self.movie.timeline(self.state.nodes.get(&clip)?.placement.character)
    }

    /// Moves on every clip that is playing, the newest first.
    pub fn step(&mut self) {
        let moving = self.state.nodes.iter().rev().filter(|(_, it)| it.frame > 0 && it.is_playing);
        for clip in moving.map(|(&clip, _)| clip).collect::<Vec<_>>() {
            let Some(length) = self.timeline(clip).map(Timeline::length) else { continue };
            match self.state.frame(clip) {
                frame if frame < length => self.enter(clip, frame + 1),
                _ if clip == NodeId::ROOT && !self.conditions.loops => self.play(clip, false),
                _ => self.go_to(clip, 1),
            }
        }
    }

    pub fn play(&mut self, clip: NodeId, is_playing: bool) {
        self.node(clip).into_iter().for_each(|node| node.is_playing = is_playing);
    }

    /// It goes on playing, or stays stopped. A frame past the end means the last.
    pub fn go_to(&mut self, clip: NodeId, frame: u16) {
        let Some(timeline) = self.timeline(clip) else { return };
        let frame = frame.clamp(1, timeline.length());
        if let Some(node) = self.node(clip).filter(|node| node.frame != frame) {
            node.jumps = node.jumps.wrapping_add(1);
            self.enter(clip, frame);
        }
    }

    /// A number, or a label of this clip.
    pub fn find_frame(&self, clip: NodeId, frame: &str) -> Option<u16> {
        let number = || frame.trim().parse::<f64>().ok().map(|number| number as u16);
        number().or_else(|| self.timeline(clip)?.find_label(frame))
    }

    fn enter(&mut self, clip: NodeId, number: u16) {
        let (Some(timeline), Some(node)) = (self.timeline(clip), self.state.nodes.get(&clip))
        else {
            return;
        };
        // Going back replays the changes from the start.
        let from = if number > node.frame { node.frame } else { 0 };
        let passed = &timeline.frames[usize::from(from)..usize::from(number)];
        let changes = passed.iter().map(|frame| 1 + frame.changes.len()).sum::<usize>();
        if !self.burn(1 + (changes + node.children.len()) / CHANGES_TO_ACTION) {
            return;
        }
        self.node(clip).into_iter().for_each(|node| node.frame = number);
        if let Some(frame) = passed.last() {
            frame.scripts.iter().for_each(|script| self.queue(clip, script));
            frame.cues.iter().for_each(|cue| self.cause(Effect::Sound(cue.clone())));
        }
        let changed = passed.iter().flat_map(|frame| &frame.changes);
        if from > 0 && changed.clone().all(|(_, change)| change.is_motion()) {
            return changed.for_each(|(depth, change)| self.move_child(clip, *depth, change));
        }
        let Some(Node { children, .. }) = self.state.nodes.get(&clip) else { return };
        let child_at = |(depth, _): &(u16, _)| Some((*depth, *children.get(depth)?));
        let affected =
            if from == 0 { children.clone() } else { changed.filter_map(child_at).collect() };
        let placed =
            |(&depth, id): (&u16, _)| Some((depth, self.state.nodes.get(id)?.placement.clone()));
        let kept = affected.iter().filter_map(placed).filter(|(_, it)| from > 0 || it.since == 0);
        let mut depths: BTreeMap<u16, Placement> = kept.collect();
        passed.iter().zip(from + 1..).for_each(|(frame, number)| frame.apply(number, &mut depths));
        self.replace(clip, &affected, depths);
    }

    fn move_child(&mut self, parent: NodeId, depth: u16, motion: &Change) {
        let child = self.node(parent).and_then(|node| node.children.get(&depth).copied());
        let child = child.and_then(|child| self.node(child));
        if let Some(node) = child.filter(|it| !it.is_scripted || matches!(motion, Change::Ratio(_)))
        {
            motion.alter(&mut node.placement);
        }
    }

    /// Gives a node these children. Those that it has already keep their state.
    pub(super) fn arrange(&mut self, parent: NodeId, depths: BTreeMap<u16, Placement>) {
        let children = self.node(parent).map(|node| node.children.clone()).unwrap_or_default();
        self.replace(parent, &children, depths);
    }

    /// The same, for some of its children.
    fn replace(
        &mut self,
        parent: NodeId,
        children: &BTreeMap<u16, NodeId>,
        depths: BTreeMap<u16, Placement>,
    ) {
        for (depth, &child) in children {
            let old = self.state.nodes.get(&child).map(|node| &node.placement);
            let is_same = |(old, new): (&Placement, &Placement)| {
                (old.character, old.since) == (new.character, new.since)
            };
            if !old.zip(depths.get(depth)).is_some_and(is_same) {
                self.remove(child);
            }
        }
        for (depth, new) in depths {
            match children.get(&depth).and_then(|&child| self.node(child)) {
                Some(node) if node.is_scripted => node.placement.ratio = new.ratio,
                Some(node) => node.placement = new,
                None => self.add(parent, depth, new),
            }
        }
    }

    pub(super) fn add(&mut self, parent: NodeId, depth: u16, placement: Placement) {
        let Some(level) = self.node(parent).map(|node| node.level + 1) else { return };
        if level > DEEPEST || self.state.nodes.len() >= MOST_NODES || !self.burn(1) {
            return self.cause(Effect::Warning("it places too many clips"));
        }
        self.state.last_id += 1;
        let (id, character) = (NodeId(self.state.last_id), placement.character);
        let old = self.node(parent).and_then(|node| node.children.insert(depth, id));
        old.into_iter().for_each(|old| self.remove(old));
        self.state.nodes.insert(id, Node::new(placement, Some(parent), level));
        match self.movie.characters.get(&character) {
            Some(Character::Clip(_)) => self.enter(id, 1),
            Some(Character::Button(_)) => self.show_state(id, swf::ButtonState::UP),
            Some(Character::Field(field)) if !field.variable.is_empty() => {
                let clip = self.state.clip_around(id);
                if !field.initial_text.is_empty()
                    && self.state.variable(clip, &field.variable) == Value::Undefined
                {
                    self.set_variable(clip, &field.variable, field.initial_text.as_str().into());
                }
            }
            _ => {}
        }
    }

    pub(super) fn remove(&mut self, id: NodeId) {
        let mut doomed = vec![id];
        if let Some(parent) =
            self.node(id).and_then(|node| node.parent).and_then(|it| self.node(it))
        {
            parent.children.retain(|_, child| *child != id);
        }
        while let Some(id) = doomed.pop() {
            doomed.extend(
                self.state.nodes.remove(&id).into_iter().flat_map(|it| it.children.into_values()),
            );
        }
    }
}
