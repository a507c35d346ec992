//! The viewer's shortcuts.
//!
//! They go by the character on a key, and walking goes by a key's position. On a layout such as
//! Dvorak one key can be both: it then walks, and with Shift it is the shortcut.

use winit::event::{KeyEvent, MouseScrollDelta};
use winit::keyboard::{Key, KeyCode, KeyLocation, ModifiersState, NamedKey, PhysicalKey};

/// A touchpad's pixels to one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 60.0;

/// What the help panel lists.
pub const HELP: &[(&str, &str)] = &[
    ("Tab", "edit the scene, or play it"),
    ("Drag", "pan"),
    ("Wheel, +, -", "zoom"),
    ("Q, E", "turn the camera"),
    ("R", "reset pan, zoom, turn, fit and filter"),
    ("Space", "pause or play"),
    ("Comma, period", "step back, step on"),
    ("F, T", "next fit, next filter"),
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
    Edit,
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
            Key::Named(NamedKey::Tab) if !command && !modifiers.alt_key() => Self::Edit,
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
    use KeyCode::*;
    let letters = [KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM];
    let letters =
        letters.into_iter().chain([KeyN, KeyO, KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ]);
    let us = letters.zip('a'..='z').chain([(Comma, ','), (Period, '.')]);
    let by_position = us.filter(|(code, _)| key == *code).map(|(_, character)| character);
    if text.is_ascii() { text.to_ascii_lowercase() } else { by_position.collect() }
}

/// A key as the editor names it. It is empty for one that the editor never uses.
pub fn key_name(event: &KeyEvent) -> String {
    let name = match &event.logical_key {
        Key::Character(text) => return latin(text, event.physical_key),
        Key::Named(NamedKey::Enter) => "Enter",
        Key::Named(NamedKey::Escape) => "Escape",
        Key::Named(NamedKey::Delete) => "Delete",
        Key::Named(NamedKey::Backspace) => "Backspace",
        Key::Named(NamedKey::PageUp) => "PageUp",
        Key::Named(NamedKey::PageDown) => "PageDown",
        Key::Named(NamedKey::ArrowUp) => "ArrowUp",
        Key::Named(NamedKey::ArrowDown) => "ArrowDown",
        Key::Named(NamedKey::ArrowLeft) => "ArrowLeft",
        Key::Named(NamedKey::ArrowRight) => "ArrowRight",
        _ => "",
    };
    name.to_owned()
}

pub fn notches(delta: MouseScrollDelta) -> f64 {
    match delta {
        MouseScrollDelta::LineDelta(_, lines) => f64::from(lines),
        MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
    }
}
