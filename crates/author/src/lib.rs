//! Builds real Director files from text.
