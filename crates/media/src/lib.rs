//! Picture, sound and font decoding.
