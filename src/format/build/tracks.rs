//! `[[track]]`: finds the key that each names, and reads its values as that key's.

use glam::DVec3;
use rustc_hash::FxHashMap;
use toml::Spanned;
use toml::de::DeValue;

use super::builder::Builder;
use super::images::find_clip;
use super::names::Declared;
use crate::format::key::Key;
use crate::format::path::{KeyPath, no_such_item};
use crate::format::report::Message;
use crate::format::source::Span;
use crate::format::tables::*;
use crate::format::value::{Frame, Keyframes, Node, Rule, Table};
use crate::projection::snap;
use crate::scene::{
    Block, Color, Effect, FaceArt, Id, Image, Item, Layer, Material, Mix, Palette, Playback, Recolor, Scene, Sprite,
    Track, Writer,
};
use crate::shader::{Param, Params, Shader};

/// One track of the file.
struct Entry<'t> {
    table: &'t TrackTable,
    path: KeyPath<'t>,
    span: Span,
    values: Node<'t>,
    /// `None` until its kind of item has been looked for, and then `Some(None)` after a mistake.
    track: Option<Option<Track>>,
}

impl Entry<'_> {
    fn keyframes(&self) -> Keyframes<'_> {
        Keyframes { rest: &self.path.0, span: self.span, values: self.values }
    }

    fn times(&self) -> Vec<f64> {
        self.table.times.items().map(|(time, _)| *time).collect()
    }
}

/// A track's key within one item, which is at `index` in its list.
struct Target<'t, T> {
    id: Id<T>,
    index: usize,
    /// The first part of the path within the item.
    key: &'t str,
    keyframes: Keyframes<'t>,
}

impl Builder<'_, '_> {
    /// `unread` is the file's `track` list as it was parsed.
    pub(super) fn add_tracks(&mut self, tables: &SceneFile, unread: &Spanned<DeValue<'_>>) {
        let is_sound = !self.report.has_errors();
        let given = tables.track.value().into_iter().flatten().zip(unread.get_ref().as_array().into_iter().flatten());
        let report = self.report;
        let entries = given.filter_map(|(table, unread)| {
            let values = Node { value: unread.get_ref().get("values")?, key: "", report };
            Self::entry(table.value()?, values)
        });
        let mut entries: Vec<_> = entries.collect();
        let (sprites, shapes): (Vec<_>, Vec<_>) = (tables.sprite.items().collect(), tables.shape.items().collect());

        let list = &mut Tracks { builder: self, entries: &mut entries, is_sound };
        list.on::<SpriteTable>("sprite", |builder, target| builder.sprite_writer(sprites[target.index].0, target));
        list.on::<ShapeTable>("shape", |builder, target| {
            // A shape that has only a `fill` has no outline.
            if target.key == "fill" && shapes.get(target.index)?.0.color.is_absent() {
                builder.scene[target.id].color = None;
            }
            ShapeTable::writer(target.keyframes)
        });
        list.on::<EmitterTable>("emitter", |builder, target| match target.key {
            "frame" => builder.frame_writer(builder.scene[target.id].image, target.keyframes, |it| &mut it.frame),
            _ => builder.shaded_writer::<EmitterTable>(target, |it| &mut it.material),
        });
        list.on::<LayerTable>("layer", |builder, target| match (target.key, target.keyframes.rest.len()) {
            // One number of a vector that two fields share.
            ("offset", 2) => {
                let write = target.keyframes.next()?.1.field::<DVec3, DVec3, _>(&Rule::ANY, |point| point)?;
                Some(Box::new(move |layer: &mut Layer, progress| {
                    let mut point = layer.origin();
                    write(&mut point, progress);
                    (layer.offset, layer.z) = (point.truncate(), point.z);
                }))
            }
            _ => builder.shaded_writer::<LayerTable>(target, |it| &mut it.material),
        });
        list.on::<BlockTable>("block", |builder, target| builder.block_writer(target));
        list.on::<TextTable>("text", |builder, at| builder.shaded_writer::<TextTable>(at, |it| &mut it.material));
        list.on::<TilemapTable>("tilemap", |builder, at| {
            builder.shaded_writer::<TilemapTable>(at, |it| &mut it.material)
        });
        list.on::<EffectTable>("effect", |builder, Target { id, key, keyframes, .. }| match key {
            "params" => {
                builder.param_writer(Some(builder.scene[id].shader), keyframes, |it: &mut Effect| Some(&mut it.params))
            }
            _ => EffectTable::writer(keyframes),
        });
        list.on::<ShaderTable>("shader", |builder, Target { id, key, keyframes, .. }| match key {
            "params" => builder.param_writer(Some(id), keyframes, |it: &mut Shader| Some(&mut it.params)),
            _ => ShaderTable::writer(keyframes),
        });
        list.on::<LightTable>("light", |_, target| LightTable::writer(target.keyframes));
        list.on::<WallTable>("wall", |_, target| WallTable::writer(target.keyframes));
        list.on::<ImageTable>("image", |_, target| ImageTable::writer(target.keyframes));
        list.on::<RecolorTable>("recolor", |_, Target { key, keyframes, .. }| match key {
            "to" => {
                keyframes.next()?.1.setting(&Rule::ANY.items(1, Palette::MAX_COLORS), |it: &mut Recolor, to| it.to = to)
            }
            _ => RecolorTable::writer(keyframes),
        });

        let (mut names, mut keys) = (Declared::new("track", false, report), FxHashMap::default());
        for mut entry in entries {
            names.declare(&entry.table.name, ());
            let parts: Vec<&str> = entry.path.0.iter().map(|part| *part.get_ref()).collect();
            if let ["sprite", name, key @ ("color" | "tint")] = parts[..]
                && matches!(entry.track, Some(Some(_)))
                && keys.contains_key(&vec!["sprite", name, if key == "tint" { "color" } else { "tint" }])
            {
                report.error(entry.span, || "a rectangle can have a track on `color` or on `tint`, but not on both");
            }
            if let Some(earlier) = keys.insert(parts, entry.span) {
                report.warning(earlier, || "this track has no effect: a later one has the same `key`");
            }
            let track = entry
                .track
                .take()
                .unwrap_or_else(|| Some(Track::writing_scene(entry.times(), scene_writer(entry.keyframes())?)));
            if let Some(track) = track {
                self.add(&entry.table.name, entry.table.over(track));
            }
        }
        if !report.has_errors() {
            self.scene.apply_tracks();
        }
    }

