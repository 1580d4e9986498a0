//! Open a title and run it.
