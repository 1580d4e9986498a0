//! Properties, fields, and text that is changed in place.

use super::{Lowering, Operand};
use crate::bytecode::{Arguments, Container, Entity, Instruction, Placement, StackEffect, Subject};
use crate::code::{Op, Request, Slot, Style};
use crate::{Error, Result, Symbol};

impl Lowering<'_> {
    pub(super) fn get_the(&mut self, name: Symbol) {
        let to = self.destination();
        self.request(Request::GetThe { to, name });
    }

    pub(super) fn set_the(&mut self, name: Symbol) {
        let from = self.pop_register();
        self.request(Request::SetThe { name, from });
    }

    pub(super) fn get_property(&mut self, name: Symbol) {
        if name == Symbol::VALUE {
            return self.call(
                name,
                Style::ValueProperty,
                Arguments { count: 1, wants_result: true },
            );
        }
        if self.chunk_is_edited_next() {
            let (owner, to) = (self.pop_register(), self.push_register());
            return self.request(Request::ReferToProperty { to, owner, name });
        }
        self.unary(|to, owner| Op::GetProperty { to, owner, name });
    }

    /// Whether what this instruction pushes goes on as in `a.b.char[1] = c` or `delete a.b.word[2]`.
    fn chunk_is_edited_next(&self) -> bool {
        const FURTHEST: usize = 64;
        let names_chunk =
            |name: &str| self.symbol(name).is_ok_and(|name| name.chunk_kind().is_some());
        if !matches!(self.ahead(1), Some(Instruction::Symbol(name)) if names_chunk(name)) {
            return false;
        }
        let mut above = 0;
        for instruction in (1..FURTHEST).map_while(|distance| self.ahead(distance)) {
            let StackEffect { pops, pushes } = instruction.stack_effect();
            if pops <= above {
                above = above - pops + pushes;
                continue;
            }
            match instruction {
                // It puts the reference below the text, for `setContents` and its kin.
                Instruction::Swap => return true,
                Instruction::CallMethod(name, _) if pops == above + 1 => match self.symbol(name) {
                    Ok(Symbol::GET_PROP_REF) => above = 0,
                    name => {
                        return matches!(
                            name,
                            Ok(Symbol::SET_PROP
                                | Symbol::DELETE
                                | Symbol::SET_CONTENTS
                                | Symbol::SET_CONTENTS_AFTER
                                | Symbol::SET_CONTENTS_BEFORE)
                        );
                    }
                },
                _ => break,
            }
        }
        false
    }

    pub(super) fn set_property(&mut self, name: Symbol) {
        let (from, owner) = (self.pop_register(), self.pop_register());
        self.emit(Op::SetProperty { owner, name, from });
    }

    /// `arguments... -- result`, for one of the builtins that the host is expected to have.
    pub(super) fn builtin(&mut self, name: Symbol, count: u16, optional: bool) {
        let first = self.pop_settled(count.into());
        self.request(Request::Builtin { name, first, count, optional });
        self.push_register();
    }

    /// `member [library] -- reference`
    fn member(&mut self, library: bool) {
        self.builtin(Symbol::MEMBER, 1 + u16::from(library), library);
    }

    pub(super) fn get_entity(&mut self, entity: &Entity) -> Result<()> {
        let name = self.symbol(entity.name)?;
        match entity.subject {
            Subject::LastChunk(kind) => self.last_chunk(kind),
            Subject::ChunkCount(kind) => self.unary(|to, text| Op::CountChunks { to, text, kind }),
            _ if self.owner(entity) => self.get_property(name),
            _ => self.get_the(name),
        }
        Ok(())
    }

    pub(super) fn set_entity(&mut self, entity: &Entity) -> Result<()> {
        if let Subject::LastChunk(_) | Subject::ChunkCount(_) = entity.subject {
            return Err(Error::new(format_args!("it sets the {}", entity.name)));
        }
        let name = self.symbol(entity.name)?;
        // Finding the owner writes no register above those of its own operands.
        let from = self.pop_register();
        if self.owner(entity) {
            let owner = self.pop_register();
            self.emit(Op::SetProperty { owner, name, from });
        } else {
            self.request(Request::SetThe { name, from });
        }
        Ok(())
    }

    /// Replaces an entity's operands with its owner. For a top-level one it only drops them.
    fn owner(&mut self, entity: &Entity) -> bool {
        match entity.subject {
            Subject::Menu => self.builtin(Symbol::MENU, 1, false),
            Subject::MenuItem => self.builtin(Symbol::MENU_ITEM, 2, false),
            Subject::Sound => self.builtin(Symbol::SOUND, 1, false),
            Subject::Sprite => self.builtin(Symbol::SPRITE, 1, false),
            Subject::CastLibrary if entity.library && self.peek(0) != Operand::Int(0) => {
                self.builtin(Symbol::CAST_LIB, 1, false);
            }
            Subject::Member | Subject::Field => self.member(entity.library),
            Subject::MemberChunk => {
                self.member(entity.library);
                self.narrow();
            }
            _ => {
                self.drop_operands(entity.operands() as usize);
                return false;
            }
        }
        true
    }

    pub(super) fn get_field(&mut self, library: bool) {
        self.member(library);
        self.get_property(Symbol::TEXT);
    }

    /// `[field] -- reference`
    pub(super) fn reference(&mut self, container: &Container) -> Result<()> {
        match container {
            Container::Field { library } => self.member(*library),
            Container::Variable(variable) => {
                let slot = self.slot(variable)?;
                if let Slot::Local(local) = slot {
                    self.detach(local);
                }
                let to = self.push_register();
                self.request(Request::Refer { to, slot });
            }
        }
        Ok(())
    }

    pub(super) fn put(&mut self, placement: Placement, container: &Container) -> Result<()> {
        match (placement, container) {
            (Placement::Into, Container::Variable(variable)) => self.set(self.slot(variable)?),
            (Placement::After, Container::Variable(variable)) => self.append(self.slot(variable)?),
            _ => {
                self.reference(container)?;
                self.put_at_reference(placement);
            }
        }
        Ok(())
    }

    /// `put text after variable`, which grows the variable's string in place.
    fn append(&mut self, slot: Slot) {
        self.get(slot);
        let (left, _) = self.pop_owned();
        let right = self.pop_register();
        self.release(slot, left);
        let to = self.push_register();
        self.emit(Op::Join { to, left, right, with_space: false, take: true });
        self.set(slot);
    }

    pub(super) fn put_chunk(&mut self, placement: Placement, container: &Container) -> Result<()> {
        self.reference(container)?;
        self.narrow();
        self.put_at_reference(placement);
        Ok(())
    }

    fn put_at_reference(&mut self, placement: Placement) {
        let (target, from) = (self.pop_register(), self.pop_register());
        self.request(Request::Put { placement, target, from });
    }

    pub(super) fn delete_chunk(&mut self, container: &Container) -> Result<()> {
        self.reference(container)?;
        self.narrow();
        let target = self.pop_register();
        self.request(Request::Delete { target });
        Ok(())
    }

    pub(super) fn hilite_chunk(&mut self, library: bool) {
        self.member(library);
        self.narrow();
        let target = self.pop_register();
        self.request(Request::Hilite { target });
    }
}
