//! The viewer's shortcuts. None is among the keys that walk sprites.

use winit::event::KeyEvent;
use winit::keyboard::{Key, KeyLocation, ModifiersState, NamedKey};

/// What the help panel lists.
pub const HELP: &[(&str, &str)] = &[
    ("Drag", "pan"),
    ("Wheel, +, -", "zoom"),
    ("R", "reset pan, zoom, fit and filter"),
    ("Space", "pause or play"),
    ("Period", "step on"),
    ("Comma", "step back"),
    ("F", "next fit"),
    ("T", "next filter"),
    ("O", "overlay: grid, areas, pivots"),
    ("P", "save a screenshot"),
    ("F11", "fullscreen"),
    ("H, F1", "this help"),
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
    Reset,
    NextFit,
    NextFilter,
    Screenshot,
    Fullscreen,
    Back,
    Quit,
}

impl Action {
    /// Shortcuts go by the letter on a key, where walking goes by its place.
    pub fn of(event: &KeyEvent, modifiers: ModifiersState) -> Option<Self> {
        let command = modifiers.control_key() || modifiers.super_key();
        let action = match &event.logical_key {
            Key::Named(NamedKey::F1) => Self::Help,
            Key::Named(NamedKey::F11) => Self::Fullscreen,
            Key::Named(NamedKey::Enter) if modifiers.alt_key() => Self::Fullscreen,
            Key::Named(NamedKey::Space) => Self::Pause,
            Key::Named(NamedKey::Escape) => Self::Back,
            Key::Character(letter) if event.location != KeyLocation::Numpad => match &*letter.to_lowercase() {
                "q" if command => Self::Quit,
                _ if command => return None,
                "h" | "?" => Self::Help,
                "o" => Self::Overlay,
                "." => Self::Step(1.0),
                "," => Self::Step(-1.0),
                "+" | "=" => Self::Zoom(1.0),
                "-" => Self::Zoom(-1.0),
                "r" => Self::Reset,
                "f" => Self::NextFit,
                "t" => Self::NextFilter,
                "p" => Self::Screenshot,
                _ => return None,
            },
            _ => return None,
        };
        (!event.repeat || matches!(action, Self::Step(_) | Self::Zoom(_))).then_some(action)
    }
}
