//! A `.tiled-project`, which holds the defaults of a map's classes. A map does not name its project.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::context::{Class, Context};
use super::document::{Document, Node};
use super::properties;
use crate::import::fault::{Fault, excerpt};
use crate::import::files::Files;
use crate::import::paths::extension;
use crate::limits::MAP_DEPTH;
use crate::scene::Properties;

/// A context with the classes of the project that a map or a world is in.
pub(super) fn context<'f, 'r>(files: &'f mut Files<'r>, map: &Path) -> Result<Context<'f, 'r>, Fault> {
    let project = match files.tiled_project.clone() {
        Some(path) => Some(open(files, &path)?),
        None => find(files, map),
    };
    let mut context = Context::new(files);
    project.map_or(Ok(()), |project| read_classes(&mut context, project.root()))?;
    Ok(context)
}

fn open(files: &mut Files, path: &Path) -> Result<Document, Fault> {
    let bytes = files.bytes(path)?;
    Document::parse(files, path, bytes, "project", None)
}

/// The nearest project that is beside the map, or is in a folder above it and lists a folder that holds it.
fn find(files: &mut Files, map: &Path) -> Option<Document> {
    files.list(&map.with_file_name(""))?;
    let map = Files::resolve(&std::path::absolute(map).ok()?, &map.file_name()?.to_string_lossy());
    for folder in map.ancestors().skip(1) {
        let paths = files.list(folder)?.into_iter().map(|name| folder.join(name));
        let mut projects = Vec::new();
        for path in paths.filter(|path| extension(path) == "tiled-project") {
            match open(files, &path) {
                Ok(project) => projects.push(project),
                Err(fault) => files.warn(fault.so("the defaults of its classes are missing")),
            }
        }
        let lists_map = |project: &Document| listed_folders(project).any(|listed| map.starts_with(listed));
        if Some(folder) != map.parent() || projects.iter().any(lists_map) {
            projects.retain(lists_map);
        }
        if let [first, second, ..] = &projects[..] {
            let message = format!("the map is also in {}, whose classes are not used", second.path.display());
            files.warn(Fault::new(&first.path, message));
        }
        if !projects.is_empty() {
            return projects.into_iter().next();
        }
    }
    None
}

fn listed_folders(project: &Document) -> impl Iterator<Item = PathBuf> {
    project.root().all("folders").map(|folder| Files::resolve(&project.path, &folder.element.text))
}

/// Reads each class after the classes that its members have.
fn read_classes(context: &mut Context, project: Node) -> Result<(), Fault> {
    let mut pending = Vec::from_iter(project.all("propertytype").filter(|node| node.string("type") == Some("class")));
    for _ in 0..MAP_DEPTH {
        let unread: HashSet<_> = pending.iter().filter_map(|class| class.string("name")).collect();
        for class in pending.extract_if(.., |class| !has_member_of(*class, &unread)) {
            let mut defaults = Properties::new();
            properties::apply(context, class, &mut defaults)?;
            let uses = Vec::from_iter(class.all("useAs").map(|usage| usage.element.text.clone()));
            let named = context.classes.entry(class.string("name").unwrap_or_default().to_owned()).or_default();
            named.push(Class { uses: Some(uses).filter(|uses| !uses.is_empty()), defaults: Rc::new(defaults) });
        }
    }
    for class in pending {
        let name = excerpt(class.string("name").unwrap_or_default());
        context
            .warn(class, format!("class `{name}` holds itself or nests over {MAP_DEPTH} deep, so it has no defaults"));
    }
    Ok(())
}

fn has_member_of(node: Node, classes: &HashSet<&str>) -> bool {
    node.string("propertytype").is_some_and(|class| classes.contains(class))
        || node.children().any(|child| has_member_of(child, classes))
}
