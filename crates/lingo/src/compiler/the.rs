//! Everything that begins with `the`.

use super::keyword::{Keyword, is_among};
use super::lexer::Token;
use super::parser::{Code, Parsed, Parser};
use super::term::{Object, Receiver, Term, followed_by, function};
use crate::bytecode::{Entity, Instruction, Name, bank};

/// The builtin functions that may be written `the name`.
#[rustfmt::skip]
const FUNCTIONS: &[&str] = &[
    "clickLoc", "clickOn", "colorQD", "commandDown", "controlDown", "date", "doubleClick", "frame",
    "freeBlock", "freeBytes", "key", "keyCode", "labelList", "lastClick", "lastEvent", "lastKey",
    "lastRoll", "machineType", "maxInteger", "memorySize", "mouseCast", "mouseChar", "mouseDown",
    "mouseH", "mouseItem", "mouseLine", "mouseMember", "mouseUp", "mouseV", "mouseWord", "movie",
    "optionDown", "paramCount", "pathName", "pauseState", "pi", "result", "selection", "shiftDown",
    "stageBottom", "stageLeft", "stageRight", "stageTop", "stillDown", "ticks", "time",
];

/// Director 5's names for the text properties of a chunk, with the names that they are numbered by.
const CHUNK_SYNONYMS: [(&str, &str); 5] = [
    ("font", "textFont"),
    ("fontSize", "textSize"),
    ("fontStyle", "textStyle"),
    ("lineHeight", "textHeight"),
    ("alignment", "textAlign"),
];

const VIDEO_PROPERTIES: &[&str] = &["loop", "duration", "controller", "directToStage", "sound"];

const SPRITE_VIDEO_PROPERTIES: &[&str] =
    &["visible", "movieTime", "movieRate", "startTime", "stopTime", "volume"];

fn movie_entity(name: &str) -> Option<Entity> {
    [bank::GENERAL, bank::PLAYER, bank::COUNTS]
        .into_iter()
        .find_map(|bank| Entity::named(bank, name, false))
}

pub fn read(name: Name) -> Instruction {
    if is_among(FUNCTIONS, &name) {
        return Instruction::TheFunction(name, function(0));
    }
    movie_entity(&name).map_or(Instruction::GetThe(name), Instruction::GetEntity)
}

pub fn write(name: Name) -> Instruction {
    movie_entity(&name).map_or(Instruction::SetThe(name), Instruction::SetEntity)
}

