//! Numbers, and the vectors that are written as short lists of them.

use std::ops::RangeInclusive;

use glam::{DVec2, DVec3, IVec2, UVec2, Vec2, dvec2, dvec3};
use serde_json::{Value as Json, json};
use toml::de::DeValue;

use super::node::{Mixer, Node, SetAxis, Value, number};
use super::rule::{Lone, Rule};
use crate::projection::{Rect, snap};
use crate::scene::Mix;

/// Any number up to this size is still finite as an `f32`, and when squared as an `f64`.
const LARGEST: f64 = 1e30;

/// The rule for a type that holds only whole numbers, from `least` to `most`.
fn whole(rule: Rule, least: impl Into<f64>, most: impl Into<f64>) -> Rule {
    Rule { least: rule.least.max(least.into()), most: rule.most.min(most.into()), is_whole: true, ..rule }
}

/// One number, which is not clamped yet.
fn read_number(node: Node<'_>, rule: &Rule) -> Option<f64> {
    let &Rule { least, most, .. } = rule;
    let is_allowed = |number: &f64| {
        let is_in_range = (least..=most).contains(number) && !(rule.excludes_least && *number == least);
        number.is_finite() && (is_in_range || rule.is_clamped) && !(rule.is_whole && number.fract() != 0.0)
    };
    match number(node.value.get_ref()).filter(is_allowed) {
        Some(number) if number.abs() <= LARGEST => Some(number),
        Some(number) => node.invalid(format_args!("{number:e} is too large: the limit is {LARGEST:e}")),
        None if rule.is_whole => node.expected(format_args!("a whole number from {least} to {most}")),
        None if rule.is_clamped || least.is_infinite() => node.expected("a finite number"),
        None if most.is_finite() => node.expected(format_args!("a number from {least} to {most}")),
        None if rule.excludes_least => node.expected(format_args!("a finite number above {least}")),
        None => node.expected(format_args!("a finite number, {least} or more")),
    }
}

/// A number if `lengths` is `1..=1`, or else a list that is written as `form`. Either is padded with zeros.
fn read_numbers(node: Node<'_>, rule: &Rule, lengths: RangeInclusive<usize>, form: &str) -> Option<[f64; 4]> {
    let mut numbers = [0.0; 4];
    let lone = number(node.value.get_ref());
    let count = match node.value.get_ref() {
        DeValue::Array(items) if items.len() > 1 && lengths.contains(&items.len()) => {
            for (number, value) in numbers.iter_mut().zip(items.iter()) {
                *number = read_number(Node { value, ..node }, rule)?;
            }
            items.len()
        }
        _ if *lengths.end() == 1
            || lone.is_some_and(|n| rule.lone == Lone::Any || rule.lone == Lone::Zero && n == 0.0) =>
        {
            numbers[..*lengths.start()].fill(read_number(node, rule)?);
            *lengths.start()
        }
        _ => {
            let form = if rule.form.is_empty() { form } else { rule.form };
            return node.expected(format_args!("{}{form}", if rule.lone == Lone::Any { "a number or " } else { "" }));
        }
    };
    let (written, given) = (numbers, &mut numbers[..count]);
    given.iter_mut().for_each(|number| *number = number.clamp(rule.least, rule.most));
    if *given != written[..count] {
        node.report.warning(node.span(), || {
            let shown = given.iter().map(f64::to_string).collect::<Vec<_>>().join(", ");
            let shown = if lone.is_some() { given[0].to_string() } else { format!("[{shown}]") };
            format!("`{}` is out of range, so it counts as {shown}", node.key)
        });
    }
    Some(numbers)
}

