//! A long list of sprites is parsed in batches, and means what it would mean in one piece.

use pixloom::{Scene, Sprite};

use super::{lines, load, loader, refuse};

const COUNT: usize = 1300;
/// A setting that names a sprite makes the loader parse the file in one piece.
const IN_ONE_PIECE: &str = "sprite.0.visible=true";

/// Every sprite's keys. Each tenth names a later one, and each seventh an earlier one.
fn keys(index: usize) -> Vec<String> {
    let mut keys = vec![format!("name = 'é{index}'"), format!("position = [{index}.5, 2]"), "size = [1, 1]".to_owned()];
    if index.is_multiple_of(10) {
        keys.push(format!("parent = 'é{}'", COUNT - 1));
    } else if index.is_multiple_of(7) {
        keys.push(format!("parent = 'é{}'", index - 1));
    }
    keys
}

fn tables(between: impl Fn(usize) -> &'static str) -> String {
    (0..COUNT).map(|index| format!("[[sprite]]\n{}\n{}", keys(index).join("\n"), between(index))).collect()
}

fn inline(separator: impl Fn(usize) -> &'static str) -> String {
    let items: String =
        (0..COUNT).map(|index| format!("{{ {} }}{}", keys(index).join(", "), separator(index))).collect();
    format!("sprite = [{items}]\n")
}

fn summary(scene: &Scene) -> Vec<String> {
    let describe = |(id, sprite): (_, &Sprite)| {
        let parent = sprite.parent.and_then(|parent| scene.name(parent));
        format!("{:?} {parent:?} {:?} {:?}", scene.name(id), scene.position(id), sprite.path)
    };
    scene.iter().map(describe).collect()
}

#[test]
fn every_spelling_gives_the_same_scene_either_way() {
    for text in [
        tables(|_| ""),
        tables(|_| "# [[sprite]] {\n").replace('\n', "\r\n"),
        tables(|_| "# [[sprite]] {\n").replace('\n', "\r\n").replace("[[sprite]]", " [[ 'sprite' ]] "),
        tables(|index| {
            ["[sprite.path]\npoints = [\n[1, 2],\n[3, 4]]\n", "[[text]]\ntext = '''\n[[sprite]]'''\n", ""][index % 3]
        }),
        tables(|index| if index == 700 { "[split]\n[sprite.path]\npoints = [[1, 2]]\n" } else { "" }),
        tables(|_| "").replacen("[[sprite]]\nname = 'é900'", "[[\"spr\\u0069te\"]]\nname = 'é900'", 1),
        inline(|_| ","),
        inline(|index| if index + 1 < COUNT { " # }]\n,\n" } else { "\n" }),
    ] {
        let text = text + "[camera]\nfollow = 'é1200'";
        let (cut, whole) = (load(&text), loader(&text).set(IN_ONE_PIECE).scene("scene.toml").unwrap());
        assert_eq!((summary(&cut).len(), cut.name(cut.camera.follow[0])), (COUNT, Some("é1200")));
        assert_eq!(summary(&cut), summary(&whole));
    }
}

#[test]
fn a_mistake_in_any_batch_has_the_same_message_either_way() {
    for list in [tables(|_| ""), inline(|_| ",\n")] {
        for index in [3, 700, COUNT - 1] {
            let right = format!("position = [{index}.5, 2]");
            for wrong in ["postion = [1, 2]", "position = [1, nan]", "layer = 'x'", "flip_x = yes", "position = [1, 2"]
            {
                let text = list.replace(&right, wrong) + "[camera]\nfollow = 'é1200'";
                let whole = loader(&text).set(IN_ONE_PIECE).scene("scene.toml").map(drop).unwrap_err();
                assert_eq!(refuse(&text), whole, "{wrong} in sprite {index}");
            }
        }
    }
}

#[test]
fn a_list_that_is_not_toml_as_a_whole_is_refused() {
    let (sections, items) = (tables(|_| ""), inline(|_| ",\n"));
    let unclosed = items.replace(",\n]", ",\n");
    for text in [format!("sprite = []\n{sections}"), format!("{items}{sections}"), items.repeat(2), unclosed] {
        assert_eq!(refuse(&text), loader(&text).set(IN_ONE_PIECE).scene("scene.toml").map(drop).unwrap_err());
    }
    assert_eq!(lines(&refuse(&inline(|index| if index == 600 { "\n" } else { ",\n" }))), [602]);
}
