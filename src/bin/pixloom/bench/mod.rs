//! `pixloom bench`: times a scene and checks a device's pictures, as a report to paste into a bug.

mod checks;
mod device;
mod report;

pub use report::run;
