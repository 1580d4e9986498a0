//! Runs egui, and keeps what it draws as a layer to lay over the title.
//!
//! It is run only for input that is its own, or when it asks. It is painted only if what it draws
//! has changed.

use std::time::{Duration, Instant};

use egui::epaint::ClippedShape;
use egui::{Context, CursorIcon, OutputCommand, Popup, Pos2, ViewportId};
use footlight_runtime::{Cursor, SystemCursor};
use winit::dpi::PhysicalPosition;
use winit::event::WindowEvent;
use winit::window::Window;

use super::paint::{Layer, Textures};
use super::ui;
use super::view::Size;

/// A new dialog takes one pass to find its size, and another to be shown.
const MOST_PASSES: usize = 3;
const SHORTEST_REST: Duration = Duration::from_millis(16);
/// The width of the texture of glyphs, which grows downwards as it fills.
const LONGEST_TEXTURE_SIDE: usize = 2048;

pub struct Overlay {
    input: egui_winit::State,
    textures: Textures,
    shapes: Vec<ClippedShape>,
    layer: Layer,
    is_painted: bool,
    cursor: CursorIcon,
    due: Option<Instant>,
}

impl Overlay {
    pub fn new(window: &Window) -> Self {
        let context = Context::default();
        ui::install_theme(&context);
        let (scale, side) = (Some(window.scale_factor() as f32), Some(LONGEST_TEXTURE_SIDE));
        Self {
            input: egui_winit::State::new(context, ViewportId::ROOT, window, scale, None, side),
            textures: Textures::default(),
            shapes: Vec::new(),
            layer: Layer::default(),
            is_painted: false,
            cursor: CursorIcon::Default,
            due: Some(Instant::now()),
        }
    }

    pub fn context(&self) -> &Context {
        self.input.egui_ctx()
    }

    pub fn take_event(&mut self, window: &Window, event: &WindowEvent) {
        if self.input.on_window_event(window, event).repaint {
            self.due = Some(Instant::now());
        }
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    pub fn is_due(&self) -> bool {
        self.due.is_some_and(|due| due <= Instant::now())
    }

    pub fn has_keyboard(&self) -> bool {
        self.context().wants_keyboard_input() || Popup::is_any_open(self.context())
    }

    pub fn believes_a_key_is_down(&self) -> bool {
        self.context().input(|input| !input.keys_down.is_empty())
    }

    pub fn give_up_keyboard(&mut self) {
        if self.context().wants_keyboard_input() {
            self.context().memory_mut(egui::Memory::stop_text_input);
            self.due = Some(Instant::now());
        }
    }

    pub fn point_at(&self, position: PhysicalPosition<f64>) -> Pos2 {
        Pos2::new(position.x as f32, position.y as f32) / self.context().pixels_per_point()
    }

    pub fn cursor(&self) -> Cursor {
        Cursor::System(match self.cursor {
            CursorIcon::Text => SystemCursor::Text,
            CursorIcon::PointingHand => SystemCursor::Finger,
            CursorIcon::ResizeHorizontal | CursorIcon::ResizeEast | CursorIcon::ResizeWest => {
                SystemCursor::ResizeHorizontal
            }
            CursorIcon::ResizeVertical => SystemCursor::ResizeVertical,
            _ => SystemCursor::Arrow,
        })
    }

    /// Says whether the window must be drawn again.
    pub fn run(&mut self, window: &Window, mut show: impl FnMut(&Context)) -> bool {
        for _ in 0..MOST_PASSES {
            let input = self.input.take_egui_input(window);
            let output = self.context().run(input, &mut show);
            self.is_painted &= output.textures_delta.set.is_empty() && output.shapes == self.shapes;
            self.textures.update(output.textures_delta);
            (self.shapes, self.cursor) = (output.shapes, output.platform_output.cursor_icon);
            for command in output.platform_output.commands {
                if let OutputCommand::CopyText(text) = command {
                    self.input.set_clipboard_text(text);
                }
            }
            let viewport = output.viewport_output.get(&ViewportId::ROOT);
            let rest = viewport.map_or(Duration::MAX, |viewport| viewport.repaint_delay);
            self.due = Instant::now().checked_add(rest.max(SHORTEST_REST));
            if !rest.is_zero() {
                break;
            }
        }
        !self.is_painted
    }

    pub fn lay_over(&mut self, pixels: &mut [u32], size: Size) {
        if !self.is_painted || self.layer.size() != size {
            let scale = self.context().pixels_per_point();
            let primitives = self.context().tessellate(self.shapes.clone(), scale);
            self.layer.paint(size, scale, &primitives, &self.textures);
            self.is_painted = true;
        }
        self.layer.lay_over(pixels);
    }
}
