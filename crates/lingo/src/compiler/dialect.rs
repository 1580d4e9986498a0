//! How the language differs between versions of Director.

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// `A11` to `H88` are the numbers of cast members.
    pub grid_member_numbers: bool,
    /// A member is identified by two values, the second being its cast library.
    pub cast_libraries: bool,
    /// `VOID` is a constant, and not just a variable that nobody sets.
    pub void_constant: bool,
    /// A full stop may be part of a name.
    pub dots_in_names: bool,
    /// `name(method, ...)` may be a message to an XObject or a factory.
    pub method_words: bool,
    /// The inner properties of `a.b.c` have an instruction of their own.
    pub chained_properties: bool,
    /// `_movie` and its kin exist.
    pub top_level_objects: bool,
}

impl Dialect {
    pub fn of(version: u16) -> Self {
        Self {
            grid_member_numbers: version < 500,
            cast_libraries: version >= 500,
            void_constant: version >= 500,
            dots_in_names: version < 700,
            method_words: version < 700,
            chained_properties: version >= 850,
            top_level_objects: version >= 1000,
        }
    }
}
