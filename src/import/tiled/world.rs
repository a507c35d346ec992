//! A `.world` file: maps at places, listed one by one or matched by the numbers in their file names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{DVec2, dvec2};
use regex_lite::RegexBuilder;
use serde::Deserialize;

use super::context::Context;
use super::tileset_list::Catalogs;
use super::{map, project};
use crate::import::fault::{Fault, excerpt};
use crate::import::files::Files;
use crate::import::json::{self, Whole, nullable};
use crate::import::world;
use crate::scene::Map;

#[derive(Deserialize)]
struct World {
    #[serde(default, deserialize_with = "nullable")]
    maps: Vec<Listed>,
    #[serde(default, deserialize_with = "nullable")]
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    file_name: String,
    #[serde(default)]
    x: Whole<i32>,
    #[serde(default)]
    y: Whole<i32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<Whole<i32>>,
    multiplier_y: Option<Whole<i32>>,
    #[serde(default)]
    offset_x: Whole<i32>,
    #[serde(default)]
    offset_y: Whole<i32>,
}

pub(in crate::import) fn load(files: &mut Files, path: &Path, bytes: Vec<u8>) -> Result<Map, Fault> {
    let text = files.exported_text(path, bytes)?;
    let World { maps, patterns } = json::parse(files, path, &text, "a Tiled world")?;
    let listed = |map: &Listed| (Files::resolve(path, &map.file_name), dvec2(map.x.0.into(), map.y.0.into()));
    let mut places: Vec<_> = maps.iter().map(listed).collect();
    for pattern in patterns {
        match pattern.places(files, path) {
            Ok(found) => places.extend(found),
            Err(cause) => files.warn(Fault::new(path, format!("the pattern `{}` {cause}", excerpt(&pattern.regexp)))),
        }
        files.budget.lend(256 * places.len() as u64).map_err(|message| Fault::new(path, message))?;
    }

    let (mut context, mut catalogs) = (project::context(files, path)?, Catalogs::new());
    let (mut loaded, mut levels) = (HashMap::<PathBuf, Option<Arc<Map>>>::new(), Vec::new());
    for (file, position) in places {
        if !loaded.contains_key(&file) {
            let map = read_map(&mut context, &mut catalogs, &file, path).map_err(|fault| fault.through(path))?;
            loaded.insert(file.clone(), map);
        }
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let Some(map) = loaded[&file].clone() else { continue };
        context.files.budget.work(map.clone_bytes()).map_err(|message| Fault::new(path, message))?;
        levels.push(world::level(name, position, map));
    }
    if levels.is_empty() {
        return Err(Fault::new(path, "this world has no map that can be found"));
    }
    world::join(levels, &mut files.budget, |level, _| level).map_err(|message| Fault::new(path, message))
}

/// `None`, with a warning, if the file is missing.
fn read_map(
    context: &mut Context,
    shared: &mut Catalogs,
    file: &Path,
    world: &Path,
) -> Result<Option<Arc<Map>>, Fault> {
    let file = context.files.find(file)?;
    match context.files.bytes(&file) {
        Err(fault) if fault.is_missing => {
            context.files.warn(fault.through(world).so("it is left out of the world"));
            Ok(None)
        }
        bytes => Ok(Some(Arc::new(map::read(context, shared, &file, bytes?)?))),
    }
}

impl Pattern {
    /// The files beside the world whose names match, each at the place that its two numbers give.
    fn places(&self, files: &mut Files, world: &Path) -> Result<Vec<(PathBuf, DVec2)>, String> {
        let regex = RegexBuilder::new(&self.regexp).size_limit(1 << 16).build();
        let regex = regex.map_err(|error| format!("cannot be read: {error}"))?;
        if regex.captures_len() != 3 {
            return Err("needs two groups, for x and y".into());
        }
        let names = files.list(&world.with_file_name(""));
        let names = names.ok_or("matches nothing, because a reader cannot list a folder: name each map in `maps`")?;
        let steps = 4096 * (names.len() * (1 + self.regexp.len() / 32)) as u64;
        files.budget.work(steps).map_err(|cause| format!("is skipped: {cause}"))?;
        let [across, down] = [self.multiplier_x, self.multiplier_y].map(|it| it.map_or(1, |Whole(pixels)| pixels));
        let place = |name: &str| {
            let numbers = regex.captures(name)?;
            let number = |group| numbers.get(group)?.as_str().parse::<i32>().ok().map(f64::from);
            let position = dvec2(number(1)?, number(2)?) * dvec2(across.into(), down.into());
            Some((world.with_file_name(name), position + dvec2(self.offset_x.0.into(), self.offset_y.0.into())))
        };
        // A loose pattern also matches a map's backups and exported pictures.
        let is_map =
            |name: &&str| [".tmx", ".tmj", ".json", ".xml"].iter().any(|end| name.to_lowercase().ends_with(end));
        let places: Vec<_> = names.iter().filter_map(|name| name.to_str()).filter(is_map).filter_map(place).collect();
        if places.is_empty() { Err("matches no map beside the world".into()) } else { Ok(places) }
    }
}
