//! The palette and recolouring.
