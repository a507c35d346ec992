//! Sprite atlases: Aseprite's and TexturePacker's JSON, libGDX's text, Starling's XML and Cocos2d's property lists.
//!
//! `json`, `gdx`, `xml` and `plist` read a file into one `Description`. `frames` restores each region to its full size
//! and upright, and clips come from Aseprite's `tags` or else from the regions' `names`.

mod build;
mod description;
mod frames;
mod gdx;
mod json;
mod names;
mod plist;
mod tags;
mod xml;

pub(super) use build::load;
