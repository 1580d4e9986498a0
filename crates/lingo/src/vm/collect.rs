//! The garbage collector and the state's hash: two uses of one walk of what is reachable.

use footlight_core::StateHash;
use xxhash_rust::xxh3::Xxh3;

use super::Vm;
use super::walk::{Sink, Walk};
use crate::{Error, Host, Result};

/// The most that a title's lists, objects, strings and symbols may take together, roughly.
const MAX_LIVE_BYTES: usize = 256 << 20;

/// The collector has no use for the bytes.
struct Discard;

impl Sink for Discard {
    const KEEPS_BYTES: bool = false;

    #[inline]
    fn write(&mut self, _: &[u8]) {}
}

/// Most writes are of a few bytes, which are quicker to gather than to hash one by one.
#[derive(Default)]
struct Hasher {
    hasher: Xxh3,
    gathered: Vec<u8>,
}

impl Sink for Hasher {
    const KEEPS_BYTES: bool = true;

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        const BATCH: usize = 16 << 10;
        self.gathered.extend_from_slice(bytes);
        if self.gathered.len() >= BATCH {
            self.hasher.update(&self.gathered);
            self.gathered.clear();
        }
    }
}

impl<H: Host> Vm<H> {
    fn walk<S: Sink>(&self, sink: S) -> Walk<'_, S> {
        let world = &self.world;
        let mut walk = Walk::new(world, sink);
        walk.visit(&(world.clock, world.rules, &world.settings, &world.result));
        walk.visit(&(&world.movie_scripts, world.sorted_globals()));
        walk.visit(&(self.describe_stack(0, 0), &self.host));
        walk.visit_reached();
        walk
    }

    /// Covers all that is reachable, in an order that handles, symbols and garbage have no part in.
    pub fn state_hash(&self) -> StateHash {
        let Hasher { mut hasher, gathered } = self.walk(Hasher::default()).sink;
        hasher.update(&gathered);
        StateHash(hasher.digest128())
    }

    /// Frees what is unreachable. [`Self::run`] does this when it is due.
    ///
    /// It is not for a builtin or a task to call: the values in their hands would be lost.
    pub fn collect(&mut self) -> Result<()> {
        let Walk { reached, mut hosts, bytes, .. } = self.walk(Discard);
        self.heap.sweep(bytes, |arena, number| reached.contains(arena, number));
        hosts.sort_unstable();
        hosts.dedup();
        self.host.collected(&hosts);
        if bytes + self.symbols.weight() > MAX_LIVE_BYTES {
            return Err(Error::new("Out of memory: lists, objects and strings take over 256 MB"));
        }
        Ok(())
    }
}
