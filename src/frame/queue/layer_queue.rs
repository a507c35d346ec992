//! The draw lists that one view builds for one sort group.

use glam::{DVec2, DVec3};

use super::ground_bake::{BakeStrip, strips};
use super::{Card, CardList, CullRegion, DrawItem, DrawListBuilder, ItemKind, ListSettings, Orientation};
use crate::frame::draw::{DrawData, ListId, ListLighting, Style, TileRef};
use crate::frame::layout::{LayerCamera, ScaleOffset};
use crate::projection::Rect;
use crate::scene::{Cel, Shadow};

/// Which lists a queue has, beside its main one.
#[derive(Clone, Copy, Default)]
pub(crate) struct QueueSettings {
    pub(crate) sun: Option<Shadow>,
    pub(crate) mirrors: bool,
    /// Whether its items shade faces from the sun.
    pub(crate) shades_faces: bool,
    /// The ground on which its items may block a light.
    pub(crate) casters: Option<Rect>,
    /// Baked tiles have their origin, the box around them, and the number of texels in a design pixel.
    pub(crate) bake: Option<(DVec3, Rect, f64)>,
}

pub(crate) struct LayerQueue<'a> {
    pub(crate) camera: LayerCamera<'a>,
    pub(crate) main: DrawListBuilder,
    shadow: Option<DrawListBuilder>,
    mirror: Option<DrawListBuilder>,
    casters: Option<DrawListBuilder>,
    sun_casters: Option<DrawListBuilder>,
    pub(crate) extra: QueueSettings,
    strips: Vec<BakeStrip>,
}

/// What a queue built.
pub(crate) struct LayerLists {
    pub(crate) grid: ScaleOffset,
    /// Back to front.
    pub(crate) lists: Vec<ListId>,
    pub(crate) shadow: Option<ListId>,
    /// The mirror images of the layer's items, back to front.
    pub(crate) mirror: Vec<ListId>,
    pub(crate) silhouettes: Option<ListId>,
}

/// The cards of one view that may block a lamp, and those that may shade a face from the sun.
#[derive(Default)]
pub(crate) struct CardCasters {
    pub(crate) of_lamps: Vec<CardList>,
    pub(crate) of_sun: Vec<Card>,
}

impl<'a> LayerQueue<'a> {
    pub(crate) fn new(camera: LayerCamera<'a>, main: ListSettings, extra: QueueSettings) -> Self {
        let other = |orientation, lighting, region: &CullRegion| {
            let sorts_by_depth = main.sorts_by_depth && orientation == Orientation::Mirrored;
            DrawListBuilder::new(ListSettings { orientation, lighting, sorts_by_depth, region: region.clone(), ..main })
        };
        Self {
            camera,
            shadow: extra.sun.map(|sun| other(Orientation::SunShadow(sun), ListLighting::Unlit, &main.region)),
            mirror: extra.mirrors.then(|| other(Orientation::Mirrored, main.lighting, &main.region)),
            casters: extra.casters.map(|ground| caster_builder(&main, ground)),
            sun_casters: (extra.sun.filter(|_| extra.shades_faces))
                .map(|sun| other(Orientation::SunCaster(sun), ListLighting::Unlit, &main.region)),
            extra,
            strips: extra
                .bake
                .map_or_else(Vec::new, |(origin, content, density)| strips(&main, density, origin, content)),
            main: DrawListBuilder::new(main),
        }
    }

    /// The builders that take an item: those of the bake if it is `baked`, and otherwise the rest.
    pub(crate) fn builders(&mut self, baked: bool) -> impl Iterator<Item = &mut DrawListBuilder> {
        let strips = self.strips.iter_mut().map(|strip| &mut strip.builder).filter(move |_| baked);
        let others =
            [&mut self.shadow, &mut self.mirror, &mut self.casters, &mut self.sun_casters].into_iter().flatten();
        [&mut self.main].into_iter().chain(others).filter(move |_| !baked).chain(strips)
    }

    /// The ground on which an item of this reach matters to any of the lists.
    pub(crate) fn ground_in_sight(&self, reach: f64) -> impl Iterator<Item = Rect> {
        let builders = [&self.main]
            .into_iter()
            .chain([&self.shadow, &self.mirror, &self.casters, &self.sun_casters].into_iter().flatten());
        builders.map(move |builder| builder.settings.ground_in_sight(DVec2::splat(reach)))
    }

