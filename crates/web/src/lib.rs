//! The WebAssembly half of the browser player. The other half is the TypeScript in `web/`.
//!
//! The two exchange [`Parcel`]s and nothing else: the script makes requests of a [`Core`], and
//! that asks its [`Host`] for files. `web/src/worker/core.ts` has the same messages.

#[cfg(target_family = "wasm")]
mod boundary;
mod files;
mod mirror;
mod parcel;
mod playing;
mod requests;
mod view;

pub use files::Host;
pub use parcel::Parcel;
pub use requests::Core;
