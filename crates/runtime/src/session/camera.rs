//! Pictures of a session at a steady rate of the title's time.

use std::sync::Arc;

use footlight_core::{Picture, Time};

use super::{Event, Session};

pub(super) struct Camera {
    pub interval: Time,
    pub due: Time,
    /// With the revision that it is of.
    last: Option<(u64, Arc<Picture>)>,
}

impl Session {
    /// From here on, gives an [`Event::VideoFrame`] for each `interval`, as it is in the middle.
    pub fn film(&mut self, interval: Time) {
        let due = self.now() + Time::from_flicks(interval.flicks() / 2);
        self.camera = Some(Camera { interval, due, last: None });
    }

    pub(super) fn take_due_pictures(&mut self) {
        let revision = self.camera.is_some().then(|| self.picture_revision());
        let Some((camera, revision)) = self.camera.as_mut().zip(revision) else { return };
        while camera.due <= self.engine.now() {
            camera.last.take_if(|(of, _)| *of != revision);
            let take = || (revision, Arc::new(self.engine.desktop().picture.clone()));
            self.events.push(Event::VideoFrame(camera.last.get_or_insert_with(take).1.clone()));
            camera.due += camera.interval;
        }
    }
}