    /// Checks what needs no knowledge of the key.
    fn entry<'t>(table: &'t TrackTable, values: Node<'t>) -> Option<Entry<'t>> {
        let report = values.report;
        let times: Vec<_> = table.times.items().collect();
        if let Some([(before, _), (time, span)]) = times.windows(2).find(|pair| pair[1].0 < pair[0].0) {
            report.error(*span, || format!("`times` must never fall, but {time} comes after {before}"));
        }
        let (count, span) = table.values.given()?;
        if let Some(times) = table.times.value().filter(|times| times.len() != count.0) {
            report.error(span, || format!("`values` has {} items, but `times` has {}", count.0, times.len()));
        }
        let (key, span) = table.key.given()?;
        let Some((path, None)) = KeyPath::parse(key) else {
            let help = "for example, \"lighting.ambient\" or \"sprite.door.rotation\"";
            report.error(span, || Message::new(format!("`{key}` is not the path of a key")).help(help));
            return None;
        };
        Some(Entry { table, path, span, values, track: None })
    }

    fn sprite_writer(&mut self, table: &SpriteTable, target: Target<'_, Sprite>) -> Option<Writer<Sprite>> {
        let (image, keyframes) = (self.scene[target.id].image, target.keyframes);
        match target.key {
            "frame" => self.frame_writer(image, keyframes, |sprite| &mut sprite.frame),
            "clip" => {
                let clips: Vec<Key<String>> = keyframes.next()?.1.read(&Rule::ANY)?;
                let image = self.tracked_image(image, keyframes)?;
                for (name, span) in clips.iter().filter_map(Key::given) {
                    find_clip(&self.scene[image], name, span, self.report);
                }
                let (clips, start): (Vec<_>, _) =
                    (clips.iter().filter_map(Key::get).collect(), table.clip_start.or(0.0));
                Some(Box::new(move |sprite, progress| {
                    let name = progress.value(&clips, Mix::mix);
                    sprite.clip.get_or_insert_with(|| Box::new(Playback::new("", start))).name = name;
                }))
            }
            // A solid rectangle's one field holds the product of these two keys.
            "color" | "tint" if table.image.is_absent() => {
                let other = if target.key == "tint" { &table.color } else { &table.tint }.or(Color::WHITE);
                let colors: Vec<Color> = keyframes.next()?.1.read(&Rule::ANY)?;
                Some(Box::new(move |sprite, progress| sprite.tint = progress.value(&colors, Mix::mix) * other))
            }
            "size" if keyframes.rest.len() == 2 && table.size.is_absent() => {
                keyframes.mistake(|| "a track on one number of `size` needs the sprite to have a `size`".into())
            }
            "color" => keyframes.mistake(|| "`color` has no effect with an `image`: use `tint` or `flash`".into()),
            _ => self.shaded_writer::<SpriteTable>(target, |sprite| &mut sprite.material),
        }
    }