impl Parser<'_> {
    /// What follows `the`.
    pub fn the(&mut self) -> Parsed<Term> {
        if let Some(term) = self.phrase()? {
            return Ok(term);
        }
        let name = self.word()?;
        // In `char the selEnd of text`, the `of` is the chunk's.
        let stands_alone =
            self.of_is_awaited && (is_among(FUNCTIONS, name) || movie_entity(name).is_some());
        if stands_alone || !self.is(0, Keyword::Of) || self.is_line_end(1) {
            return Ok(Term::The(name.into()));
        }
        self.advance(1);
        if self.begins_operand(1)
            && matches!(self.keyword(0), Some(Keyword::Menu | Keyword::MenuItem))
        {
            return self.menu_property(name);
        }
        let owner = self.unary()?;
        Ok(self.property_of(name, owner))
    }

    /// The properties whose names are several words.
    fn phrase(&mut self) -> Parsed<Option<Term>> {
        use Keyword::*;
        let length = match (self.keyword(0), self.keyword(1)) {
            (Some(Number), Some(Of)) => return self.count(),
            (Some(Last), Some(chunk)) if chunk.chunk().is_some() => {
                self.advance(2);
                let text = self.text_after_preposition()?;
                return Ok(self.entity(bank::GENERAL, &format!("last {}", chunk.spelling()), text));
            }
            (Some(length @ (Short | Long)), _) => length,
            (Some(Abbr | Abbrev | Abbreviated), _) => Abbr,
            _ => return Ok(None),
        };
        let Token::Word(what, _) = *self.peek(1) else { return Ok(None) };
        let term = self.entity(bank::GENERAL, &format!("{} {what}", length.spelling()), vec![]);
        self.advance(if term.is_some() { 2 } else { 0 });
        Ok(term)
    }

    /// `number of` and a plural.
    fn count(&mut self) -> Parsed<Option<Term>> {
        let Token::Word(plural, keyword) = *self.peek(2) else { return Ok(None) };
        let name = format!("number of {plural}");
        match keyword {
            Some(chunks) if chunks.plural_chunk().is_some() => {
                self.advance(3);
                let text = self.text_after_preposition()?;
                Ok(self.entity(bank::CHUNK_COUNT, &name, text))
            }
            Some(Keyword::MenuItems) => {
                self.advance(3);
                let menu = self.of_menu()?;
                Ok(self.entity(bank::MENU, &name, menu))
            }
            Some(Keyword::Members | Keyword::CastMembers) => {
                self.advance(3);
                let library = self.counted_library()?;
                Ok(self.entity(bank::COUNTS, "number of castMembers", library))
            }
            _ => {
                let term = self.entity(bank::COUNTS, &name, vec![]);
                self.advance(if term.is_some() { 3 } else { 0 });
                Ok(term)
            }
        }
    }

    fn counted_library(&mut self) -> Parsed<Code> {
        if !self.dialect.cast_libraries {
            Ok(vec![])
        } else if self.eat_both(Keyword::Of, Keyword::CastLib)
            || self.eat_both(Keyword::In, Keyword::CastLib)
        {
            self.unary_value()
        } else {
            Ok(vec![Instruction::Integer(0)])
        }
    }

    pub fn preposition(&mut self) -> Parsed<()> {
        if self.eat(Keyword::In) { Ok(()) } else { self.expect(Keyword::Of) }
    }

    fn text_after_preposition(&mut self) -> Parsed<Code> {
        self.preposition()?;
        self.unary_value()
    }

    fn entity(&self, bank: u8, name: &str, operands: Code) -> Option<Term> {
        let entity = Entity::named(bank, name, self.dialect.cast_libraries);
        entity.map(|entity| Term::Entity(operands, entity))
    }

    fn menu_property(&mut self, name: &str) -> Parsed<Term> {
        let is_item = self.is(0, Keyword::MenuItem);
        self.advance(1);
        let mut operands = self.awaiting_of(is_item, Self::unary_value)?;
        if is_item {
            operands.extend(self.of_menu()?);
        }
        let term = self.entity(if is_item { bank::MENU_ITEM } else { bank::MENU }, name, operands);
        term.ok_or_else(|| self.failure(format!("a menu has no property `{name}`")))
    }

    fn of_menu(&mut self) -> Parsed<Code> {
        self.expect(Keyword::Of)?;
        self.expect(Keyword::Menu)?;
        self.unary_value()
    }

    fn property_of(&self, name: &str, owner: Term) -> Term {
        match (self.numbered_property(name, &owner), owner) {
            (Some(entity), Term::Object(object)) if object.is_member() => {
                Term::Entity(self.member_operands(object), entity)
            }
            (Some(entity), Term::Object(object)) => Term::Entity(object.identifier, entity),
            (Some(entity), Term::Chunk(range, text)) => {
                let member = match *text {
                    Term::Object(member) => self.member_operands(member),
                    text => self.value_of(text),
                };
                Term::Entity(followed_by(range.into_code(), member), entity)
            }
            // The member has the property, and not its text.
            (_, Term::Object(field)) if field.kind == Keyword::Field => {
                let kind =
                    if self.dialect.cast_libraries { Keyword::Member } else { Keyword::Cast };
                let member = self.value_of(Term::Object(Object { kind, ..field }));
                Term::Property(Receiver::plain(member), name.into())
            }
            (_, owner) => Term::Property(Receiver::plain(self.value_of(owner)), name.into()),
        }
    }

    fn numbered_property(&self, mut name: &str, owner: &Term) -> Option<Entity> {
        let bank = match owner {
            Term::Object(object) => match object.kind {
                Keyword::Sprite
                    if !self.dialect.numbered_video_properties
                        && is_among(SPRITE_VIDEO_PROPERTIES, name) =>
                {
                    return None;
                }
                Keyword::Member | Keyword::Cast
                    if !self.dialect.numbered_member_properties
                        && Keyword::of(name) != Some(Keyword::Number) =>
                {
                    return None;
                }
                Keyword::Sprite => bank::SPRITE,
                Keyword::Sound => bank::SOUND,
                Keyword::Field => bank::FIELD,
                Keyword::Member | Keyword::Cast if is_among(VIDEO_PROPERTIES, name) => bank::VIDEO,
                Keyword::Member | Keyword::Cast => bank::MEMBER,
                _ => return None,
            },
            Term::Chunk(_, text) => {
                let synonym = CHUNK_SYNONYMS.iter().find(|(new, _)| new.eq_ignore_ascii_case(name));
                name = synonym.map_or(name, |(_, old)| old);
                match &**text {
                    Term::Object(object) if object.kind == Keyword::Field => bank::FIELD_CHUNK,
                    Term::Object(object) if object.is_member() => bank::MEMBER_CHUNK,
                    _ => return None,
                }
            }
            _ => return None,
        };
        Entity::named(bank, name, self.dialect.cast_libraries)
    }
}
