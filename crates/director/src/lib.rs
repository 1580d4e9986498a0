//! The Director player: frame cycle, events, sprites, casts and their Lingo.
