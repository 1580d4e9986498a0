//! What the page is to show and play. `web/src/messages.ts` has its shape.

use footlight_runtime::{
    AudioFrame, Cursor, Event, Input, Output, Placement, Rect, Session, SystemCursor, Time, pace,
};
use serde_json::{Value, json};

use crate::mirror::Mirror;
use crate::parcel::Parcel;

/// Remembers what the page has, so as to send only what has changed.
#[derive(Default)]
pub(crate) struct Viewer {
    revision: Option<u64>,
    shown: Mirror,
    stage: Option<Placement>,
    cursor: Option<Cursor>,
}

impl Viewer {
    /// Moves a pointer from the picture's coordinates to the stage's.
    pub fn aim(&self, input: Input) -> Input {
        match (input, self.stage) {
            (Input::MouseMove(point), Some(stage)) => Input::MouseMove(stage.inward(point)),
            _ => input,
        }
    }

    pub fn look(
        &mut self,
        session: &mut Session,
        wants_picture: bool,
        reply: &mut Parcel,
    ) -> Value {
        let (mut sound, mut messages) = (Vec::<AudioFrame>::new(), Vec::new());
        for event in session.take_events() {
            match event {
                Event::Audio(frames) => sound.extend(frames),
                other => messages.extend(message_for(other, reply)),
            }
        }
        let is_audible = session.is_sounding() || sound.iter().any(|frame| *frame != [0; 2]);
        let samples = sound.as_flattened().iter().flat_map(|sample| sample.to_le_bytes());
        let sound = is_audible.then(|| reply.attach(&samples.collect::<Vec<_>>()));

        let is_stale = self.revision != Some(session.picture_revision());
        let screen = (is_stale && wants_picture).then(|| self.screen(session, reply));
        let cursor = Some(session.engine().cursor());
        let cursor = cursor.filter(|cursor| self.cursor.as_ref() != Some(cursor));
        let cursor = cursor.map(|cursor| describe_cursor(self.cursor.insert(cursor), reply));

        let now = session.now();
        let history = session.history().unwrap_or(now..=now);
        json!({
            "time": now.seconds_f64(),
            "history": [history.start().seconds_f64(), history.end().seconds_f64()],
            "wake": pace::wake(now, session.next_activity().max(now)).map(Time::seconds_f64),
            "messages": messages,
            "sound": sound,
            "screen": screen,
            "cursor": cursor,
            "textField": session.engine().text_field().map(edges),
        })
    }

    fn screen(&mut self, session: &mut Session, reply: &mut Parcel) -> Value {
        let shape = session.engine().display_size();
        let desktop = session.engine().desktop();
        let (picture, stage) = (desktop.picture, desktop.stage);
        let [columns, rows] = self.shown.follow(picture);
        let screen = json!({
            "size": [picture.width(), picture.height()],
            "corner": [columns.start, rows.start],
            "patch": reply.attach_part(picture, columns, rows),
            "shape": shape.unwrap_or([picture.width(), picture.height()]),
            "stage": shape.unwrap_or([stage.own.width(), stage.own.height()].map(i32::unsigned_abs)),
        });
        (self.stage, self.revision) = (Some(stage), Some(session.picture_revision()));
        screen
    }
}

fn edges(Rect { left, top, right, bottom }: Rect) -> [i32; 4] {
    [left, top, right, bottom]
}

pub(crate) fn message_for(event: Event, reply: &mut Parcel) -> Option<Value> {
    let (kind, text) = match event {
        Event::Error(fault) => ("scriptError", fault.to_string()),
        Event::Output(Output::Print(text)) => ("print", text),
        Event::Output(Output::Alert(text)) => ("alert", text),
        Event::Output(Output::Link(text)) => ("link", text),
        Event::Output(Output::Warning(text)) => ("warning", text),
        Event::Output(Output::PageEvent(text)) => ("pageEvent", text),
        Event::Output(Output::Saved { name, contents }) => {
            let contents = contents.map(|contents| reply.attach(&contents));
            return Some(json!({ "kind": "saved", "name": name, "contents": contents }));
        }
        _ => return None,
    };
    Some(json!({ "kind": kind, "text": text }))
}

/// A picture, or a name from CSS.
fn describe_cursor(cursor: &Cursor, reply: &mut Parcel) -> Value {
    let name = match cursor {
        Cursor::Picture { picture, hot_spot } => {
            let picture = reply.attach_picture(picture);
            return json!({ "picture": picture, "hotSpot": [hot_spot.x, hot_spot.y] });
        }
        Cursor::Hidden => "none",
        Cursor::System(SystemCursor::Text) => "text",
        Cursor::System(SystemCursor::Crosshair) => "crosshair",
        Cursor::System(SystemCursor::Cell) => "cell",
        Cursor::System(SystemCursor::Wait) => "wait",
        Cursor::System(SystemCursor::Help) => "help",
        Cursor::System(SystemCursor::Finger) => "pointer",
        Cursor::System(SystemCursor::OpenHand) => "grab",
        Cursor::System(SystemCursor::ClosedHand) => "grabbing",
        Cursor::System(SystemCursor::Move) => "move",
        Cursor::System(SystemCursor::NotAllowed) => "not-allowed",
        Cursor::System(SystemCursor::ZoomIn) => "zoom-in",
        Cursor::System(SystemCursor::ZoomOut) => "zoom-out",
        Cursor::System(SystemCursor::ResizeHorizontal) => "ew-resize",
        Cursor::System(SystemCursor::ResizeVertical) => "ns-resize",
        _ => "default",
    };
    name.into()
}
