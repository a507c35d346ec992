//! Adding, copying and deleting in each way in which TOML can spell a list of tables.

use super::User;

/// Selects the item that holds `words`, presses keys, and checks the text, also with a BOM and CRLF.
#[track_caller]
fn check(before: &str, words: &str, keys: &str, after: &str) {
    for spell in [str::to_owned, |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let mut user = User::of(&spell(before));
        user.0.select_at(user.0.text().find(words).unwrap());
        assert_eq!(user.keys(keys).0.text(), spell(after));
    }
}

#[test]
fn sections_are_copied_with_their_comments_and_deleted_with_their_parts() {
    let (first, second) = ("[[light]]\n  radius = 1_0 # small\n", "[[light]]\nradius = 2\n");
    let text = format!("# Lamps\n{first}\n{second}\n[fog]\n");
    check(&text, "1_0", "Delete", &format!("# Lamps\n{second}\n[fog]\n"));
    check(&text, "= 2", "Delete", &format!("# Lamps\n{first}\n[fog]\n"));
    check(&text, "1_0", "c", &format!("# Lamps\n{first}\n{second}\n{first}  position = [8, 8]\n\n[fog]\n"));
    check(&text, "1_0", "c Delete", &text);
    check(&text, "1_0", "ctrl+a Delete", "# Lamps\n\n[fog]\n");

    let parted = "[[light]]\nradius = 3\n[fog]\nend = 99\n[light.path]\npoints = [[1, 2]]\n";
    check(parted, "radius", "Delete", "[fog]\nend = 99\n");
    check(parted, "radius", "c", &format!("{parted}\n[[light]]\nradius = 3\n[light.path]\npoints = [[9, 10]]\n"));
}

#[test]
fn inline_arrays_keep_their_layout() {
    let line = "light = [{ radius = 1 }, { radius = 2 }, { radius = 3 }] # three\n";
    check(line, "1", "Delete", "light = [{ radius = 2 }, { radius = 3 }] # three\n");
    check(line, "2", "Delete", "light = [{ radius = 1 }, { radius = 3 }] # three\n");
    check(line, "3", "Delete", "light = [{ radius = 1 }, { radius = 2 }] # three\n");
    check(line, "3", "ctrl+a Delete", "light = [] # three\n");
    check(line, "2", "c", &line.replace("}]", "}, { radius = 2, position = [8, 8] }]"));

    let lines = "light = [\n    { radius = 1 }, # one\n    { path.points = [[0, 0]] } # two\n]\n";
    check(lines, "radius", "Delete", "light = [\n    { path.points = [[0, 0]] } # two\n]\n");
    check(lines, "path", "Delete", "light = [\n    { radius = 1 }, # one\n]\n");
    check(lines, "path", "c", &lines.replace(" # two", ", # two\n    { path.points = [[8, 8]] }"));
    check(
        "light = [ { radius = 1 } # a, b\n, { radius = 2 }\n]",
        "1",
        "Delete",
        "light = [ # a, b\n { radius = 2 }\n]",
    );
}

#[test]
fn an_item_whose_name_is_a_number_is_not_taken_for_another() {
    let text = "[[light]]\nname = '1'\nposition = [0.50, 1e1]\n[[light]]\nname = '0'\nposition = [0.50, 1e1]\n";
    check(
        text,
        "'0'",
        "ArrowDown",
        "[[light]]\nname = '1'\nposition = [0.50, 1e1]\n[[light]]\nname = '0'\nposition = [0.50, 11]\n",
    );
}
