//! The player as a saved state.

use std::rc::Rc;

use director_stage::album::{Album, Pages};
use footlight_core::saving::{Encoded, decode, encode, lend};
use footlight_core::{Fault, InputQueue, LoadError, Time, Weight};
use serde::{Deserialize, Serialize};

use super::{Interruption, Player};
use crate::assets::Assets;
use crate::cast::{Bitmap, Media, Member, ScriptFinder};
use crate::events::EventSymbols;
use crate::sprites::Channel;
use crate::{Director, Vm};

#[derive(Serialize, Deserialize)]
struct Saved {
    images: Pages,
    /// A [`lingo::Saved`], which cannot be read without the images.
    machine: Encoded,
    inputs: InputQueue,
    wake: Time,
    executing: usize,
    hooked_fault: Option<Fault>,
    /// The machine is in the middle of a statement, where it cannot be taken up again.
    #[serde(default)]
    is_waiting: bool,
    start_paths: Vec<String>,
}

pub(super) fn save(player: &Player) -> Vec<u8> {
    let album = Rc::new(Album::default());
    let machine = Encoded(lend(&album, || encode(&player.vm.save())));
    encode(&Saved {
        images: album.pages(),
        machine,
        inputs: player.inputs.clone(),
        wake: player.wake,
        executing: player.executing,
        hooked_fault: player.hooked_fault.clone(),
        is_waiting: player.interruption == Some(Interruption::File),
        start_paths: player.start_paths.clone(),
    })
}

pub(super) fn load(running: &Player, state: &[u8]) -> Result<Player, LoadError> {
    let Saved {
        images,
        machine,
        inputs,
        wake,
        executing,
        hooked_fault,
        is_waiting,
        mut start_paths,
    } = decode(state)?;
    if is_waiting {
        return Err(LoadError::Damaged("it was saved while a file was on its way".to_owned()));
    }
    start_paths.retain(|path| Some(path) != running.start_paths.last());
    start_paths.extend(running.start_paths.last().cloned());
    let host = &running.vm.host;
    let assets = Rc::new(Assets::new(
        host.title.clone(),
        host.movie.casts.resources.clone(),
        start_paths.clone(),
    ));
    let album = Rc::new(Album::from_pages(images, |origin| assets.image(origin))?);
    let machine = lend(&assets, || lend(&album, || decode(&machine.0)));
    let mut vm =
        restore(machine.map_err(|error| assets.take_failure().unwrap_or(error))?, &assets)?;
    if !vm.host.sounds.is_coherent(vm.clock) {
        return Err(LoadError::Damaged("its sound contradicts itself".to_owned()));
    }
    take_what_is_skipped(&mut vm, &running.vm);
    let (version, name, desktop) = (running.version, running.name.clone(), Rc::default());
    Ok(Player {
        vm,
        inputs,
        wake,
        interruption: None,
        wants_lines: false,
        executing,
        hooked_fault,
        version,
        name,
        start_paths,
        desktop,
    })
}

fn restore(machine: lingo::Saved<Director>, assets: &Assets) -> Result<Vm, LoadError> {
    let (mut scripts, mut failure) = (ScriptFinder::default(), None);
    let vm = Vm::restore(machine, |key| {
        scripts.find(assets, key).map_err(|error| failure = Some(error)).ok().flatten()
    });
    vm.map_err(|error| failure.unwrap_or_else(|| LoadError::Misfit(error.to_string())))
}

fn take_what_is_skipped(vm: &mut Vm, running: &Vm) {
    vm.host.title = running.host.title.clone();
    vm.host.dictionary = running.host.dictionary.clone();
    vm.host.event_symbols = EventSymbols::intern(&mut vm.world);
    vm.host.sounds.be_heard_like(&running.host.sounds);
    vm.diagnostics.trace_like(&running.diagnostics);
}

pub(super) fn weight(vm: &Vm) -> Weight {
    /// For all the small things that are not counted one by one.
    const SUNDRIES: usize = 96 << 10;
    /// What a character takes in a text member, with its layout and its picture.
    const PER_CHARACTER: usize = 16;
    fn address<T>(shared: &Rc<T>) -> u64 {
        Rc::as_ptr(shared).addr() as u64
    }
    let pixels = |bitmap: &Bitmap| {
        bitmap.image.origin().is_none().then(|| (address(&bitmap.image), bitmap.memory()))
    };
    let mut own = SUNDRIES + vm.heap.weight();
    let mut shared: Vec<_> = vm.host.images.bitmaps().filter_map(pixels).collect();
    for movie in vm.host.occupied_windows().into_iter().filter_map(|id| vm.host.movie_in(id)) {
        own += movie.stage.weight() + usize::from(movie.channels.last()) * size_of::<Channel>();
        shared.push((address(&movie.file), movie.file.length));
        let libraries = movie.casts.libraries.iter().chain(&movie.casts.shared);
        for member in libraries.flat_map(|library| library.edited()) {
            let text = member.media.as_text().map_or(0, |text| text.string().len());
            shared.push((address(member), size_of::<Member>() + text * PER_CHARACTER));
            if let Media::Bitmap(bitmap) = &member.media {
                shared.extend(pixels(bitmap));
            }
        }
    }
    Weight { own, shared }
}
