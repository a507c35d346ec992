//! How the files under `src/` depend on each other.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// A path such as `crate::scene::Sprite`.
type Segments = Vec<String>;

/// Each file's words and punctuation, with no comments, by its module's path on disk: `src/scene` for
/// `src/scene/mod.rs`, and `src` for `src/lib.rs`.
struct Modules(BTreeMap<PathBuf, Vec<String>>);

impl Modules {
    fn read(&mut self, folder: &Path) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                self.read(&path);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let text = std::fs::read_to_string(&path).unwrap();
                let code = text.lines().take_while(|line| *line != "mod tests {");
                let code = code.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join(" ");
                let mut spaced = code.replace("::", " § ");
                "{}()[]<>,;:*&!=|.".chars().for_each(|mark| spaced = spaced.replace(mark, &format!(" {mark} ")));
                let is_root = ["lib.rs", "main.rs", "mod.rs"].iter().any(|name| path.ends_with(name));
                let module = if is_root { folder.to_owned() } else { path.with_extension("") };
                self.0.insert(module, spaced.split_whitespace().map(String::from).collect());
            }
        }
    }

    /// Every path that a module names, with braces multiplied out.
    fn paths(&self, module: &Path) -> Vec<Segments> {
        let (mut paths, mut path, mut prefixes) = (Vec::new(), Segments::new(), Vec::<Segments>::new());
        for pair in self.0[module].windows(2) {
            match (pair[0].as_str(), pair[1].as_str()) {
                ("§", "{") => prefixes.push(path.clone()),
                (_, "}") if !prefixes.is_empty() => _ = prefixes.pop(),
                (_, "§") => continue,
                ("§", word) => path.push(word.into()),
                (_, word) => path = [prefixes.last().cloned().unwrap_or_default(), vec![word.into()]].concat(),
            }
            if path.len() > 1 && pair[1].starts_with(|first: char| first.is_alphabetic() || first == '*') {
                paths.push(path.clone());
            }
        }
        paths
    }

    /// The module that defines what `path` names in `module`, following re-exports.
    fn resolve(&self, module: &Path, path: &[String]) -> Option<PathBuf> {
        let (name, rest) = path.split_first()?;
        let next = match name.as_str() {
            "crate" => PathBuf::from(if module.starts_with("src/bin") { "src/bin/pixloom" } else { "src" }),
            "super" => module.parent()?.to_owned(),
            "self" => module.to_owned(),
            _ => module.join(name),
        };
        if !self.0.contains_key(&next) {
            return None;
        }
        if !next.is_dir() {
            return Some(next);
        }
        self.resolve(&next, rest).or_else(|| self.definer(&next, rest.first()?))
    }

    fn definer(&self, module: &Path, name: &str) -> Option<PathBuf> {
        let keywords = ["struct", "enum", "fn", "const", "static", "trait", "type"];
        if self.0.get(module)?.windows(2).any(|pair| pair[1] == name && keywords.contains(&pair[0].as_str())) {
            return Some(module.to_owned());
        }
        let mut children = self.paths(module).into_iter().filter(|path| self.0.contains_key(&module.join(&path[0])));
        children.find_map(|path| match path.split_last()? {
            (last, _) if last == name => self.resolve(module, &path),
            (last, from) if last == "*" => self.definer(&module.join(from.join("/")), name),
            _ => None,
        })
    }
}

fn modules() -> Modules {
    let mut modules = Modules(BTreeMap::new());
    modules.read(Path::new("src"));
    modules
}

#[test]
fn no_two_files_import_each_other() {
    let modules = modules();
    let mut imports = BTreeSet::new();
    for module in modules.0.keys() {
        imports.extend(modules.paths(module).iter().filter_map(|path| Some((module, modules.resolve(module, path)?))));
    }
    assert!(
        imports.contains(&(&"src/scene/items/sprite".into(), "src/scene/store/id".into())),
        "imports are not being found"
    );
    let cycles: Vec<_> = imports.iter().filter(|(a, b)| *a < b && imports.contains(&(b, a.to_path_buf()))).collect();
    assert!(cycles.is_empty(), "these import each other: {cycles:?}");
}

#[test]
fn nothing_imports_through_the_crate_root() {
    let modules = modules();
    let mut found = BTreeSet::new();
    for module in modules.0.keys() {
        let from_root = modules.paths(module).into_iter().filter(|path| path[0] == "crate");
        let root = Path::new(if module.starts_with("src/bin") { "src/bin/pixloom" } else { "src" });
        let through = from_root.filter(|path| !modules.0.contains_key(&root.join(&path[1])));
        found.extend(through.map(|path| format!("{}: crate::{}", module.display(), path[1])));
    }
    assert!(found.is_empty(), "name the module that defines each: {found:#?}");
}
