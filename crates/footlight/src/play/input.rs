//! Shares the mouse and the keys out between the title, the menus and the shortcuts.

use footlight_runtime::{Button, Input};
use winit::dpi::PhysicalPosition;
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::keyboard::{ModifiersState, PhysicalKey};

use super::commands::Command;
use super::keyboard::Keyboard;
use super::title::Title;
use super::{Player, shortcuts};

#[derive(Default)]
pub struct Devices {
    keyboard: Keyboard,
    modifiers: ModifiersState,
    pointer: Option<PhysicalPosition<f64>>,
    /// Whether the menus were told of the pointer's last move.
    was_on_interface: bool,
    /// The key of a command that lasts while it is held, and what ends that.
    held_shortcut: Option<(PhysicalKey, Command)>,
}

impl Player {
    pub(super) fn take_input(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::CursorMoved { position, .. } => self.move_pointer(event, position),
            WindowEvent::MouseInput { button, state, .. } => {
                self.use_button(event, button, state.is_pressed());
            }
            WindowEvent::MouseWheel { .. } if self.interface_has_pointer() => self.forward(event),
            WindowEvent::KeyboardInput { event: ref key, is_synthetic: false, .. } => {
                self.use_key(event, key);
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.devices.modifiers = modifiers.state();
                self.forward(event);
            }
            WindowEvent::Focused(in_front) => {
                if !in_front {
                    self.end_held_shortcut();
                    self.release_everything();
                }
                self.send([Input::Focus(in_front)]);
                self.forward(event);
            }
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.forward(event);
                self.screen.iter().for_each(super::Screen::request_redraw);
            }
            WindowEvent::CursorLeft { .. } => self.forward(event),
            _ => {}
        }
    }

    /// A drag belongs to whichever it began in.
    pub(super) fn interface_has_pointer(&self) -> bool {
        let Some(screen) = &self.screen else { return false };
        let covers = |pointer| {
            self.interface.covers(screen.overlay.context(), screen.overlay.point_at(pointer))
        };
        !self.title.as_ref().is_some_and(Title::is_being_dragged_in)
            && self.devices.pointer.is_some_and(covers)
    }

    /// Whatever is let go while the title is not listening would otherwise stay down for good.
    pub(super) fn release_everything(&mut self) {
        let inputs = self.devices.keyboard.release_all();
        self.send(inputs);
        if let Some(title) = &mut self.title {
            title.set_button(Button::Left, false);
            title.set_button(Button::Right, false);
        }
    }

    fn forward(&mut self, event: &WindowEvent) {
        self.screen.iter_mut().for_each(|screen| screen.forward(event));
    }

    fn send(&mut self, inputs: impl IntoIterator<Item = Input>) {
        if let Some(title) = &mut self.title {
            inputs.into_iter().for_each(|input| title.send(input));
        }
    }

    fn send_pointer(&mut self) {
        if let (Some(title), Some(screen), Some(pointer)) =
            (&mut self.title, &self.screen, self.devices.pointer)
            && let Some(point) = screen.stage_point(pointer)
        {
            title.point_at(point);
        }
    }

    /// The menus are not laid out for a pointer that moves over the title alone.
    fn move_pointer(&mut self, event: &WindowEvent, position: PhysicalPosition<f64>) {
        self.devices.pointer = Some(position);
        let is_on_interface = self.interface_has_pointer();
        if std::mem::replace(&mut self.devices.was_on_interface, is_on_interface) || is_on_interface
        {
            self.forward(event);
        }
        self.send_pointer();
    }

    fn use_button(&mut self, event: &WindowEvent, button: MouseButton, is_down: bool) {
        if self.interface_has_pointer() || (!is_down && self.devices.was_on_interface) {
            // A dialog may have opened under a pointer that has not moved since.
            if let (WindowEvent::MouseInput { device_id, .. }, Some(position)) =
                (event, self.devices.pointer)
            {
                self.forward(&WindowEvent::CursorMoved { device_id: *device_id, position });
            }
            self.devices.was_on_interface = true;
            self.forward(event);
            return self.update_interface();
        }
        self.screen.iter_mut().for_each(|screen| screen.overlay.give_up_keyboard());
        let button = match button {
            MouseButton::Left => Button::Left,
            MouseButton::Right => Button::Right,
            _ => return,
        };
        self.send_pointer();
        self.title.iter_mut().for_each(|title| title.set_button(button, is_down));
    }

    fn use_key(&mut self, event: &WindowEvent, key: &KeyEvent) {
        let place = key.physical_key;
        let is_typing = self.interface.dialog.is_some()
            || self.screen.as_ref().is_some_and(|screen| screen.overlay.has_keyboard());
        if !key.state.is_pressed() {
            if self.devices.held_shortcut.as_ref().is_some_and(|(held, _)| *held == place) {
                self.end_held_shortcut();
            }
            let input = self.devices.keyboard.release(place);
            self.send(input);
            if self.screen.as_ref().is_some_and(|screen| screen.overlay.believes_a_key_is_down()) {
                self.forward(event);
            }
            return;
        }
        if self.devices.held_shortcut.as_ref().is_some_and(|(held, _)| *held == place) {
            return;
        }
        let is_paused = !is_typing && self.title.as_ref().is_some_and(Title::is_paused);
        let command = shortcuts::command_of(key, self.devices.modifiers, is_paused);
        // In a field, Ctrl+Shift and an arrow select a word.
        match command.filter(|it| !(is_typing && matches!(it, Command::Title(_)))) {
            Some(command) => self.use_shortcut(key, command),
            None if is_typing || self.title.is_none() => {
                self.forward(event);
                self.update_interface();
            }
            // The key that ended a pause or a dialog is not the title's.
            None if key.repeat && !self.devices.keyboard.holds(place) => {}
            None if self.title.as_ref().is_some_and(Title::is_running) => {
                let inputs = self.devices.keyboard.press(place, key.text.as_deref());
                self.send(inputs);
            }
            None => {}
        }
    }

    fn use_shortcut(&mut self, key: &KeyEvent, command: Command) {
        if key.repeat && !shortcuts::repeats(&command) {
            return;
        }
        self.end_held_shortcut();
        self.devices.held_shortcut = shortcuts::ending(&command).map(|end| (key.physical_key, end));
        self.perform(command);
        self.update_interface();
    }

    fn end_held_shortcut(&mut self) {
        if let Some((_, ending)) = self.devices.held_shortcut.take() {
            self.perform(ending);
        }
    }
}
