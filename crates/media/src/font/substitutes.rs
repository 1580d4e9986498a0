//! Which bundled family stands in for a font, and how to scale it.

use super::THOUSAND;
use super::face::Family::{self, Mono, Sans, Serif};

/// Ratios are in thousandths of the requested size.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Substitute {
    pub family: Family,
    /// The original is bold even in its plain style.
    pub heavy: bool,
    /// Scales the advances, so that lines break about where they did.
    pub width: i32,
    /// Scales the glyphs.
    pub height: i32,
    pub ascent: i32,
    pub descent: i32,
    pub screen_fonts: &'static [ScreenFont],
}

/// A size that was a bitmap drawn by hand, whose measurements follow no ratio. They are in pixels.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ScreenFont {
    pub size: i32,
    pub ascent: i32,
    pub descent: i32,
    pub leading: i32,
    /// A hexadecimal digit for each character from the space to the tilde, or one for all.
    advances: &'static str,
}

impl ScreenFont {
    pub fn advance(&self, character: char) -> Option<i32> {
        let digit = match self.advances.as_bytes() {
            [all] => all,
            each => each.get((character as usize).checked_sub(usize::from(b' '))?)?,
        };
        char::from(*digit).to_digit(16).map(|advance| advance as i32)
    }
}

impl Substitute {
    const fn new(family: Family, width: i32, ascent: i32, descent: i32) -> Self {
        Self { family, heavy: false, width, height: THOUSAND, ascent, descent, screen_fonts: &[] }
    }

    const fn heavy(self) -> Self {
        Self { heavy: true, ..self }
    }

    const fn height(self, height: i32) -> Self {
        Self { height, ..self }
    }

    const fn screen_fonts(self, screen_fonts: &'static [ScreenFont]) -> Self {
        Self { screen_fonts, ..self }
    }
}

const MONACO: &[ScreenFont] =
    &[ScreenFont { size: 9, ascent: 9, descent: 2, leading: 0, advances: "6" }];

const GENEVA: &[ScreenFont] = &[
    ScreenFont {
        size: 9,
        ascent: 10,
        descent: 2,
        leading: 0,
        advances: "33576983447645366666666666445656\
                   87666556636658666666666866546446\
                   3555554553453855555545686654246",
    },
    ScreenFont {
        size: 12,
        ascent: 12,
        descent: 3,
        leading: 1,
        advances: "44697B93557847478888888888446868\
                   B988877884787A898888889C88857557\
                   4777775774474B777767577A7775358",
    },
];

const fn sans(width: i32) -> Substitute {
    Substitute::new(Sans, width, 920, 208)
}

/// The fonts drawn for the screen have taller lines than those drawn for print.
const fn screen_sans(width: i32) -> Substitute {
    Substitute::new(Sans, width, 1000, 200)
}

const fn serif(width: i32) -> Substitute {
    Substitute::new(Serif, width, 891, 216)
}

static DEFAULT: Substitute = sans(THOUSAND);

/// The first row with a word that occurs in the font's name applies, so "Arial Black" comes before
/// "Arial", and "Monaco *" (an embedded copy) and "Times New Roman CE" need no rows of their own.
static SUBSTITUTES: &[(&[&str], Substitute)] = &[
    (&["monaco"], Substitute::new(Mono, 1000, 1000, 220).screen_fonts(MONACO)),
    (&["fixedsys", "terminal"], Substitute::new(Mono, 1100, 900, 200).heavy()),
    (
        &["courier", "console", "consolas", "mono ", "typewriter", "letter gothic", "ocr"],
        Substitute::new(Mono, 1000, 833, 290),
    ),
    (&["osaka", "ゴシック"], sans(1000)),
    (&["mincho", "明朝"], serif(1000)),
    (&["geneva"], Substitute::new(Sans, 1100, 1000, 220).screen_fonts(GENEVA)),
    (&["chicago", "charcoal"], Substitute::new(Sans, 1080, 1000, 250).heavy()),
    (&["system"], screen_sans(1000).heavy()),
    (&["impact", "haettenschweiler"], screen_sans(880).heavy()),
    (&["boldcond", "blackcond", "bold cond", "black cond"], sans(850).heavy()),
    (&["narrow", "cond", "compressed"], sans(820)),
    (&["arial black", "helvetica black"], Substitute::new(Sans, 1150, 1070, 280).heavy()),
    (&["verdana"], screen_sans(1150)),
    (&["tahoma", "trebuchet"], screen_sans(1000)),
    (&["lucida"], screen_sans(1090)),
    (&["comic"], Substitute::new(Sans, 1050, 1080, 290)),
    (&["century gothic", "avant"], sans(1080)),
    (&["gill sans"], sans(920)),
    (&["copperplate"], Substitute::new(Serif, 1250, 770, 230)),
    (&["sans", "arial", "helvetica", "gothic"], sans(1000)),
    (&["new york"], Substitute::new(Serif, 1200, 1000, 250).height(1100)),
    (&["palatino", "antiqua", "georgia"], serif(1100).height(1050)),
    (&["bookman", "schoolbook", "century"], serif(1170).height(1050)),
    (&["garamond", "goudy", "chancery", "corsiva"], serif(960)),
    (&["times", "roman", "serif", "bodoni", "baskerville", "caslon", "minion"], serif(1000)),
    (&["bold", "black", "heavy"], sans(1000).heavy()),
];

/// The fonts that every computer of the time had, by their usual names.
pub(super) const STANDARD_NAMES: [&str; 10] = [
    "Arial",
    "Chicago",
    "Courier",
    "Courier New",
    "Geneva",
    "Helvetica",
    "Monaco",
    "Times",
    "Times New Roman",
    "Verdana",
];

pub(super) fn find(name: &str) -> &'static Substitute {
    listed(name).unwrap_or(&DEFAULT)
}

pub(super) fn listed(name: &str) -> Option<&'static Substitute> {
    // The space lets a word in the table insist on ending where a word of the name does.
    let name = name.to_ascii_lowercase() + " ";
    let row = SUBSTITUTES.iter().find(|(words, _)| words.iter().any(|word| name.contains(word)));
    row.map(|(_, substitute)| substitute)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_choose_their_kind_of_family() {
        for (name, family) in [
            ("MS Sans Serif", Sans),
            ("MS Serif", Serif),
            ("Times New Roman *", Serif),
            ("Andale Mono", Mono),
            ("Monotype Corsiva", Serif),
            ("Lucida Console", Mono),
            ("Century Gothic", Sans),
            ("Unheard Of", Sans),
        ] {
            assert_eq!(find(name).family, family, "{name}");
        }
    }

    #[test]
    fn a_screen_font_has_an_advance_for_each_printable_ascii_character() {
        assert!(GENEVA.iter().all(|font| font.advances.len() == (' '..='~').count()));
    }
}
