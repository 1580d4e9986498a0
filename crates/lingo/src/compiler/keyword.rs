//! The words that the grammar knows. Few are reserved: most may also name a variable or a handler.

use crate::bytecode::ChunkKind;

macro_rules! keywords {
    ($($keyword:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Keyword { $($keyword),* }

        const SPELLINGS: &[(&str, Keyword)] = &[$((stringify!($keyword), Keyword::$keyword)),*];
    };
}

keywords! {
    On Macro Factory Method End Global Property Instance
    If Then Else Case Otherwise Repeat While With Down Exit Next Tell When
    Set Put Into After Before Delete Hilite Return
    Go Play Open PlayAccel Frame Movie Done Loop Previous
    And Or Not Mod Contains Starts Intersects Within
    The Of In To Last Number New Count Me
    Char Word Item Line Chars Words Items Lines
    Sprite Member Cast Field CastLib Script Window Xtra Sound Menu MenuItem
    Members CastMembers MenuItems Short Long Abbr Abbrev Abbreviated
    True False Empty Quote Tab Enter Backspace Space Pi Void
}

pub fn is_among(names: &[&str], name: &str) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

impl Keyword {
    pub fn of(word: &str) -> Option<Self> {
        let found = SPELLINGS.iter().find(|(spelling, _)| spelling.eq_ignore_ascii_case(word));
        found.map(|&(_, keyword)| keyword)
    }

    pub fn spelling(self) -> String {
        let (first, rest) = SPELLINGS[self as usize].0.split_at(1);
        first.to_lowercase() + rest
    }

    /// Whether it joins or ends expressions, and so does not begin one.
    pub fn is_connective(self) -> bool {
        use Keyword::*;
        matches!(
            self,
            And | Or | Mod | Contains | Starts | Intersects | Within | Of | In | To | Into
        ) || matches!(self, After | Before | Then | Else | With | Down | End)
    }

    pub fn names_member(self) -> bool {
        matches!(self, Self::Member | Self::Cast | Self::Field)
    }

    pub fn chunk(self) -> Option<ChunkKind> {
        self.chunk_among([Self::Char, Self::Word, Self::Item, Self::Line])
    }

    pub fn plural_chunk(self) -> Option<ChunkKind> {
        self.chunk_among([Self::Chars, Self::Words, Self::Items, Self::Lines])
    }

    fn chunk_among(self, words: [Self; 4]) -> Option<ChunkKind> {
        words.iter().position(|&word| word == self).map(|index| ChunkKind::ALL[index])
    }
}
