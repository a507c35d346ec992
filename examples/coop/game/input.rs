//! What the players do in one frame.

use pixloom::glam::DVec2;

/// One player's controls.
#[derive(Clone, Copy, Default)]
pub struct Pad {
    /// The way that is held, with y down.
    pub direction: DVec2,
    /// 1 if down was just pressed, and -1 if up was.
    pub menu_step: isize,
    /// Just pressed: strike, talk or choose.
    pub act: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Input {
    pub pads: [Pad; 2],
    /// Just pressed.
    pub pause: bool,
}

impl Input {
    pub fn anyone_acts(&self) -> bool {
        self.pads.iter().any(|pad| pad.act)
    }
}
