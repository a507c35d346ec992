//! The faces that one view shows of a space, or of its mirror image, and the cards that lean on them.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec2};

use super::place::place;
use super::place_face::{PlacedFace, SolidSnap, place_face};
use super::{DrawItem, DrawListBuilder, ListSettings, Orientation, PaintedFace, SolidItem, SolidPlace, SolidShape};
use crate::frame::draw::{
    DepthData, DepthRole, DrawData, DrawList, FaceDepth, ListId, ListLighting, QuadDepth, Rays, ShownSolid, SortKey,
    SpaceId, Style,
};
use crate::scene::{AlphaKind, Blend, Cel};
use crate::solid::{Face, FacePlane, Neighbours, Prism};

/// The least depth of ground that one row of cards covers, while the solids that they lean on are looked for.
const LEAST_ROW: f64 = 32.0;

/// A convex solid that has a face in sight.
struct Hull {
    /// The solid's shape, measured from the world origin.
    prism: Prism,
    neighbours: Neighbours,
    planes: Range<u32>,
}

pub(super) struct FaceSet {
    pub(super) rays: Rays,
    /// The lists of opaque faces, of translucent faces and of silhouettes.
    faces: [DrawListBuilder; 3],
    /// Three more lists for drawn art in perspective. That art is placed on the grid, so it cannot share a list with
    /// faces.
    drawn: Option<[DrawListBuilder; 3]>,
    hulls: Vec<Hull>,
}

impl FaceSet {
    /// `cards` are the settings of the space's cards, or of their mirror images.
    pub(super) fn new(cards: &ListSettings) -> Self {
        let builders = |holds_faces| {
            [cards.lighting, cards.lighting, ListLighting::Unlit].map(|lighting| {
                DrawListBuilder::new(ListSettings { holds_faces, sorts_by_depth: true, lighting, ..cards.clone() })
            })
        };
        Self {
            rays: Rays::new(&cards.projector, cards.world_origin, cards.orientation == Orientation::Mirrored),
            faces: builders(true),
            drawn: cards.projector.projection.perspective.map(|_| builders(false)),
            hulls: Vec::new(),
        }
    }

    pub(super) fn settings(&self) -> &ListSettings {
        &self.faces[0].settings
    }

    pub(super) fn add(&mut self, solid: &SolidItem, at: &SolidPlace, data: &mut DrawData) {
        let (first, to_origin) = (data.depth.planes.len() as u32, at.moved - self.settings().world_origin);
        match solid.shape {
            SolidShape::Drawn(prism, cel, item) => self.add_drawn(solid, at, (prism, cel, item), data),
            _ => self.add_faces(solid, at, true, data),
        }
        let planes = first..data.depth.planes.len() as u32;
        if planes.is_empty() {
            return;
        }
        let (SolidItem { id, cell, pickable, shade, .. }, is_drawn) =
            (*solid, matches!(solid.shape, SolidShape::Drawn(..)));
        let shadows_itself = solid.shadow && !matches!(solid.shape, SolidShape::TwoSided(_));
        data.depth.solids.push(ShownSolid {
            id,
            cell,
            pickable,
            shade,
            dissolved: at.dissolved,
            shadows_itself,
            is_drawn,
            outlined_planes: None,
        });
        if solid.outline.a > 0 && solid.style.tint.w >= 1.0 && solid.style.blend == Blend::Normal {
            self.add_outline(solid, at, first, data);
        }
        let (prism, neighbours) = match solid.shape {
            SolidShape::Prism(prism, neighbours, _) => (prism, neighbours),
            SolidShape::Drawn(prism, ..) => (prism, Neighbours::default()),
            SolidShape::Mesh(..) | SolidShape::TwoSided(_) => return,
        };
        self.hulls.push(Hull {
            prism: Prism { origin: prism.origin + to_origin, ..prism.clone() },
            neighbours,
            planes,
        });
    }

