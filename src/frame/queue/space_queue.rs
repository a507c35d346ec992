//! All that one view makes of the solids of one space: faces, mirror images, shadows on the ground, and casters.

use std::ops::Range;

use glam::{DVec2, DVec3, UVec2};

use super::face_set::FaceSet;
use super::place_face::{SolidSnap, place_face};
use super::{
    DrawListBuilder, LayerLists, ListSettings, Orientation, PaintedFace, QueueSettings, SolidItem, SolidPlace,
    SolidShape, SolidSight,
};
use crate::frame::draw::{
    DepthRole, DrawData, DrawList, FaceDepth, ListId, ListLighting, QuadDepth, SortKey, SpaceId, SpaceView,
};
use crate::frame::layout::LayerCamera;
use crate::projection::Rect;
use crate::scene::{AlphaKind, Cel, Color, SolidId};
use crate::solid::{Face, Facing, Neighbours};

/// A face in the world that may block a light.
#[derive(Clone)]
pub(crate) struct CasterFace {
    pub(crate) face: Face,
    /// The face's art and its slices, if light passes through any of that art.
    pub(crate) holes: Option<Box<(Cel, [UVec2; 2])>>,
    /// Whether it blocks light from either side. Otherwise it is part of a closed shape, and only the faces that
    /// are turned from a light are tested: a lit face then cannot shadow itself.
    pub(crate) is_two_sided: bool,
}

/// The solids of one view that may block a light.
#[derive(Default)]
pub(crate) struct SolidCasters {
    /// The faces that block the sun.
    pub(crate) of_sun: Vec<CasterFace>,
    /// Each solid near a lamp, with the box around it and its part of `of_lamps`.
    pub(crate) near_lamps: Vec<(SolidId, Rect, Range<usize>)>,
    pub(crate) of_lamps: Vec<CasterFace>,
}

pub(crate) struct SpaceQueue<'a> {
    camera: LayerCamera<'a>,
    main: FaceSet,
    mirror: Option<FaceSet>,
    shadow: Option<DrawListBuilder>,
    /// Takes no items. It says where a solid can shade a face that is in sight.
    sun: Option<ListSettings>,
    /// The ground on which a solid may block a lamp.
    lamps: Option<Rect>,
    casters: SolidCasters,
}

/// The lists of cards that one layer of a space built, for a view or for its mirror image.
#[derive(Default)]
pub(crate) struct SpaceCards {
    pub(crate) lists: Vec<ListId>,
    pub(crate) silhouettes: Vec<ListId>,
}

impl<'a> SpaceQueue<'a> {
    /// `cards` are the settings of a list of cards in the space that does not drift.
    pub(crate) fn new(camera: LayerCamera<'a>, cards: &ListSettings, extra: QueueSettings) -> Self {
        let other = |orientation, lighting| ListSettings { orientation, lighting, ..cards.clone() };
        let unlit = |orientation| ListSettings { holds_faces: true, ..other(orientation, ListLighting::Unlit) };
        Self {
            camera,
            main: FaceSet::new(cards),
            mirror: extra.mirrors.then(|| FaceSet::new(&other(Orientation::Mirrored, cards.lighting))),
            shadow: extra.sun.map(|sun| DrawListBuilder::new(unlit(Orientation::SunShadow(sun)))),
            sun: extra.sun.filter(|_| extra.shades_faces).map(|sun| unlit(Orientation::SunCaster(sun))),
            lamps: extra.casters,
            casters: SolidCasters::default(),
        }
    }

    /// The box on the ground in which a solid that reaches this far up or down matters to anything.
    pub(crate) fn ground_in_sight(&self, height: f64) -> Rect {
        let lists =
            [Some(self.main.settings()), self.sun.as_ref(), self.shadow.as_ref().map(|shadow| &shadow.settings)];
        let areas = lists.into_iter().flatten().map(|list| list.ground_in_sight(DVec2::new(0.0, height)));
        areas.chain(self.lamps).fold(Rect::NOTHING, Rect::union)
    }

    /// Narrows `ground` for the cells of a grid, which have this `radius` and are on a layer with this `drift`.
    pub(crate) fn sight(&self, ground: Rect, drift: DVec2, radius: f64) -> SolidSight {
        let sun = match self.shadow.as_ref().map(|shadow| shadow.settings.orientation) {
            Some(Orientation::SunShadow(sun)) => sun.direction,
            _ => DVec2::ZERO,
        };
        SolidSight::new(ground, self.main.settings(), (sun, self.lamps), (drift, radius))
    }

    pub(crate) fn add(&mut self, solid: &SolidItem, at: &SolidPlace, data: &mut DrawData) {
        if at.dissolved < 1.0 {
            self.main.add(solid, at, data);
            self.mirror.iter_mut().filter(|_| solid.reflection).for_each(|mirror| mirror.add(solid, at, data));
        }
        if !solid.shadow || (self.shadow.is_none() && self.lamps.is_none()) {
            return;
        }
        let mut of_prism = Vec::new();
        if let SolidShape::Drawn(prism, ..) = solid.shape {
            prism.faces(&Neighbours::default(), |facing, face| {
                // Art need not cover its footprint. A raised underside shades the floor that shows there.
                let face = if facing == Facing::Bottom { face.moved(DVec3::Z / 16.0) } else { face };
                of_prism.push(PaintedFace::new(face, Cel::white(), Color::WHITE))
            });
        }
        self.cast(solid, at, if of_prism.is_empty() { solid.faces() } else { &of_prism }, data);
    }

