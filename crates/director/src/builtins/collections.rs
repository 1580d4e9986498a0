//! What looks like a list in dot syntax without being one: `castLib(1).member[3]`.

use lingo::{HostRef, Result, Symbol, Value};

use super::casts;
use crate::Vm;
use crate::reference::{CAST_LIB, MOVIE};

pub fn element(vm: &mut Vm, owner: HostRef, name: Symbol, index: &Value) -> Result<Option<Value>> {
    match (owner.kind, name) {
        (CAST_LIB, Symbol::MEMBER) => {
            vm.call_builtin(name, &[index.clone(), owner.into()]).map(Some)
        }
        (MOVIE, Symbol::MEMBER | Symbol::CAST_LIB | Symbol::SPRITE) => {
            vm.call_builtin(name, std::slice::from_ref(index)).map(Some)
        }
        _ => Ok(None),
    }
}

pub fn count(vm: &Vm, owner: HostRef, name: Symbol) -> Option<usize> {
    let movie = &vm.host.movie;
    match (owner.kind, name) {
        (CAST_LIB | MOVIE, Symbol::MEMBER) => {
            Some(movie.casts.last_number(casts::number(&owner.into())) as usize)
        }
        (MOVIE, Symbol::CAST_LIB) => Some(movie.casts.libraries.len()),
        (MOVIE, Symbol::SPRITE) => Some(movie.last_channel().into()),
        _ => None,
    }
}
