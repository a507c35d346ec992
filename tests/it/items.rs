//! Scene data as a game edits it: families, clips, clocks, lights and warnings. None needs a GPU.

mod calls;
mod clips;
mod directions;
mod editing;
mod families;
mod joining;
mod lights;
mod resting;
mod warnings;