    /// Draws a solid's faces again in one colour, a pixel away in each direction. These hide nothing, and show only
    /// where the nearest face is not one of the solid's own, whose planes start at `first`.
    fn add_outline(&mut self, solid: &SolidItem, at: &SolidPlace, first: u32, data: &mut DrawData) {
        let (SolidShape::Mesh(hull, faces), projector) = (solid.shape, self.settings().projector) else { return };
        let scale = projector.project(solid.anchor + solid.offset).map_or(1.0, |(_, scale)| scale);
        let faces: Vec<_> = faces.iter().map(|it| PaintedFace::new(it.face, Cel::white(), solid.outline)).collect();
        let style = Style { material: None, ..solid.style };
        let copy = SolidItem { shape: SolidShape::Mesh(hull, &faces), style, ..*solid };
        for step in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
            let moved = at.moved + projector.ground_step(step / scale);
            self.add_faces(&copy, &SolidPlace { moved, ..*at }, false, data);
        }
        let shown = data.depth.solids[data.depth.solids.len() - 1];
        data.depth.solids.push(ShownSolid { pickable: false, shade: 0.0, outlined_planes: Some(first), ..shown });
    }

    fn add_faces(&mut self, solid: &SolidItem, at: &SolidPlace, hides: bool, data: &mut DrawData) {
        let settings = &self.faces[0].settings;
        let (to_origin, snap) = (at.moved - settings.world_origin, SolidSnap::new(settings, solid, at));
        // A mesh has many small faces that hide each other, so their planes move with its pixels.
        let snapped = match solid.shape {
            SolidShape::Mesh(..) => settings.projector.ground_step(snap.shift),
            _ => DVec3::ZERO,
        };
        let is_mirrored = settings.orientation == Orientation::Mirrored;
        for painted in solid.faces() {
            let Some(face) = (if is_mirrored { painted.face.above_ground() } else { Some(painted.face) }) else {
                continue;
            };
            let mut face = face.moved(to_origin + snapped);
            if matches!(solid.shape, SolidShape::TwoSided(_)) && !self.rays.sees(face.plane()) {
                face = face.reversed();
            }
            if !self.rays.sees(face.plane()) {
                continue;
            }
            let settings = &self.faces[0].settings;
            let Some(placed) = place_face(settings, painted, solid.style.painted(painted.color), &snap) else {
                continue;
            };
            let depth = FaceDepth {
                rect: face.rect,
                cut: face.cut.as_vec3(),
                rise: placed.rise,
                depths: depth_range(settings, &face),
                planes: push_planes(&mut data.depth, [face.plane()]),
                solid: data.depth.solids.len() as u32,
            };
            let nearness = self.rays.nearness(face.point(face.rect.center()));
            push(&mut self.faces, (solid, at, hides), (painted.cel, placed), (depth, nearness), data);
        }
    }

    fn add_drawn(&mut self, solid: &SolidItem, at: &SolidPlace, art: (&Prism, &Cel, &DrawItem), data: &mut DrawData) {
        let ((prism, cel, item), builders) = (art, self.drawn.as_mut().unwrap_or(&mut self.faces));
        let settings = &builders[0].settings;
        let item = DrawItem { pivot: item.pivot + at.moved, correction: at.correction, style: solid.style, ..*item };
        let Some(placed) = place(settings, &item, cel.size) else { return };
        let (to_origin, mut planes) = (at.moved - settings.world_origin, Vec::new());
        // A flat tile on the ground has no sides, or art that hangs over its edge would count as under the ground.
        let is_ground = solid.cell.is_some() && prism.height == 0.0 && prism.origin.z <= 0.0;
        prism.planes(|edge, plane| {
            let plane = plane.moved(to_origin);
            planes.extend((self.rays.sees(plane) && !(is_ground && edge.is_some())).then_some(plane));
        });
        if planes.is_empty() {
            return;
        }
        let depth = FaceDepth {
            planes: push_planes(&mut data.depth, planes),
            solid: data.depth.solids.len() as u32,
            ..FaceDepth::outline(placed.item.local_rect(), Face::UNCUT.as_vec3())
        };
        let nearness =
            self.rays.nearness(prism.bounds().center().extend(prism.origin.z + prism.height / 2.0) + to_origin);
        let placed = PlacedFace::of_art(settings, placed);
        push(builders, (solid, at, true), (cel, placed), (depth, nearness), data);
    }

    /// Gives each of these cards the solids that it leans on.
    pub(super) fn find_leans(&self, cards: Vec<u32>, depth: &mut DepthData) {
        let widest = cards.iter().map(|card| depth.cards[*card as usize].reach).fold(0.0, f64::max);
        // The cards are sorted into rows, and by x within each, so that a solid looks only at those around it.
        let row_of = |y: f64| (y / (2.0 * widest).max(LEAST_ROW)).floor() as i64;
        let place = |card: u32| (row_of(depth.cards[card as usize].pivot.y), depth.cards[card as usize].pivot.x, card);
        let mut cards = Vec::from_iter(cards.into_iter().map(place));
        cards.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let rows = Vec::from_iter(cards.chunk_by(|a, b| a.0 == b.0));
        let (mut found, mut shown) = (Vec::new(), Vec::new());
        for hull in &self.hulls {
            let bounds = hull.prism.bounds().grown(DVec2::splat(widest));
            let (first, last) = (row_of(bounds.min.y), row_of(bounds.max.y));
            let rows = rows[rows.partition_point(|row| row[0].0 < first)..].iter().take_while(|row| row[0].0 <= last);
            let near = rows.flat_map(|row| {
                row[row.partition_point(|card| card.1 < bounds.min.x)..]
                    .iter()
                    .take_while(|card| card.1 <= bounds.max.x)
            });
            let touching = near.map(|&(.., index)| (index, &depth.cards[index as usize]));
            let touching = touching.filter(|(_, card)| hull.prism.distance(card.pivot.truncate()) <= card.reach);
            for (count, (index, card)) in touching.enumerate() {
                if count == 0 {
                    self.find_shown_planes(hull, &mut shown);
                }
                if shown.iter().any(|plane| !plane.is_in_front_of(card.pivot)) {
                    found.push((index, hull.planes.clone()));
                }
            }
        }
        found.sort_by_key(|(card, _)| *card);
        for own in found.chunk_by(|a, b| a.0 == b.0) {
            let first = depth.leans.len() as u32;
            depth.leans.extend(own.iter().map(|(_, planes)| planes.clone()));
            depth.cards[own[0].0 as usize].leans = first..depth.leans.len() as u32;
        }
    }

    /// The planes of the faces that a solid shows the camera. A card leans on it if its pivot is not behind them all.
    fn find_shown_planes(&self, Hull { prism, neighbours, .. }: &Hull, shown: &mut Vec<FacePlane>) {
        shown.clear();
        prism.planes(|edge, plane| {
            if self.rays.sees(plane) && !edge.is_some_and(|edge| neighbours.covers(prism, edge)) {
                shown.push(plane);
            }
        });
    }

    /// The list of opaque faces or, if it has none, that of translucent faces.
    pub(super) fn into_first_list(self) -> Option<DrawList> {
        let builders = self.faces.into_iter().chain(self.drawn.into_iter().flatten());
        builders.map(DrawListBuilder::finish).find(|list| !list.quads.is_empty())
    }

    /// The lists of opaque faces, of translucent faces and of silhouettes.
    pub(super) fn finish(self, space: SpaceId, data: &mut DrawData) -> [Vec<ListId>; 3] {
        let mut lists = [const { Vec::new() }; 3];
        for builders in [Some(self.faces), self.drawn].into_iter().flatten() {
            let roles = [DepthRole::OpaqueFaces, DepthRole::TranslucentFaces, DepthRole::Silhouettes];
            for ((builder, role), lists) in builders.into_iter().zip(roles).zip(&mut lists) {
                let mut list = builder.finish();
                list.depth = Some((space, role));
                lists.extend(data.add_list(list));
            }
        }
        lists
    }
}

