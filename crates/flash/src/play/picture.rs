//! What a playing movie looks like, and what is at a place in it.

use std::rc::Rc;

use media::font::Fonts;
use swf::ButtonState;

use super::{Node, NodeId, Playhead};
use crate::movie::{Character, Placement};
use crate::{Drawing, Matrix, Movie, Spot, Tint};

/// One picture stops taking shapes here.
const MOST_SHAPES: usize = 200_000;
/// For the clips in a button's hit area, which are never placed.
const DEEPEST_HIT_AREA: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    Background,
    Shape,
    Button,
    Text,
}

struct Painter<'a> {
    state: &'a Playhead,
    movie: &'a Movie,
    /// Without them, a field is only its rectangle.
    fonts: Option<&'a Fonts>,
    shapes: usize,
}

impl Painter<'_> {
    fn node(&mut self, id: NodeId, outer: &Matrix, tint: &Tint, drawing: &mut Drawing) {
        let Some(node) = self.state.nodes.get(&id).filter(|_| self.shapes < MOST_SHAPES) else {
            return;
        };
        let (to, tint) = (node.placement.matrix.then(outer), node.placement.tint.then(tint));
        let before = drawing.len();
        match self.movie.characters.get(&node.placement.character) {
            Some(Character::Still(still)) => drawing.add_moved(still, &to, &tint),
            Some(Character::Morph(morph)) => {
                drawing.add(Rc::new(morph.at(node.placement.ratio)), to, tint)
            }
            Some(Character::Field(field)) => match self.fonts {
                Some(fonts) => {
                    field.draw(&self.state.text_of(id, field), fonts, &to, &tint, drawing)
                }
                None => drawing.add(Rc::new(field.paper()), to, tint),
            },
            _ => return self.children(node, &to, &tint, drawing),
        }
        self.shapes += drawing.len() - before;
    }

    fn children(&mut self, parent: &Node, to: &Matrix, tint: &Tint, drawing: &mut Drawing) {
        // The mask in force, the last depth that it covers, and what it covers so far.
        let mut masked: Option<(Drawing, u16, Drawing)> = None;
        for (&depth, &id) in &parent.children {
            let Some(node) = self.state.nodes.get(&id) else { continue };
            let masks_to = node.placement.masks_to;
            if let Some((mask, _, content)) =
                masked.take_if(|it| depth > it.1 || masks_to.is_some())
            {
                drawing.add_masked(mask, content);
            }
            if let Some(top) = masks_to {
                let mut mask = Drawing::default();
                self.node(id, to, tint, &mut mask);
                masked = Some((mask, top, Drawing::default()));
            } else if node.is_visible {
                self.node(id, to, tint, masked.as_mut().map_or(&mut *drawing, |it| &mut it.2));
            }
        }
        masked.into_iter().for_each(|(mask, _, content)| drawing.add_masked(mask, content));
    }
}

impl Playhead {
    /// `to` leads from the movie's coordinates to pixels.
    pub fn drawing(&self, movie: &Movie, fonts: &Fonts, to: &Matrix) -> Drawing {
        let mut painter = Painter { state: self, movie, fonts: Some(fonts), shapes: 0 };
        let mut drawing = Drawing::default();
        if self.is_shown(NodeId::ROOT) {
            painter.node(NodeId::ROOT, to, &Tint::NONE, &mut drawing);
        }
        drawing
    }

    pub fn has_button_at(&self, movie: &Movie, spot: Spot) -> bool {
        self.button_at(movie, spot).is_some()
    }

    pub fn hit(&self, movie: &Movie, spot: Spot) -> Hit {
        let is_field = |node: &Node| {
            matches!(movie.characters.get(&node.placement.character), Some(Character::Field(_)))
        };
        let mut fields = self.nodes.iter().filter(|(_, node)| is_field(node));
        match () {
            () if self.has_button_at(movie, spot) => Hit::Button,
            () if fields.any(|(&id, _)| self.covers(movie, id, spot)) => Hit::Text,
            () if self.covers(movie, NodeId::ROOT, spot) => Hit::Shape,
            () => Hit::Background,
        }
    }

