//! How the language differs between versions of Director.

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// `A11` to `H88` are the numbers of cast members.
    pub grid_member_numbers: bool,
    /// A local may be read although nothing sets it.
    pub unset_locals: bool,
    /// More properties of a member than its `number` are compiled to numbers, and not to names.
    pub numbered_member_properties: bool,
    /// So are the properties of a sprite that Xtras later took over.
    pub numbered_video_properties: bool,
    /// The commas between the arguments of a call may be left out.
    pub optional_commas: bool,
    /// A member is identified by two values, the second being its cast library.
    pub cast_libraries: bool,
    /// `VOID` is a constant, and not just a variable that nobody sets.
    pub void_constant: bool,
    /// `new` makes an object, and so is never bound to the calling script's own `new` handler.
    pub builtin_new: bool,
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
            grid_member_numbers: version < 600,
            unset_locals: version < 600,
            numbered_member_properties: version < 500,
            numbered_video_properties: version < 700,
            optional_commas: version < 700,
            cast_libraries: version >= 500,
            void_constant: version >= 500,
            builtin_new: version >= 500,
            dots_in_names: version < 700,
            method_words: version < 700,
            chained_properties: version >= 850,
            top_level_objects: version >= 1000,
        }
    }
}
