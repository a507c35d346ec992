//! The viewer's shortcuts.
//!
//! They go by the character on a key, and walking goes by a key's position. On a layout such as
//! Dvorak one key can be both: it then walks, and with Shift it is the shortcut.

use winit::event::KeyEvent;
use winit::keyboard::{Key, KeyCode, KeyLocation, ModifiersState, NamedKey, PhysicalKey};

/// What the help panel lists.
pub const HELP: &[(&str, &str)] = &[
    ("Drag", "pan"),
    ("Wheel, +, -", "zoom"),
    ("Q, E", "turn the camera"),
    ("R", "reset pan, zoom, turn, fit and filter"),
    ("Space", "pause or play"),
    ("Period", "step on"),
    ("Comma", "step back"),
    ("F", "next fit"),
    ("T", "next filter"),
    ("O", "overlay: grid, pivots, lights"),
    ("P", "save a screenshot"),
    ("F11", "fullscreen"),
    ("H, F1", "this help"),
    ("Shift", "a shortcut on a walking key"),
    ("Esc", "close help, fullscreen or window"),
];

#[derive(Clone, Copy)]
pub enum Action {
    Help,
    Overlay,
    Pause,
    /// By this many frames.
    Step(f64),
    /// By this many notches of a wheel.
    Zoom(f64),
    /// By one step: clockwise for 1, and back for -1. A key that is held repeats it.
    Turn {
        way: f64,
        is_repeat: bool,
    },
    Reset,
    NextFit,
    NextFilter,
    Screenshot,
    Fullscreen,
    Back,
    Quit,
}

impl Action {
    pub fn of(event: &KeyEvent, modifiers: ModifiersState) -> Option<Self> {
        let command = modifiers.control_key() || modifiers.super_key();
        let action = match &event.logical_key {
            Key::Named(NamedKey::F1) => Self::Help,
            Key::Named(NamedKey::F11) => Self::Fullscreen,
            Key::Named(NamedKey::Enter) if modifiers.alt_key() => Self::Fullscreen,
            Key::Named(NamedKey::Space) => Self::Pause,
            Key::Named(NamedKey::Escape) => Self::Back,
            Key::Character(text) if event.location != KeyLocation::Numpad => match &*latin(text, event.physical_key) {
                "q" if command => Self::Quit,
                _ if command => return None,
                "h" | "?" => Self::Help,
                "o" => Self::Overlay,
                "." | ">" => Self::Step(1.0),
                "," | "<" => Self::Step(-1.0),
                "+" | "=" => Self::Zoom(1.0),
                "-" => Self::Zoom(-1.0),
                "q" => Self::Turn { way: -1.0, is_repeat: event.repeat },
                "e" => Self::Turn { way: 1.0, is_repeat: event.repeat },
                "r" => Self::Reset,
                "f" => Self::NextFit,
                "t" => Self::NextFilter,
                "p" => Self::Screenshot,
                _ => return None,
            },
            _ => return None,
        };
        (!event.repeat || matches!(action, Self::Step(_) | Self::Zoom(_) | Self::Turn { .. })).then_some(action)
    }
}

/// A key's character in lower case or, for another script such as Cyrillic, a US keyboard's in its position.
fn latin(text: &str, key: PhysicalKey) -> String {
    use KeyCode::{Comma, KeyE, KeyF, KeyH, KeyO, KeyP, KeyQ, KeyR, KeyT, Period};
    let us = [KeyE, KeyF, KeyH, KeyO, KeyP, KeyQ, KeyR, KeyT, Comma, Period].into_iter().zip("efhopqrt,.".chars());
    let by_position = us.filter(|(code, _)| key == *code).map(|(_, character)| character);
    if text.is_ascii() { text.to_ascii_lowercase() } else { by_position.collect() }
}