/// The depths that a face can have. Only an orthographic view snaps, and there the depth is the height.
fn depth_range(settings: &ListSettings, face: &Face) -> Vec2 {
    if settings.projector.projection.perspective.is_some() {
        return FaceDepth::ANY_DEPTH;
    }
    let (centre, size) = (settings.cast(face.point(face.rect.center())).z, face.rect.size());
    let reach = (face.axes[0].z.abs() * size.x + face.axes[1].z.abs() * size.y) / 2.0 + 1.0;
    DVec2::new(centre - reach, centre + reach).as_vec2()
}

fn push_planes(depth: &mut DepthData, planes: impl IntoIterator<Item = FacePlane>) -> Range<u32> {
    let first = depth.planes.len() as u32;
    depth.planes.extend(planes);
    first..depth.planes.len() as u32
}

/// Adds a face to the opaque list if any of its pixels may be opaque, and likewise to the translucent one.
fn push(
    [opaque, translucent, silhouettes]: &mut [DrawListBuilder; 3],
    (solid, at, hides): (&SolidItem, &SolidPlace, bool),
    (cel, mut placed): (&Cel, PlacedFace),
    (depth, nearness): (FaceDepth, f64),
    data: &mut DrawData,
) {
    placed.transform.depth = Some(QuadDepth::Face(data.depth.faces.len() as u32));
    data.depth.faces.push(depth);
    let (source, Style { tint, material, blend, .. }) = (data.art(cel), placed.style);
    let may_hide = hides && tint.w >= 1.0 && blend == Blend::Normal;
    if !may_hide || material.is_some() || data.alpha(source) == AlphaKind::Translucent {
        translucent.push_face(placed, source, SortKey::new(nearness), data);
    }
    if may_hide {
        let order = f64::from(solid.order).clamp(-32767.0, 32767.0) / 65536.0;
        opaque.push_face(placed, source, SortKey::new(at.group as f64 + order), data);
        if solid.silhouette.a > 0 && opaque.settings.orientation == Orientation::Upright {
            placed.style = placed.style.silhouette(solid.silhouette);
            silhouettes.push_face(placed, source, SortKey::default(), data);
        }
    }
}