fn schema(rule: &Rule, lengths: RangeInclusive<usize>) -> Json {
    let mut number = json!({ "type": if rule.is_whole { "integer" } else { "number" } });
    let least = if rule.excludes_least { "exclusiveMinimum" } else { "minimum" };
    for (name, end) in [(least, rule.least), ("maximum", rule.most)].into_iter().filter(|(_, end)| end.is_finite()) {
        number[name] = if end.fract() == 0.0 { (end as i64).into() } else { end.into() };
    }
    let list = json!({ "type": "array", "items": number, "minItems": lengths.start(), "maxItems": lengths.end() });
    match rule.lone {
        _ if *lengths.end() == 1 => number,
        Lone::None => list,
        Lone::Zero => json!({ "anyOf": [{ "const": 0 }, list] }),
        Lone::Any => json!({ "anyOf": [number, list] }),
    }
}

/// Each line is a type, how many numbers it has, how it is written, the type of its numbers if they are whole,
/// its value from those numbers and, for a vector, one of its numbers from a float.
macro_rules! numbers {
    ($($data:ty: $lengths:expr, $form:literal $(as $whole:ty)?, $numbers:pat => $convert:expr $(, $n:ident => $axis:expr)?;)*) => {$(
        impl Value for $data {
            const MIX: Option<Mixer<Self>> = Some(Mix::mix);
            $(const AXES: Option<(usize, SetAxis<Self>)> =
                Some((*($lengths).end(), |vector, axis, $n| vector[axis] = $axis));)?

            fn read(node: Node<'_>, rule: &Rule) -> Option<Self> {
                $(let rule = &whole(*rule, <$whole>::MIN, <$whole>::MAX);)?
                read_numbers(node, rule, $lengths, $form).map(|$numbers| $convert)
            }

            fn schema(rule: &Rule) -> Json {
                $(let rule = &whole(*rule, <$whole>::MIN, <$whole>::MAX);)?
                schema(rule, $lengths)
            }
        }
    )*};
}

numbers! {
    f64: 1..=1, "", [n, ..] => n;
    f32: 1..=1, "", [n, ..] => n as f32;
    u32: 1..=1, "" as u32, [n, ..] => n as u32;
    i32: 1..=1, "" as i32, [n, ..] => n as i32;
    DVec2: 2..=2, "[x, y]", [x, y, ..] => dvec2(x, y), n => n;
    Vec2: 2..=2, "[x, y]", [x, y, ..] => dvec2(x, y).as_vec2(), n => n as f32;
    IVec2: 2..=2, "[x, y]" as i32, [x, y, ..] => dvec2(x, y).as_ivec2();
    UVec2: 2..=2, "[width, height]" as u32, [x, y, ..] => dvec2(x, y).as_uvec2(), n => snap(n) as u32;
    DVec3: 2..=3, "[x, y] or [x, y, z]", [x, y, z, _] => dvec3(x, y, z), n => n;
    [f64; 3]: 3..=3, "[width, depth, height]", [x, y, z, _] => [x, y, z], n => n;
    [u32; 4]: 4..=4, "[left, top, right, bottom]" as u32, edges => edges.map(|n| n as u32);
}

impl Value for RangeInclusive<f64> {
    const MIX: Option<Mixer<Self>> = Some(Mix::mix);

    fn read(node: Node<'_>, rule: &Rule) -> Option<Self> {
        let [least, most, ..] = read_numbers(node, &rule.or_one(), 2..=2, "[least, most]")?;
        if least > most {
            return node.invalid("expected [least, most], found the larger number first");
        }
        Some(least..=most)
    }

    fn schema(rule: &Rule) -> Json {
        schema(&rule.or_one(), 2..=2)
    }
}

impl Value for Rect {
    const MIX: Option<Mixer<Self>> = Some(Mix::mix);

    fn read(node: Node<'_>, rule: &Rule) -> Option<Self> {
        let [x, y, width, height] = read_numbers(node, rule, 4..=4, "[x, y, width, height]")?;
        if width < 0.0 || height < 0.0 {
            return node.invalid("expected [x, y, width, height], found a negative size");
        }
        Some(Rect::new(dvec2(x, y), dvec2(x + width, y + height)))
    }

    fn schema(rule: &Rule) -> Json {
        schema(rule, 4..=4)
    }
}
