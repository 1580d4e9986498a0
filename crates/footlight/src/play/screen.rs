//! The window.

use std::error::Error;
use std::num::NonZeroU32;
use std::rc::Rc;

use footlight_runtime::{Cursor, Desktop, Placement, Point};
use softbuffer::{Context, SoftBufferError, Surface};
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::cursor::host_cursor;
use super::overlay::Overlay;
use super::view::{Area, Scaling, Size, View};

const NAME: &str = "Footlight";
#[cfg(target_os = "linux")]
const APP_ID: &str = "footlight";

pub struct Screen {
    pub overlay: Overlay,
    window: Rc<Window>,
    surface: Surface<Rc<Window>, Rc<Window>>,
    /// The size that suits what is in the window.
    natural_size: LogicalSize<u32>,
    /// Where the picture that was drawn last is in the window, and the stage in that picture.
    shown: Option<(View, Placement)>,
    cursor: Option<(Cursor, u32)>,
    name: Option<String>,
}

impl Screen {
    pub fn new(
        event_loop: &ActiveEventLoop,
        size: Size,
        full_screen: bool,
    ) -> Result<Self, Box<dyn Error>> {
        let natural_size = LogicalSize::from(size);
        let attributes = Window::default_attributes()
            .with_title(NAME)
            .with_inner_size(natural_size)
            .with_fullscreen(full_screen.then_some(Fullscreen::Borderless(None)));
        // Wayland takes the same name, by which desktops find the icon.
        #[cfg(target_os = "linux")]
        let attributes =
            winit::platform::x11::WindowAttributesExtX11::with_name(attributes, APP_ID, APP_ID);
        let window = Rc::new(event_loop.create_window(attributes)?);
        let surface = Surface::new(&Context::new(window.clone())?, window.clone())?;
        let overlay = Overlay::new(&window);
        Ok(Self { overlay, window, surface, natural_size, shown: None, cursor: None, name: None })
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    pub fn is_full_screen(&self) -> bool {
        self.window.fullscreen().is_some()
    }

    pub fn toggle_full_screen(&self) {
        self.window
            .set_fullscreen((!self.is_full_screen()).then_some(Fullscreen::Borderless(None)));
    }

    pub fn stage_point(&self, position: PhysicalPosition<f64>) -> Option<Point> {
        self.shown.map(|(view, placement)| placement.inward(view.stage_point(position.into())))
    }

    /// Gives the menus an event.
    pub fn forward(&mut self, event: &WindowEvent) {
        self.overlay.take_event(&self.window, event);
    }

    pub fn lay_out(&mut self, show: impl FnMut(&egui::Context)) {
        if self.overlay.run(&self.window, show) {
            self.request_redraw();
        }
    }

    pub fn show_name(&mut self, name: Option<String>) {
        if self.name != name {
            let own =
                name.as_ref().map(|name| format!("{} - ", name.replace(char::is_control, " ")));
            self.window.set_title(&(own.unwrap_or_default() + NAME));
            self.name = name;
        }
    }

    pub fn show_cursor(&mut self, event_loop: &ActiveEventLoop, cursor: Cursor) {
        let wanted = (cursor, self.shown.map_or(1, |(view, _)| view.zoom()));
        if self.cursor.as_ref() != Some(&wanted) {
            self.window.set_cursor(host_cursor(event_loop, &wanted.0, wanted.1));
            self.window.set_cursor_visible(wanted.0 != Cursor::Hidden);
            self.cursor = Some(wanted);
        }
    }

    /// The window takes a new natural size, unless the user has given it another.
    pub fn follow_size(&mut self, size: Size) {
        let previous = std::mem::replace(&mut self.natural_size, size.into());
        if previous != self.natural_size
            && self.window.inner_size() == previous.to_physical(self.window.scale_factor())
        {
            // Whatever size is granted, the next drawing fits the stage into it.
            if let Some(granted) = self.window.request_inner_size(self.natural_size) {
                self.forward(&WindowEvent::Resized(granted));
            }
        }
    }

    /// Fits the title's picture, at the shape that comes with it, into `area`.
    pub fn draw(
        &mut self,
        title: Option<(Desktop, Size)>,
        area: egui::Rect,
        scaling: Scaling,
    ) -> Result<(), SoftBufferError> {
        let size: Size = self.window.inner_size().into();
        let [Some(width), Some(height)] = size.map(NonZeroU32::new) else { return Ok(()) };
        self.surface.resize(width, height)?;
        let mut buffer = self.surface.buffer_mut()?;
        buffer.fill(0);
        let area = area * self.overlay.context().pixels_per_point();
        let [start, end] = [area.min, area.max].map(|at| [at.x, at.y].map(|it| it.round() as u32));
        self.shown = title.map(|(Desktop { picture, stage }, shape)| {
            let own = [picture.width(), picture.height()];
            let view = View::new(own, shape, Area::between(start, end, size), scaling);
            view.draw(picture, &mut buffer, size[0]);
            (view, stage)
        });
        self.overlay.lay_over(&mut buffer, size);
        self.window.pre_present_notify();
        buffer.present()
    }
}