    /// Adds a standing tile that its layer's list of cards, or of mirror images, has passed on.
    pub(crate) fn add_wall_tile(&mut self, solid: &SolidItem, at: &SolidPlace, mirrored: bool, data: &mut DrawData) {
        let set = if mirrored { self.mirror.as_mut() } else { Some(&mut self.main) };
        set.into_iter().for_each(|set| set.add(solid, at, data));
    }

    fn cast(&mut self, solid: &SolidItem, at: &SolidPlace, faces: &[PaintedFace], data: &mut DrawData) {
        let has_holes = |painted: &PaintedFace, data: &mut DrawData| data.alpha_of(painted.cel) != AlphaKind::Opaque;
        let is_two_sided =
            matches!(solid.shape, SolidShape::TwoSided(_)) || faces.iter().any(|face| has_holes(face, data));
        let blocks = |painted: &PaintedFace| solid.style.tint.w * painted.color.to_unit().w >= 0.5;
        let caster = |painted: &PaintedFace, data: &mut DrawData| {
            let holes =
                (is_two_sided && has_holes(painted, data)).then(|| (painted.cel.clone(), painted.slices).into());
            data.budget.spend_quad(0.0).then(|| CasterFace { face: painted.face.moved(at.moved), holes, is_two_sided })
        };
        if let Some(shadow) = &mut self.shadow
            && let Orientation::SunShadow(sun) = shadow.settings.orientation
        {
            let (to_sun, mut snap) = ((-sun.direction).extend(1.0), None);
            for painted in faces.iter().filter(|it| is_two_sided || it.face.normal.dot(to_sun) < 0.0) {
                let snap = snap.get_or_insert_with(|| SolidSnap::new(&shadow.settings, solid, at));
                if let Some(Face { rect, cut, .. }) = painted.face.above_ground()
                    && let Some(mut placed) =
                        place_face(&shadow.settings, painted, solid.style.painted(painted.color), snap)
                {
                    placed.transform.depth = Some(QuadDepth::Face(data.depth.faces.len() as u32));
                    data.depth.faces.push(FaceDepth::outline(rect, cut.as_vec3()));
                    shadow.push_face(placed, data.art(painted.cel), SortKey::default(), data);
                }
                if self.sun.is_some() && blocks(painted) {
                    self.casters.of_sun.extend(caster(painted, data));
                }
            }
        }
        let Some(lamps) = self.lamps else { return };
        let (bounds, first) = (solid.bounds().0.moved(at.moved.truncate()), self.casters.of_lamps.len());
        if lamps.grown(DVec2::ONE).overlaps(bounds) {
            self.casters
                .of_lamps
                .extend(faces.iter().filter(|it| blocks(it)).filter_map(|painted| caster(painted, data)));
            self.casters.near_lamps.push((solid.id, bounds, first..self.casters.of_lamps.len()));
        }
    }

    /// The faces of its only solid, as a list that needs no id buffer.
    pub(crate) fn into_flat_list(self) -> Option<DrawList> {
        self.main.into_first_list()
    }

    /// Returns the lists that are drawn before the space's cards, and those that are drawn after them. `cards` are
    /// the lists of the space's layers, and then those of their mirror images. Its casters are added to `casters`.
    pub(crate) fn finish(
        mut self,
        view: usize,
        cards: [SpaceCards; 2],
        casters: &mut Vec<SolidCasters>,
        data: &mut DrawData,
    ) -> [LayerLists; 2] {
        casters.push(std::mem::take(&mut self.casters));
        let (grid, is_sunlit) = (self.camera.grid, self.sun.is_some());
        let finish = |set: FaceSet, SpaceCards { lists, silhouettes }: &SpaceCards, data: &mut DrawData| {
            let (space, rays) = (SpaceId(data.depth.spaces.len()), set.rays);
            set.find_leans(lists.iter().flat_map(|list| data[*list].card_depths()).collect(), &mut data.depth);
            let [opaque, translucent, silhouetted] = set.finish(space, data);
            silhouettes.iter().for_each(|list| data[*list].depth = Some((space, DepthRole::Silhouettes)));
            let mut before = opaque.clone();
            for &list in lists {
                data[list].depth = Some((space, DepthRole::Cards));
                if !translucent.is_empty() {
                    let behind =
                        DrawList { depth: Some((space, DepthRole::CardsBehindTranslucent)), ..data[list].clone() };
                    before.extend(data.add_list(behind));
                }
            }
            before.extend(&translucent);
            let after = [&silhouetted[..], silhouettes].concat();
            let cards = if after.is_empty() { Vec::new() } else { lists.clone() };
            data.depth.spaces.push(SpaceView { view, grid, rays, opaque, translucent, cards, silhouetted, is_sunlit });
            (before, after)
        };
        let (lists, after) = finish(self.main, &cards[0], data);
        let mirror = self.mirror.map_or_else(Vec::new, |mirror| finish(mirror, &cards[1], data).0);
        let shadow = self.shadow.and_then(|shadow| data.add_list(shadow.finish()));
        let after = LayerLists { grid, lists: after, shadow: None, mirror: Vec::new(), silhouettes: None };
        [LayerLists { grid, lists, shadow, mirror, silhouettes: None }, after]
    }
}
