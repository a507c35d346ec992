//! The plug-in, in real Bevy apps with no window.

mod entities;
mod loading;
mod picking;
mod pictures;
mod support;