    /// From inside a node to the movie's coordinates.
    pub(super) fn matrix(&self, node: Option<NodeId>) -> Matrix {
        let nodes = self.lineage(node).filter_map(|id| self.nodes.get(&id));
        nodes.fold(Matrix::IDENTITY, |inner, node| inner.then(&node.placement.matrix))
    }

    pub(super) fn outline(&self, movie: &Movie, id: NodeId, outer: &Matrix) -> Drawing {
        let mut drawing = Drawing::default();
        Painter { state: self, movie, fonts: None, shapes: 0 }.node(
            id,
            outer,
            &Tint::NONE,
            &mut drawing,
        );
        drawing
    }

    pub(super) fn is_shown(&self, node: NodeId) -> bool {
        self.lineage(Some(node)).all(|id| self.nodes.get(&id).is_some_and(|it| it.is_visible))
    }

    pub(super) fn covers(&self, movie: &Movie, id: NodeId, spot: Spot) -> bool {
        let outer = self.matrix(self.nodes.get(&id).and_then(|node| node.parent));
        self.is_shown(id) && self.outline(movie, id, &outer).covers(spot)
    }

    /// Every node, from the front to the back.
    pub(super) fn front_to_back(&self) -> Vec<NodeId> {
        let (mut order, mut waiting) = (Vec::new(), vec![NodeId::ROOT]);
        while let Some(id) = waiting.pop().filter(|_| order.len() < self.nodes.len()) {
            order.push(id);
            waiting
                .extend(self.nodes.get(&id).into_iter().flat_map(|it| it.children.values().rev()));
        }
        order.reverse();
        order
    }

    pub(super) fn button_at(&self, movie: &Movie, spot: Spot) -> Option<NodeId> {
        self.front_to_back().into_iter().find(|&id| {
            let button =
                self.nodes.get(&id).and_then(|node| movie.button(node.placement.character));
            let mut parts = button
                .iter()
                .flat_map(|it| &it.parts)
                .filter(|it| it.0.contains(ButtonState::HIT_TEST));
            let mut fuel = MOST_SHAPES / self.nodes.len();
            let mut has_spot =
                |part| area_has(movie, part, &self.matrix(Some(id)), spot, (0, &mut fuel));
            parts.any(|part| has_spot(&part.2)) && self.is_shown(id)
        })
    }

    /// The clip under the mouse, other than one that is dragged.
    pub(super) fn drop_target(&self, movie: &Movie, dragged: NodeId) -> Option<NodeId> {
        let is_apart = |&id: &NodeId| self.lineage(Some(id)).all(|it| it != dragged);
        let is_leaf = |id: &NodeId| self.nodes.get(id).is_some_and(|it| it.children.is_empty());
        let mut leaves = self.front_to_back().into_iter().filter(is_leaf).filter(is_apart);
        leaves.find(|&id| self.covers(movie, id, self.mouse.at)).map(|id| self.clip_around(id))
    }
}

fn area_has(
    movie: &Movie,
    part: &Placement,
    outer: &Matrix,
    spot: Spot,
    (level, fuel): (u32, &mut usize),
) -> bool {
    let (to, mut drawing) = (part.matrix.then(outer), Drawing::default());
    let Some(left) = fuel.checked_sub(1) else { return false };
    *fuel = left;
    match movie.characters.get(&part.character) {
        Some(Character::Still(still)) => drawing.add_moved(still, &to, &Tint::NONE),
        Some(Character::Field(field)) => drawing.add(Rc::new(field.paper()), to, Tint::NONE),
        Some(Character::Clip(timeline)) if level < DEEPEST_HIT_AREA => {
            let mut depths = Default::default();
            timeline.frames[0].apply(1, &mut depths);
            return depths
                .values()
                .any(|it| area_has(movie, it, &to, spot, (level + 1, &mut *fuel)));
        }
        _ => {}
    }
    drawing.covers(spot)
}
