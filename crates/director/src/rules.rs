//! Where playing differs from one version of Director to another.

use director_formats::Version;
use footlight_core::{Encoding, Time};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rules {
    /// Sprites have spans and behaviours, and a frame has `beginSprite` and `prepareFrame`.
    pub behaviors: bool,
    /// Clicks and keys go on to the frame and the movie, and a frame has `enterFrame` and
    /// `exitFrame`. Before, each kind of script had its own few messages.
    pub message_hierarchy: bool,
    /// What Lingo sets on a sprite stays for the rest of its span, without `puppetSprite`.
    pub auto_puppet: bool,
    /// Looping on a frame from its own `enterFrame` or `exitFrame` waits for the frame's end.
    pub loop_waits_for_frame_end: bool,
    /// `go` works in `stepFrame`, whatever the manuals say: Shockwave 8 games depend on it.
    pub actors_can_go: bool,
    /// Input that arrives during `exitFrame` is handled before the playhead moves on by itself.
    pub input_before_advance: bool,
    /// `mouseUp` goes to the cast script of the member that was pressed, and sets `the clickOn`.
    pub release_is_a_click: bool,
    /// `rollOver` looks through the clear parts of a sprite with matte ink.
    pub rollover_uses_matte: bool,
    /// A file named `Shared.dir` beside the movie adds its members to the movie's cast.
    pub shared_cast: bool,
    /// An empty slot before the last member has void for what it lacks, and ignores what is set on it.
    #[serde(default)]
    pub gaps_in_the_cast_forgive: bool,
    /// `puppetSound` with two numbers names a menu of the "Sounds" file, and not a channel.
    #[serde(default)]
    pub sounds_have_menus: bool,
    /// `the type` of a field is `#text`, there being no other kind of text.
    pub fields_are_called_text: bool,
    /// A looping sound whose cells in the score have ended plays on to its own end.
    pub score_loop_plays_out: bool,
    /// A sound of the score plays on into the next movie, until that has a sound of its own.
    pub score_sound_outlasts_movie: bool,
    /// Fields and buttons take on their sprite's colours. Before, the score holds stale ones.
    pub fields_take_sprite_colors: bool,
    /// `new(#text)` makes a text member rather than a field.
    pub has_text_members: bool,
    /// A sprite's rectangle follows a change of member only at the next frame or draw, except in
    /// the events that prepare a frame.
    pub rect_lags_member: bool,
    /// A movie in a window is sent `openWindow` and its kin. Before, those were anyone's names.
    pub window_events: bool,
    /// So is the movie on the stage.
    pub stage_has_window_events: bool,
    /// `the scriptExecutionStyle` is 10: looking up what does not exist gives void.
    pub missing_is_void: bool,
    /// A palette fade takes up to 16 seconds rather than half of one.
    pub slow_palette_fades: bool,
    /// On a Windows stage of 8 bits, an indexed file that is linked to a member of 16 bits is
    /// shown without its red.
    pub linked_pictures_lose_red: bool,
    /// What a draw that a handler asks for costs. Animation in a `repeat` is paced by this alone.
    #[serde(deserialize_with = "footlight_core::saving::cost")]
    pub redraw_cost: Time,
    /// What a turn of a `repeat` costs: about what it did on a fast computer of the time.
    #[serde(deserialize_with = "footlight_core::saving::cost")]
    loop_cost: Time,
}

impl Rules {
    pub fn of(version: Version) -> Self {
        let from = |first: Version| version >= first;
        Self {
            behaviors: from(Version::D6),
            message_hierarchy: from(Version::D4),
            auto_puppet: from(Version::D6),
            loop_waits_for_frame_end: from(Version::D6),
            actors_can_go: !from(Version::D10),
            input_before_advance: from(Version::D6),
            release_is_a_click: !from(Version::D5),
            rollover_uses_matte: from(Version::D6),
            shared_cast: !from(Version::D5),
            gaps_in_the_cast_forgive: !from(Version::D6),
            sounds_have_menus: !from(Version::D4),
            fields_are_called_text: !from(Version::D5),
            score_loop_plays_out: !from(Version::D6),
            score_sound_outlasts_movie: !from(Version::D6),
            fields_take_sprite_colors: from(Version::D7),
            has_text_members: from(Version::D7),
            rect_lags_member: from(Version::D10),
            window_events: from(Version::D5),
            stage_has_window_events: from(Version::D10),
            missing_is_void: from(Version::D10),
            slow_palette_fades: from(Version::D5),
            linked_pictures_lose_red: !from(Version::D5),
            redraw_cost: Time::from_millis(if from(Version::D7) { 2 } else { 5 }),
            loop_cost: Time::from_micros(if from(Version::D7) { 1 } else { 10 }),
        }
    }

    pub fn of_language(version: Version, encoding: Encoding) -> lingo::Rules {
        let loop_cost = Self::of(version).loop_cost;
        lingo::Rules {
            loop_cost,
            call_cost: loop_cost * 2,
            ..lingo::Rules::new(version.0, encoding)
        }
    }
}
