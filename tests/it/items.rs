//! The scene's items and the calls that games make.
