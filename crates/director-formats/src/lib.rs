//! Director files as typed movies, casts and scores.
