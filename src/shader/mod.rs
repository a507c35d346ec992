//! Users' WGSL, checked and reflected with no device.
