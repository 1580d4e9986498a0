//! Interned names.

use std::rc::Rc;

use compact_str::CompactString;
use footlight_core::saving::lent;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Numbering, Str};
use crate::bytecode::ChunkKind;

/// A name, without regard to letter case.
///
/// It has no order, because its number depends on what happened to be loaded first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename = "lingo.Symbol")]
pub struct Symbol(pub(crate) u32);

impl Symbol {
    /// The name that it is serialised under, by which a walk of the state knows it.
    pub(crate) const TAG: &str = "lingo.Symbol";

    /// The kind of chunk that `#char`, `#word`, `#item` or `#line` names. A `#paragraph` is a line.
    #[inline]
    pub fn chunk_kind(self) -> Option<ChunkKind> {
        ChunkKind::ALL.get(if self == Self::PARAGRAPH { Self::LINE } else { self }.index()).copied()
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl<'de> Deserialize<'de> for Symbol {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Number(u32);
        let Number(number) = Number::deserialize(deserializer)?;
        let symbol = lent::<Numbering>().and_then(|numbering| numbering.symbol(number));
        symbol.ok_or_else(|| de::Error::custom("a symbol has no name"))
    }
}

macro_rules! known_symbols {
    ($($constant:ident $variant:ident $spelling:literal,)*) => {
        enum Known { $($variant,)* }
        const KNOWN: &[&str] = &[$($spelling,)*];
        /// The names that the language itself needs. Every table of symbols begins with them.
        impl Symbol {
            $(pub const $constant: Self = Self(Known::$variant as u32);)*
        }
    };
}

known_symbols! {
    // These four are in the order of `ChunkKind::ALL`.
    CHAR Char "char",
    WORD Word "word",
    ITEM Item "item",
    LINE Line "line",
    ADD Add "add",
    ANCESTOR Ancestor "ancestor",
    APPEND Append "append",
    BIRTH Birth "birth",
    CAST_LIB CastLib "castLib",
    COLOR Color "color",
    COUNT Count "count",
    DELETE Delete "delete",
    GET_A_PROP GetAProp "getaProp",
    GET_AT GetAt "getAt",
    GET_PROP GetProp "getProp",
    GET_PROP_REF GetPropRef "getPropRef",
    HILITE Hilite "hilite",
    ILK Ilk "ilk",
    INTERSECTS Intersects "intersects",
    M_NEW MNew "mNew",
    M_PERFORM MPerform "mPerform",
    ME Me "me",
    MEMBER Member "member",
    MENU Menu "menu",
    MENU_ITEM MenuItem "menuItem",
    NEW New "new",
    PARAGRAPH Paragraph "paragraph",
    REF Ref "ref",
    RETURN Return "return",
    SCRIPT Script "script",
    SET_A_PROP SetAProp "setaProp",
    SET_AT SetAt "setAt",
    SET_CONTENTS SetContents "setContents",
    SET_CONTENTS_AFTER SetContentsAfter "setContentsAfter",
    SET_CONTENTS_BEFORE SetContentsBefore "setContentsBefore",
    SET_PROP SetProp "setProp",
    SOUND Sound "sound",
    SPRITE Sprite "sprite",
    TEXT Text "text",
    VALUE Value "value",
    TIMEOUT Timeout "timeOut",
    WITHIN Within "within",
}

/// Every symbol so far, each in the spelling that was seen first.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<Str>", into = "Vec<Str>")]
pub struct Symbols {
    table: Rc<Table>,
    /// The newest, with their folded names. They wait here so that a short-lived copy of a machine
    /// need not copy the table.
    waiting: Vec<(CompactString, Str)>,
    bytes: usize,
}

#[derive(Clone, Debug, Default)]
struct Table {
    spellings: Vec<Str>,
    by_folded_name: FxHashMap<CompactString, Symbol>,
}

impl Symbols {
    pub fn intern(&mut self, name: &str) -> Symbol {
        /// What the table takes for each name, beside its letters.
        const OVERHEAD: usize = 128;
        const MOST_WAITING: usize = 8;
        let folded = fold(name);
        if let Some(symbol) = self.find_folded(&folded) {
            return symbol;
        }
        let symbol = Symbol((self.table.spellings.len() + self.waiting.len()) as u32);
        self.bytes += OVERHEAD + name.len() + folded.len();
        self.waiting.push((folded, name.into()));
        if self.waiting.len() > MOST_WAITING || Rc::strong_count(&self.table) == 1 {
            let table = Rc::make_mut(&mut self.table);
            for (folded, spelling) in self.waiting.drain(..) {
                table.by_folded_name.insert(folded, Symbol(table.spellings.len() as u32));
                table.spellings.push(spelling);
            }
        }
        symbol
    }

