use super::builder::Builder;
use crate::format::key::Key;
use crate::format::report::{Message, Report};
use crate::format::source::Span;
use crate::format::tables::{ClipTable, ImageTable};
use crate::format::value::Table;
use crate::import::{load, picture};
use crate::scene::{Clip, Id, Image, LightMap, Repeat, TileKind};

const DEFAULT_FPS: f64 = 10.0;

impl Builder<'_, '_> {
    /// The image that a sprite or a tilemap means, by name or by path.
    pub(super) fn find_image(&mut self, key: &Key<String>) -> Option<Id<Image>> {
        let (written, span) = key.given()?;
        match self.images.get(written) {
            Some(declared) => declared,
            None if written.contains(['.', '/', '\\']) => {
                self.assets.images.share((written, span), &mut self.scene, self.files, self.report)
            }
            None => self.images.find(written, span)?,
        }
    }

    /// Charges the budget for frames that are cut or made into tiles, and says whether they are within it.
    pub(super) fn count_frames(&mut self, frames: u32, span: Span) -> bool {
        let (budget, bytes) = (&mut self.files.budget, u64::from(frames) * size_of::<TileKind>() as u64);
        if !self.is_over_budget
            && let Err(cause) = budget.keep(bytes).and_then(|()| budget.work(bytes))
        {
            self.report.error(span, || format!("too many frames: {cause}"));
            self.is_over_budget = true;
        }
        !self.is_over_budget
    }

    /// `None` if its frames or clips are unknown, so that those who use it report nothing more.
    pub(super) fn image(&mut self, table: &ImageTable) -> Option<Image> {
        let whole = table.file.given().and_then(|file| self.assets.images.copy(file, self.files, self.report));
        let image = self.frames(whole, table);
        let clips = table.clips.value().into_iter().flatten();
        let clips: Vec<_> = clips.map(|(name, clip)| (name.clone(), self.clip(clip, image.as_ref()))).collect();

        let mut image = table.over(image?);
        image.clips.extend(clips);
        if let Some((&[left, top, right, bottom], span)) = table.slices.given() {
            let mut sizes = (0..image.frame_count()).filter_map(|frame| image.frame_size(frame));
            if let Some(size) = sizes.find(|size| left + right > size.x || top + bottom > size.y) {
                self.report.warning(span, || {
                    format!("`slices` are larger than a frame of {}x{}, and are cut back", size.x, size.y)
                });
            }
        }
        (!table.clips.is_mistaken()).then_some(image)
    }

    /// The frames that the table makes of its whole file.
    fn frames(&mut self, whole: Option<Image>, table: &ImageTable) -> Option<Image> {
        if whole.as_ref().is_some_and(|image| image.model(0).is_some()) {
            self.check_voxel_keys(table);
            return whole;
        } else if let Some(stacked) = whole.as_ref().and_then(|merged| self.stack_layers(merged, table)) {
            return stacked;
        }
        let whole = self.add_light_maps(whole, table);
        let image = self.cut(whole, table)?;
        if table.stack.is_absent() { Some(image) } else { self.stack(&image, image.frame_count(), table) }
    }

    fn add_light_maps(&mut self, mut image: Option<Image>, table: &ImageTable) -> Option<Image> {
        // `frame_size` cuts the still image of an animated file.
        let uncut = |image: Image| if image.has_still && !table.frame_size.is_absent() { image.still() } else { image };
        image = image.map(uncut);
        let keys = [(&table.normals, "normals", LightMap::Normals), (&table.emission, "emission", LightMap::Emission)];
        for (key, name, kind) in keys {
            let Some((written, span)) = key.given() else { continue };
            let map = self.assets.images.copy((written, span), self.files, self.report).map(uncut);
            let (Some(image), Some(map), Some(file)) = (&mut image, map, table.file.value()) else { continue };
            let path = self.files.locate(self.report.file, file);
            // An atlas's map may be a page of the same layout, which is then cut as the atlas is.
            let added = picture::add_light_map(self.files, image, kind, &map).or_else(|cause| {
                let cut = (map.frame_count() == 1).then(|| load::cut_as_atlas(self.files, &path, &map.cels()[0]));
                picture::add_light_map(self.files, image, kind, &cut.flatten().ok_or(cause)?)
            });
            match added {
                Ok(()) => _ = self.files.with_light_maps.insert(path, image.cels()[0].clone()),
                Err(cause) => self.report.error(span, || format!("`{name}` does not match `file`: {cause}")),
            }
        }
        image
    }

    fn cut(&mut self, image: Option<Image>, table: &ImageTable) -> Option<Image> {
        if table.frame_size.is_absent() {
            return image;
        }
        let (image, (size, span)) = image.zip(table.frame_size.given())?;
        if image.frame_count() > 1 {
            self.report.error(span, || {
                format!("`frame_size` cuts a plain image, but this file has {} frames of its own", image.frame_count())
            });
            return None;
        }
        if table.margin.is_mistaken() || table.spacing.is_mistaken() || !self.count_frames(0, span) {
            return None;
        }
        let cut = image.cut(*size, table.margin.or(0), table.spacing.or(0));
        let image = cut.map_err(|error| self.report.error(span, || format!("invalid `frame_size`: {error}"))).ok()?;
        self.count_frames(image.frame_count(), span).then_some(image)
    }

    /// A mistaken clip is empty, and keeps its name.
    fn clip(&mut self, table: &Key<ClipTable>, image: Option<&Image>) -> Clip {
        let Some((table, span)) = table.given() else { return Clip::timed([], Repeat::Once) };
        let mut frames: Vec<u32> = match table.frames.given() {
            Some(_) => {
                let exists = |frame, span| image.is_some_and(|image| has_frame(image, frame, span, self.report));
                table.frames.items().filter(|(frame, span)| exists(**frame, *span)).map(|(frame, _)| *frame).collect()
            }
            None => {
                let count = image.map(Image::frame_count).filter(|count| self.count_frames(*count, span));
                (0..count.unwrap_or(0)).collect()
            }
        };
        let fps = table.fps.or(DEFAULT_FPS);
        if fps == 0.0 {
            frames.truncate(1);
        }
        Clip::new(frames, fps, table.repeat.or(Repeat::default()))
    }
}

/// Whether the image has the frame. If not, that is a mistake.
pub(super) fn has_frame(image: &Image, frame: u32, span: Span, report: Report<'_>) -> bool {
    let count = image.frame_count();
    if frame >= count {
        report.error(span, || {
            let message = Message::new(format!("the image has no frame {frame}"));
            if count > 1 {
                message.note(format!("its frames are 0 to {}", count - 1))
            } else {
                message.help("it has only frame 0; `frame_size` in an [image.NAME] table cuts a sheet into frames")
            }
        });
    }
    frame < count
}

/// One of the image's clips. If it has no such clip, that is a mistake.
pub(super) fn find_clip<'i>(image: &'i Image, name: &str, span: Span, report: Report<'_>) -> Option<&'i Clip> {
    let clip = image.clips.get(name);
    if clip.is_none() {
        report.error(span, || {
            let message = Message::new(format!("the image has no clip named `{name}`"));
            if image.clips.is_empty() {
                return message.help("clips come from `clips` in an [image.NAME] table, from Aseprite's tags, and from numbered regions of an atlas");
            }
            message.suggest(name, image.clips.keys().map(String::as_str))
        });
    }
    clip
}