    /// Whether it has any list for shadows or mirror images.
    #[inline]
    pub(crate) fn casts(&self) -> bool {
        self.shadow.is_some() | self.mirror.is_some() | self.casters.is_some()
    }

    /// Whether anything within `extent` of an item's pivot can matter to any of the lists.
    pub(crate) fn may_show(&self, item: &DrawItem, extent: Rect) -> bool {
        let position = item.pivot + item.offset;
        let reach = extent.min.abs().max(extent.max.abs()).max_element() + position.z.abs() + 1.0;
        self.main.settings.repeats().any()
            || self.ground_in_sight(reach).any(|ground| ground.contains(position.truncate()))
    }

    /// Adds an item, with its shadows and its mirror image where it has them.
    pub(crate) fn add(&mut self, cel: &Cel, item: &DrawItem, casts: (bool, bool), data: &mut DrawData) {
        self.main.add_repeated(cel, item, data);
        self.cast(cel, item, casts, data);
    }

    /// Adds only an item's shadows and its mirror image, where it has them.
    pub(crate) fn cast(&mut self, cel: &Cel, item: &DrawItem, (shadow, reflection): (bool, bool), data: &mut DrawData) {
        let builders = [
            (&mut self.shadow, shadow),
            (&mut self.casters, shadow),
            (&mut self.sun_casters, shadow),
            (&mut self.mirror, reflection),
        ];
        for builder in builders.into_iter().filter_map(|(builder, wanted)| builder.as_mut().filter(|_| wanted)) {
            builder.add_repeated(cel, item, data);
        }
    }

    /// The standing tiles that are to be drawn as faces, and whether each is a mirror image.
    pub(crate) fn take_wall_tiles(&mut self) -> Vec<(bool, (Cel, DrawItem, TileRef))> {
        let builders = [(false, &mut self.main)].into_iter().chain(self.mirror.as_mut().map(|mirror| (true, mirror)));
        builders.flat_map(|(mirrored, it)| it.wall_tiles.drain(..).map(move |tile| (mirrored, tile))).collect()
    }

    /// Notes that all the layer's tiles have been added.
    pub(crate) fn end_tiles(&mut self) {
        [false, true].into_iter().for_each(|baked| self.builders(baked).for_each(DrawListBuilder::end_tiles));
    }

    /// `baked` is the style of the bake and the kind of every baked item. Its casters are added to `cards`.
    pub(crate) fn finish(
        mut self,
        baked: (Style, ItemKind),
        cards: &mut CardCasters,
        data: &mut DrawData,
    ) -> LayerLists {
        cards.of_sun.extend(self.sun_casters.into_iter().flat_map(|casters| casters.cards));
        cards.of_lamps.extend(self.casters.map(|casters| CardList {
            period: self.main.settings.period - casters.settings.period,
            cards: casters.cards,
            settings: casters.settings,
        }));
        let strips = self.strips.into_iter();
        let mut lists: Vec<_> = strips.filter_map(|strip| strip.finish(&self.main.settings, baked, data)).collect();
        let silhouettes = self.main.silhouettes.take().map(|builder| *builder);
        let [main, shadow, mirror, silhouettes] =
            [Some(self.main), self.shadow, self.mirror, silhouettes].map(|builder| {
                let list = builder?.finish();
                data.add_list(list)
            });
        lists.extend(main);
        LayerLists { grid: self.camera.grid, lists, shadow, mirror: Vec::from_iter(mirror), silhouettes }
    }
}

/// A builder for the cards on `ground`. Along an axis on which that ground holds many repeats, it takes
/// the layer's whole content once.
fn caster_builder(main: &ListSettings, ground: Rect) -> DrawListBuilder {
    let once = main.repeats() & main.period.cmplt(ground.size() / 2.0);
    DrawListBuilder::new(ListSettings {
        orientation: Orientation::Caster,
        lighting: ListLighting::Unlit,
        region: CullRegion::new(ground.grown(DVec2::select(once, DVec2::splat(1e12), DVec2::ZERO))),
        period: DVec2::select(once, DVec2::ZERO, main.period),
        ..*main
    })
}