    /// Roughly how many bytes they take. None is ever freed.
    pub(crate) fn weight(&self) -> usize {
        self.bytes
    }

    /// The symbol of this name, if there is one yet.
    pub fn find(&self, name: &str) -> Option<Symbol> {
        self.find_folded(&fold(name))
    }

    fn find_folded(&self, folded: &CompactString) -> Option<Symbol> {
        self.table.by_folded_name.get(folded).copied().or_else(|| {
            let place = self.waiting.iter().position(|(name, _)| name == folded)?;
            Some(Symbol((self.table.spellings.len() + place) as u32))
        })
    }

    pub fn name(&self, symbol: Symbol) -> &Str {
        let spellings = &self.table.spellings;
        spellings
            .get(symbol.index())
            .unwrap_or_else(|| &self.waiting[symbol.index() - spellings.len()].1)
    }

    /// Whether `symbol` is `#name`.
    pub fn is(&self, symbol: Symbol, name: &str) -> bool {
        self.name(symbol).eq_ignore_ascii_case(name)
    }
}

fn fold(name: &str) -> CompactString {
    CompactString::from_str_to_lowercase(name)
}

impl Default for Symbols {
    fn default() -> Self {
        let mut symbols = Self { table: Rc::default(), waiting: Vec::new(), bytes: 0 };
        for name in KNOWN {
            symbols.intern(name);
        }
        symbols
    }
}

impl From<Vec<Str>> for Symbols {
    fn from(spellings: Vec<Str>) -> Self {
        let mut symbols = Self::default();
        let renumbered = spellings.iter().map(|name| symbols.intern(name)).collect();
        if let Some(numbering) = lent::<Numbering>() {
            numbering.symbols.get_or_init(|| renumbered);
        }
        symbols
    }
}

impl From<Symbols> for Vec<Str> {
    fn from(symbols: Symbols) -> Self {
        let waiting = symbols.waiting.into_iter().map(|(_, spelling)| spelling);
        symbols.table.spellings.iter().cloned().chain(waiting).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_symbol_ignores_case_and_keeps_its_first_spelling() {
        let mut symbols = Symbols::default();
        let first = symbols.intern("topScore");
        assert_eq!(symbols.intern("TOPSCORE"), first);
        assert_eq!(symbols.name(first).as_str(), "topScore");
        assert_eq!(symbols.find("Ancestor"), Some(Symbol::ANCESTOR));
        assert_eq!(symbols.find("unseen"), None);
    }

    #[test]
    fn a_copy_takes_new_names_without_its_original() {
        let original = Symbols::default();
        let mut copy = original.clone();
        for (number, name) in (KNOWN.len()..).zip((0..20).map(|it| format!("Name{it}"))) {
            let symbol = copy.intern(&name);
            assert_eq!((symbol.index(), copy.name(symbol).as_str()), (number, &*name));
            assert_eq!(
                (copy.find(&name.to_uppercase()), original.find(&name)),
                (Some(symbol), None)
            );
            assert_eq!(Vec::from(copy.clone())[number].as_str(), name);
        }
    }
}