    fn block_writer(&mut self, target: Target<'_, Block>) -> Option<Writer<Block>> {
        let face: fn(&mut Block) -> &mut Option<FaceArt> = match target.key {
            "top" => |block| &mut block.top,
            "side" => |block| &mut block.side,
            "north" => |block| &mut block.north,
            "east" => |block| &mut block.east,
            "south" => |block| &mut block.south,
            "west" => |block| &mut block.west,
            _ => return self.shaded_writer::<BlockTable>(target, |block| &mut block.material),
        };
        let colors: Vec<Color> = target.keyframes.next()?.1.read(&Rule::ANY)?;
        Some(Box::new(move |block, progress| *face(block) = Some(FaceArt::Color(progress.value(&colors, Mix::mix)))))
    }

    fn tracked_image(&self, image: Option<Id<Image>>, keyframes: Keyframes<'_>) -> Option<Id<Image>> {
        if image.is_none() && !self.report.has_errors() {
            return keyframes.mistake(|| format!("`{}` needs an `image`", keyframes.rest[0]).into());
        }
        image
    }

    fn frame_writer<T: 'static>(
        &self,
        image: Option<Id<Image>>,
        keyframes: Keyframes<'_>,
        field: fn(&mut T) -> &mut u32,
    ) -> Option<Writer<T>> {
        let frames: Vec<Key<Frame>> = keyframes.next()?.1.read(&Rule::ANY)?;
        let image = self.tracked_image(image, keyframes)?;
        let is_named = |frame: &Key<Frame>| matches!(frame.value(), Some(Frame::Named(_)));
        let frames = frames.iter().map(|frame| (self.frame(frame, &Key::mistaken(), Some(image)), is_named(frame)));
        let frames: Vec<(u32, bool)> = frames.collect();
        // The frames between two regions of an atlas are unrelated to them.
        let mix = |a: &(u32, bool), b: &(u32, bool), share| if a.1 || b.1 { *a } else { (a.0.mix(&b.0, share), false) };
        Some(Box::new(move |item, progress| *field(item) = progress.value(&frames, mix).0))
    }

    /// For an item that can have a shader. With `params` alone it takes its layer's, as it does in the file.
    fn shaded_writer<T: Table<Target: Item>>(
        &mut self,
        Target { id, key, keyframes, .. }: Target<'_, T::Target>,
        material: fn(&mut T::Target) -> &mut Option<Box<Material>>,
    ) -> Option<Writer<T::Target>> {
        if key != "params" {
            return T::writer(keyframes);
        }
        let of_layer = self.scene.layer_holding(&self.scene[id]).and_then(|layer| layer.material.clone());
        let own = material(&mut self.scene[id]);
        *own = own.take().or(of_layer);
        let shader = own.as_ref().map(|material| material.shader);
        self.param_writer(shader, keyframes, move |item| Some(&mut material(item).as_mut()?.params))
    }

    fn param_writer<T>(
        &self,
        shader: Option<Id<Shader>>,
        keyframes: Keyframes<'_>,
        params: impl Fn(&mut T) -> Option<&mut Params> + Send + Sync + 'static,
    ) -> Option<Writer<T>> {
        let (name, keyframes) = keyframes.next()?.1.next()?;
        let values: Vec<Key<Param>> = keyframes.read(&Rule::ANY)?;
        let shader = &self.scene[shader.or_else(|| keyframes.mistake(|| "`params` needs a `shader`".into()))?];
        let is_known = shader.param_names().any(|known| known == name);
        for (value, span) in values.iter().filter_map(Key::given) {
            self.check_param(shader, name, *value, if is_known { span } else { keyframes.span })?;
        }
        let (name, values): (_, Vec<_>) = (name.to_owned(), values.iter().filter_map(Key::get).collect());
        // A member that refuses a half takes only whole numbers.
        let is_whole = shader.check_param(&name, each_number(*values.first()?, |_| 0.5)).is_err();
        Some(Box::new(move |item, progress| {
            let value = progress.value(&values, Mix::mix);
            if let Some(params) = params(item) {
                params.set(&name, if is_whole { each_number(value, snap) } else { value });
            }
        }))
    }
}

