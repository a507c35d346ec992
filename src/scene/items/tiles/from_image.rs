//! Tiles from an image's frames and clips.

use std::sync::Arc;

use super::tile::Tile;
use super::tileset::{Animation, TileKind, Tileset};
use crate::scene::{Clip, Image};

impl Tileset {
    /// One tile for each frame of the image, numbered as the frames are. If the image was loaded from a Tiled tileset,
    /// the tiles have its classes, properties, animations and terrains.
    pub fn new(image: &Image) -> Self {
        let mut tileset = image.tileset.as_deref().cloned().unwrap_or_default();
        for (frame, cel) in (0..).zip(image.cels()) {
            match tileset.kind_mut(Tile::new(frame)) {
                // The image may have been given light maps since.
                Some(kind) => kind.cel = Some(cel.clone()),
                None if image.tileset.is_some() => {}
                None => tileset.push(frame, TileKind { cel: Some(cel.clone()), ..TileKind::default() }),
            }
        }
        tileset
    }

    /// Adds a tile that plays a clip of the image.
    pub fn add_animated(&mut self, image: &Image, clip: &Clip) -> Tile {
        let cels = (0..image.frame_count()).map(|frame| image.cel(frame).cloned()).collect();
        let cel = image.cel(clip.frame_at(0.0)).or(image.cel(0)).cloned();
        let animation = Some(Arc::new(Animation { clip: clip.clone(), cels, lag: 0.0 }));
        self.append(TileKind { cel, animation, ..TileKind::default() })
    }
}
