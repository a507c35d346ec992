//! The scenes, samples and schema in this repository.

use std::fs;
use std::path::{Path, PathBuf};

use pixloom::Loader;
use serde_json::Value;

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

/// Every mistake and warning in a scene.
fn complaints(mut loader: Loader, path: &Path) -> String {
    let errors = loader.scene(path).err().map(|error| format!("{error}\n"));
    errors.into_iter().chain(loader.warnings().iter().map(|warning| format!("{warning}\n"))).collect()
}

#[test]
fn every_scene_loads_without_a_warning() {
    let scenes = [files_in("scenes", "toml"), files_in("assets/starter", "toml")].concat();
    let complaints: String = scenes.iter().map(|path| complaints(Loader::new(), path)).collect();
    assert!(scenes.len() > 1 && complaints.is_empty(), "{complaints}");
}

#[test]
fn every_toml_block_of_the_manual_loads_without_a_warning() {
    let (mut blocks, mut all) = (0, String::new());
    for page in [files_in(".", "md"), files_in("docs", "md")].concat() {
        let text = fs::read_to_string(&page).unwrap().replace("\r\n", "\n");
        // It stands in scenes/ under its page's name, and blank lines give it the page's line numbers.
        let path = Path::new("scenes").join(page.file_name().unwrap());
        for (start, fence) in text.match_indices("```toml\n") {
            let block = text[start + fence.len()..].split("```").next().unwrap();
            let (sample, own) = ("\n".repeat(text[..start].matches('\n').count() + 1) + block, path.clone());
            let reader = move |path: &Path| if path == own { Ok(sample.clone().into()) } else { fs::read(path) };
            all += &complaints(Loader::new().reader(reader), &path);
            blocks += 1;
        }
    }
    assert!(blocks > 0 && all.is_empty(), "{all}");
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let prose = |page: &Path| fs::read_to_string(page).unwrap().split("```").step_by(2).collect::<String>();
    // GitHub and the site both make an anchor from a heading in this way.
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    let (mut links, mut broken) = (0, Vec::new());
    for page in [files_in(".", "md"), files_in("docs", "md")].concat() {
        let text = prose(&page);
        let targets = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, wanted) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || prose(&file).lines().any(|line| line.starts_with('#') && anchor(line) == wanted);
            if !(file.exists() && (wanted.is_empty() || has_heading())) {
                broken.push(format!("{}: {target}", page.display()));
            }
            links += 1;
        }
    }
    assert!(links > 0 && broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_schema_file_is_current() {
    const PATH: &str = "docs/scene.schema.json";
    if std::env::var_os("PIXLOOM_UPDATE_SCHEMA").is_some() {
        fs::write(PATH, pixloom::scene_schema()).unwrap();
    }
    let file = fs::read_to_string(PATH).unwrap();
    assert!(
        file.lines().eq(pixloom::scene_schema().lines()),
        "run the tests with PIXLOOM_UPDATE_SCHEMA=1 to update {PATH}"
    );
}

#[test]
fn the_schema_explains_every_key_and_the_manual_names_it() {
    fn check(schema: &Value, manual: &str) {
        for (key, schema) in schema["properties"].as_object().into_iter().flatten() {
            assert!(schema["description"].is_string(), "the schema does not explain `{key}`");
            let spellings =
                [format!("`{key}`"), format!("`{key}."), format!("[{key}]"), format!(".{key}`"), format!("{key}.NAME")];
            assert!(spellings.iter().any(|spelling| manual.contains(spelling)), "the manual lacks `{key}`");
            [schema, &schema["items"], &schema["additionalProperties"]].into_iter().for_each(|it| check(it, manual));
        }
    }
    let schema: Value = serde_json::from_str(&pixloom::scene_schema()).unwrap();
    assert_eq!(schema["$schema"], "http://json-schema.org/draft-07/schema#");
    let manual: String = files_in("docs", "md").iter().map(|page| fs::read_to_string(page).unwrap()).collect();
    check(&schema, &manual);
}
