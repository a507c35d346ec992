//! [`Kind`] for the items that others refer to: sprites, layers and assets.

use glam::DVec2;

use crate::scene::store::checker::Checker;
use crate::scene::store::kind::{Kind, Place, Reach};
use crate::scene::{FaceArt, Font, Id, Image, Layer, LayerKind, Map, Pivot, Recolor, Scene, Sprite, Text, Tilemap};
use crate::shader::Shader;
use crate::solid::Footprint;

impl Kind for Sprite {
    const NAME: &str = "sprite";

    fn place(&self) -> Option<Place<'_>> {
        let Self { parent, attach, .. } = *self;
        Some(Place { path: self.path.as_deref(), parent, attach, ..Place::on(self.layer, self.position) })
    }

    fn reach(&self, scene: &Scene) -> Option<Reach> {
        let radius = scene.art_radius(self.image, self.size) + self.pivot.map_or(0.0, Pivot::reach);
        let mut reach = Reach::art(radius + f64::from(self.outline.a.min(2)), self.scale.abs().max_element().into());
        if self.image.and_then(|image| scene.get(image)).is_some_and(Image::has_models) {
            reach.ground = reach.art;
        }
        // A solid may lie along the ground, and its footprint may be larger than its art.
        let forms = [self.form.as_deref(), self.image.and_then(|image| scene.get(image)?.form.as_ref())];
        let reach = forms.into_iter().flatten().fold(reach, |reach, form| Reach {
            art: reach.art.max(form.height.unwrap_or(0.0)),
            ground: reach.art.max(reach.ground).max(form.footprint.as_ref().map_or(0.0, Footprint::radius)),
            ..reach
        });
        Some(Reach { art: reach.art + scene.floor_reach(self), ..reach })
    }

    fn is_animated(&self, scene: &Scene) -> bool {
        let Some(time) = scene.running_time_of(self.layer, self.parent) else { return false };
        let playing = self.image.and_then(|image| self.playing(scene.get(image)?, time, scene.yaw_of(self)));
        self.spin != 0.0
            || self.path.as_ref().is_some_and(|path| path.is_running(time))
            || playing.is_some_and(|playing| self.clip_speed > 0.0 && playing.is_running())
            || scene.is_look_animated(self.material.as_deref(), self.recolor)
    }

    fn check(&self, checker: &mut Checker) {
        checker.mask(self.mask.as_deref());
        let layer = checker.place(self.position, self.layer, self.parent);
        let fills = self.fill.is_some();
        checker.screen_field(layer, fills, "fill");
        checker.mount(layer, self.anchor, self.attach);
        checker.scale(self.scale);
        checker.warn_if(!(self.rotation + self.spin).is_finite(), "its `rotation` or `spin` is not finite");
        checker.warn_if(!fills && self.size.is_some_and(|size| size.min_element() == 0), "its `size` is zero");
        let clips = self.clip.iter().map(|clip| &clip.name).chain(self.walk.iter().flat_map(|walk| walk.clips()));
        checker.art(self.image, self.frame, clips);
        checker.find(self.recolor, "recolor");
        checker.material(self.material.as_deref());
    }

    fn prepare_to_sleep(scene: &mut Scene, id: Id<Self>) -> bool {
        scene.note_floor(id)
    }

    fn on_wake(scene: &mut Scene, id: Id<Self>) {
        scene.forget_floor(id);
        scene.wake_children(id);
    }
}

impl Kind for Layer {
    const NAME: &str = "layer";

    fn is_animated(&self, scene: &Scene) -> bool {
        scene.running_time(self).is_some()
            && (self.velocity != DVec2::ZERO
                || matches!(self.side, Some(FaceArt::Clip(..)))
                || self.map.and_then(|map| scene.get(map)).is_some_and(|map| map.tileset.is_animated())
                || scene.is_look_animated(self.material.as_deref(), self.recolor))
    }

    fn check(&self, checker: &mut Checker) {
        checker.mask(self.mask.as_deref());
        if let Some(map) = checker.find(self.map, "map") {
            for name in self.include.iter().flatten().chain(&self.exclude) {
                let is_known = map.layers.iter().any(|part| part.answers_to(name));
                checker.warn_if(!is_known, format_args!("its map has no layer or group named `{name}`"));
            }
        }
        let is_finite = self.origin().is_finite() && self.parallax.is_finite() && self.velocity.is_finite();
        checker.warn_if(!is_finite, "its `offset`, `parallax` or `velocity` is not finite");
        checker
            .warn_if(self.height.is_some() && self.kind != LayerKind::Upright, "it has a `height`, and is not upright");
        self.side.iter().for_each(|art| art.check(checker));
        checker.screen_field(Some(self), self.crop.is_some(), "crop");
        checker.find(self.recolor, "recolor");
        checker.material(self.material.as_deref());
    }
}

impl Kind for Image {
    const NAME: &str = "image";

    /// A game may paint an image in every frame, so what shows it wakes only if the image grows.
    fn before_write(scene: &mut Scene, id: Id<Self>) {
        if let Some(reach) = scene.get(id).map(Image::reach) {
            scene.written_images.entry(id).or_insert(reach);
        }
    }
}

impl Kind for Font {
    const NAME: &str = "font";

    /// Another font gives a text another reach.
    fn before_write(scene: &mut Scene, _: Id<Self>) {
        scene.wake_all::<Text>();
    }
}

impl Kind for Shader {
    const NAME: &str = "shader";

    fn check(&self, checker: &mut Checker) {
        checker.params(self, &self.params);
    }
}

impl Kind for Map {
    const NAME: &str = "map";
}

impl Kind for Recolor {
    const NAME: &str = "recolor";
}

impl Kind for Tilemap {
    const NAME: &str = "tilemap";

    fn is_animated(&self, scene: &Scene) -> bool {
        scene.running_time_of(self.layer, None).is_some()
            && (self.grid.is_animated() || scene.is_look_animated(self.material.as_deref(), self.recolor))
    }

    fn check(&self, checker: &mut Checker) {
        checker.mask(self.mask.as_deref());
        let layer = checker.place(self.position, self.layer, None);
        if self.heights.is_some() {
            checker.warn_if(
                layer.is_some_and(|it| it.kind != LayerKind::Upright),
                "it has heights, and its layer is not upright",
            );
            checker.warn_if(!self.grid.lattice.is_orthogonal(), "it has heights, and its grid is not orthogonal");
            checker.warn_if(!(0.0..f64::INFINITY).contains(&self.rise), "its `rise` is negative or not finite");
        }
        checker.find(self.recolor, "recolor");
        checker.material(self.material.as_deref());
    }
}
