//! How the games differ, in one table.

use std::ops::RangeInclusive;

use scumm_scene::Title;

#[derive(Debug)]
pub(crate) struct Rules {
    title: Title,
    /// Variables that the game's interpreter sets before the boot script, with their values.
    pub boot_variables: &'static [(usize, i32)],
    /// The digit keys stand for the keys of the numeric keypad, which fights are played with.
    pub digits_are_keypad: bool,
    /// Objects that keep a name given by a script when their room is left.
    pub lasting_names: Option<RangeInclusive<i32>>,
    /// A second sound card that a script finds when it tests for one, since some effects are
    /// played only for that card.
    pub second_sound_card: Option<i32>,
    /// Music that is fading out counts as stopped: the scripts expect a slow disk to outlast it.
    pub hides_fading_music: bool,
}

const PLAIN: Rules = Rules {
    title: Title::Other,
    boot_variables: &[],
    digits_are_keypad: false,
    lasting_names: None,
    second_sound_card: None,
    hides_fading_music: false,
};

static GAMES: [Rules; 3] = [
    Rules {
        title: Title::MonkeyIsland,
        // The length of the disc's second track. The game quits if it is wrong.
        boot_variables: &[(74, 1225)],
        ..PLAIN
    },
    Rules {
        title: Title::MonkeyIsland2,
        second_sound_card: Some(5),
        hides_fading_music: true,
        ..PLAIN
    },
    Rules {
        title: Title::FateOfAtlantis,
        digits_are_keypad: true,
        // The pegs in the sentry's chest.
        lasting_names: Some(336..=340),
        ..PLAIN
    },
];

impl Rules {
    pub fn of(title: Title) -> &'static Self {
        GAMES.iter().find(|game| game.title == title).unwrap_or(&PLAIN)
    }
}
