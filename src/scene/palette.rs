//! Palettes and recolouring.
