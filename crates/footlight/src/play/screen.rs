//! The window.

use std::error::Error;
use std::num::NonZeroU32;
use std::rc::Rc;

use footlight_runtime::{Cursor, Desktop, Picture, Placement, Point};
use softbuffer::{Context, SoftBufferError, Surface};
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::cursor::host_cursor;
use super::lettering::{Canvas, Lettering};
use super::notices::Notices;
use super::view::{Size, View};

const NAME: &str = "Footlight";
const INVITATION: &str = "Drop a Director movie or a SCUMM game here";
const INVITATION_BACKGROUND: u32 = 0x20_1C28;
const EMPTY_SIZE: Size = [640, 480];
const LARGEST_SIDE: u32 = 4096;

pub struct Screen {
    window: Rc<Window>,
    surface: Surface<Rc<Window>, Rc<Window>>,
    view: View,
    /// Where the stage is in the picture that was drawn last.
    placement: Option<Placement>,
    lettering: Lettering,
    cursor: Option<(Cursor, u32)>,
    name: String,
}

impl Screen {
    pub fn new(
        event_loop: &ActiveEventLoop,
        picture: Option<&Picture>,
        shape: Option<Size>,
        full_screen: bool,
    ) -> Result<Self, Box<dyn Error>> {
        let stage = stage_size(picture);
        let shape = shape.unwrap_or(stage);
        let attributes = Window::default_attributes()
            .with_title(NAME)
            .with_inner_size(natural_size(shape))
            .with_fullscreen(full_screen.then_some(Fullscreen::Borderless(None)));
        let window = Rc::new(event_loop.create_window(attributes)?);
        let surface = Surface::new(&Context::new(window.clone())?, window.clone())?;
        let view = View::new(stage, shape, window.inner_size().into());
        let lettering = Lettering::default();
        Ok(Self {
            window,
            surface,
            view,
            placement: None,
            lettering,
            cursor: None,
            name: String::new(),
        })
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    pub fn toggle_full_screen(&self) {
        let is_windowed = self.window.fullscreen().is_none();
        self.window.set_fullscreen(is_windowed.then_some(Fullscreen::Borderless(None)));
    }

    pub fn stage_point(&self, position: PhysicalPosition<f64>) -> Point {
        let point = self.view.stage_point(position.into());
        self.placement.map_or(point, |placement| placement.inward(point))
    }

    pub fn show_name(&mut self, name: String) {
        if self.name != name {
            self.window.set_title(&format!("{} - {NAME}", name.replace(char::is_control, " ")));
            self.name = name;
        }
    }

    pub fn show_cursor(&mut self, event_loop: &ActiveEventLoop, cursor: Cursor) {
        let wanted = (cursor, self.view.zoom());
        if self.cursor.as_ref() != Some(&wanted) {
            self.window.set_cursor(host_cursor(event_loop, &wanted.0, wanted.1));
            self.window.set_cursor_visible(wanted.0 != Cursor::Hidden);
            self.cursor = Some(wanted);
        }
    }

    /// With no picture, invites the user to drop a title.
    pub fn draw(
        &mut self,
        desktop: Option<Desktop>,
        shape: Option<Size>,
        notices: &mut Notices,
    ) -> Result<(), SoftBufferError> {
        self.placement = desktop.as_ref().map(|desktop| desktop.stage);
        let picture = desktop.map(|desktop| desktop.picture);
        let stage = stage_size(picture);
        let shape = shape.unwrap_or(stage);
        self.follow_stage(shape);
        let size: Size = self.window.inner_size().into();
        let [Some(width), Some(height)] = size.map(NonZeroU32::new) else { return Ok(()) };
        self.view = View::new(stage, shape, size);
        self.surface.resize(width, height)?;
        let mut buffer = self.surface.buffer_mut()?;
        let mut canvas = Canvas::new(&mut buffer, size, self.window.scale_factor());
        match picture {
            Some(picture) => self.view.draw(picture, canvas.pixels),
            None => {
                canvas.pixels.fill(INVITATION_BACKGROUND);
                self.lettering.centre(&mut canvas, INVITATION);
            }
        }
        notices.draw(&mut canvas, &self.lettering);
        self.window.pre_present_notify();
        buffer.present()
    }

    /// The window takes the size of a new stage, unless the user has given it another.
    fn follow_stage(&self, stage: Size) {
        let previous = natural_size(self.view.shape()).to_physical(self.window.scale_factor());
        if stage != self.view.shape() && self.window.inner_size() == previous {
            // Whatever size is granted, the next drawing fits the stage into it.
            let _ = self.window.request_inner_size(natural_size(stage));
        }
    }
}

fn stage_size(picture: Option<&Picture>) -> Size {
    picture.map_or(EMPTY_SIZE, |picture| [picture.width().max(1), picture.height().max(1)])
}

fn natural_size(stage: Size) -> LogicalSize<u32> {
    stage.map(|length| length.min(LARGEST_SIDE)).into()
}
