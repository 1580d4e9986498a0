//! What the mouse and the keys do to buttons, and to a clip that is being dragged.

use serde::{Deserialize, Serialize};
use swf::{ButtonActionCondition as When, ButtonState};

use super::{Effect, NodeId, Playhead, Property, Session};
use crate::Spot;
use crate::movie::Button;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mouse {
    pub at: Spot,
    is_down: bool,
    over: Option<NodeId>,
    pressed: Option<NodeId>,
    pub drag: Option<Drag>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Drag {
    pub clip: NodeId,
    /// From the mouse to the clip.
    pub offset: Spot,
    /// Left, top, right and bottom.
    pub fence: Option<[f64; 4]>,
}

impl Playhead {
    pub fn is_over_button(&self) -> bool {
        self.mouse.over.is_some()
    }
}

impl<'a> Session<'a> {
    /// Buttons see the mouse only if it `reaches` them. `is_down` is `None` if it has only moved.
    /// Answers whether anything may look different.
    pub fn point(&mut self, at: Spot, is_down: Option<bool>, reaches: bool) -> bool {
        let Mouse { over, pressed, is_down: was_down, .. } = self.state.mouse;
        let is_down = is_down.unwrap_or(was_down);
        let under = reaches.then(|| self.state.button_at(self.movie, at)).flatten();
        self.state.mouse.at = at;
        self.follow_mouse();
        self.hover(under);
        self.state.mouse.is_down = is_down;
        if is_down && !was_down {
            self.state.mouse.pressed = under;
            self.state.focus_at(self.movie, reaches.then_some(at));
            self.fire(under, When::OVER_UP_TO_OVER_DOWN, ButtonState::DOWN);
        } else if was_down && !is_down {
            match self.state.mouse.pressed.take() {
                held if held == under => {
                    self.fire(held, When::OVER_DOWN_TO_OVER_UP, ButtonState::OVER)
                }
                held => self.fire(held, When::OUT_DOWN_TO_IDLE, ButtonState::UP),
            }
            self.hover(under);
        }
        let mouse = &self.state.mouse;
        (mouse.over, mouse.pressed) != (over, pressed) || mouse.drag.is_some()
    }

    /// By Flash's code for the key: ASCII, or 1 to 19 for the others.
    pub fn press_key(&mut self, code: u8) {
        for id in self.state.nodes.keys().copied().collect::<Vec<_>>() {
            let scripts = self.button(id).into_iter().flat_map(|button| &button.scripts);
            for (_, script) in scripts.filter(|it| code > 0 && it.0.bits() >> 9 == u16::from(code))
            {
                self.queue(self.state.clip_around(id), script);
            }
        }
    }

    fn button(&self, id: NodeId) -> Option<&'a Button> {
        self.movie.button(self.state.nodes.get(&id)?.placement.character)
    }

    fn hover(&mut self, under: Option<NodeId>) {
        let Mouse { over, pressed, is_down, .. } = self.state.mouse;
        let is_menu_item = |id: &NodeId| self.button(*id).is_some_and(|it| it.is_menu_item);
        let captor = pressed.filter(|id| !is_menu_item(id));
        let now = under.filter(|id| !is_down || captor.map_or(is_menu_item(id), |it| it == *id));
        if now == over {
            return;
        }
        self.state.mouse.over = now;
        if !is_down {
            self.fire(over, When::OVER_UP_TO_IDLE, ButtonState::UP);
            self.fire(now, When::IDLE_TO_OVER_UP, ButtonState::OVER);
        } else if captor.is_some() {
            self.fire(over, When::OVER_DOWN_TO_OUT_DOWN, ButtonState::OVER);
            self.fire(now, When::OUT_DOWN_TO_OVER_DOWN, ButtonState::DOWN);
        } else {
            self.state.mouse.pressed = now;
            self.fire(over, When::OVER_DOWN_TO_IDLE, ButtonState::UP);
            self.fire(now, When::IDLE_TO_OVER_DOWN, ButtonState::DOWN);
        }
    }

    fn fire(&mut self, id: Option<NodeId>, when: When, state: ButtonState) {
        let Some((id, button)) = id.and_then(|id| Some((id, self.button(id)?))) else { return };
        self.show_state(id, state);
        for (_, script) in button.scripts.iter().filter(|it| it.0.contains(when)) {
            self.queue(self.state.clip_around(id), script);
        }
        for (_, cue) in button.cues.iter().filter(|it| it.0.contains(when)) {
            self.cause(Effect::Sound(cue.clone()));
        }
    }

    pub(super) fn show_state(&mut self, id: NodeId, state: ButtonState) {
        let parts = self.button(id).into_iter().flat_map(|button| &button.parts);
        let shown = parts.filter(|part| part.0.contains(state));
        self.arrange(id, shown.map(|(_, depth, placement)| (*depth, placement.clone())).collect());
    }

    pub(super) fn follow_mouse(&mut self) {
        let Some(Drag { clip, offset, fence }) = self.state.mouse.drag else { return };
        let Some(mut spot) = self.state.within_parent(clip, self.state.mouse.at) else { return };
        spot = spot + offset;
        if let Some([left, top, right, bottom]) = fence {
            spot.x = spot.x.max(left.min(right)).min(left.max(right));
            spot.y = spot.y.max(top.min(bottom)).min(top.max(bottom));
        }
        self.set_property(clip, Property::X, &spot.x.into());
        self.set_property(clip, Property::Y, &spot.y.into());
    }
}