/// For a key that belongs to no item.
fn scene_writer(keyframes: Keyframes<'_>) -> Option<Writer<Scene>> {
    let parts: Vec<&str> = keyframes.rest.iter().map(|part| *part.get_ref()).collect();
    if !matches!(parts[..], ["camera", "position", _]) {
        return SceneFile::writer(keyframes);
    }
    // One number of a vector that two fields share.
    let write = keyframes.next()?.1.next()?.1.field::<DVec3, DVec3, _>(&Rule::ANY, |point| point)?;
    Some(Box::new(move |Scene { camera, canvas, .. }, progress| {
        let mut point = camera.position.unwrap_or((canvas.size / 2).as_dvec2()).extend(camera.height);
        write(&mut point, progress);
        (camera.position, camera.height) = (Some(point.truncate()), point.z);
    }))
}

fn each_number(param: Param, change: fn(f64) -> f64) -> Param {
    match param {
        Param::Number(number) => change(number).into(),
        Param::Vec2(numbers) => numbers.map(change).into(),
        Param::Vec3(numbers) => numbers.map(change).into(),
        Param::Vec4(numbers) => numbers.map(change).into(),
        color => color,
    }
}

/// The file's tracks, while each kind of item takes its own.
struct Tracks<'l, 'a, 'f, 't> {
    builder: &'l mut Builder<'a, 'f>,
    entries: &'l mut [Entry<'t>],
    /// Whether every item of the file is in the scene, so that one which is not found is the track's mistake.
    is_sound: bool,
}

impl Tracks<'_, '_, '_, '_> {
    /// Makes the tracks whose path starts with `kind`.
    fn on<T: Table<Target: Item>>(
        &mut self,
        kind: &str,
        writer: impl Fn(&mut Builder<'_, '_>, Target<'_, T::Target>) -> Option<Writer<T::Target>>,
    ) {
        let (builder, mut ids) = (&mut *self.builder, None);
        for entry in self.entries.iter_mut().filter(|entry| *entry.path.0[0].get_ref() == kind) {
            let ids: &Vec<Id<T::Target>> = ids.get_or_insert_with(|| builder.scene.iter().map(|(id, _)| id).collect());
            let mut track = || {
                let (name, keyframes) = entry.keyframes().next()?.1.next()?;
                let named = builder.scene.find(name).and_then(|id| ids.binary_search(&id).ok());
                let Some(index) = named.or_else(|| name.parse().ok().filter(|index| *index < ids.len())) else {
                    let names = ids.iter().filter_map(|id| builder.scene.name(*id));
                    return self.is_sound.then(|| keyframes.mistake(|| no_such_item(name, names, ids.len())))?;
                };
                let write = writer(builder, Target { id: ids[index], index, key: keyframes.next()?.0, keyframes })?;
                Some(Track::writing_item(ids[index], entry.times(), write))
            };
            entry.track = Some(track());
        }
    }
}
