//! Every mistake is found with no GPU, on the user's own line.

use pixloom::image::RgbaImage;
use pixloom::{Image, Shader};

/// `items` on line 1, and `body` on line 3.
fn shader(items: &str, body: &str) -> String {
    format!("{items}\nfn shade(pixel: Pixel) -> vec4f {{\n{body}\nreturn pixel.color;\n}}\n")
}

fn joined(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

/// Structs that are `levels` deep, with an array between each two.
fn nested_structs(levels: usize) -> String {
    "struct S0 { a: f32 }".to_owned() + &joined(levels - 1, |i| format!("struct S{} {{ a: array<S{i}, 1> }}", i + 1))
}

/// `g0` calls `g1`, and so on.
fn call_chain(length: usize) -> String {
    let callers = joined(length, |i| format!("fn g{i}() -> f32 {{ return g{}() + 1.0; }}", i + 1));
    format!("{callers} fn g{length}() -> f32 {{ return 1.0; }}")
}

/// The message and the line of each case that is not refused on `line` with `words`.
fn misses(cases: &[(&str, &str, Option<usize>, &str)]) -> Vec<String> {
    let missed = cases.iter().filter_map(|&(items, body, line, words)| {
        let error = Shader::new(&shader(items, body)).err();
        let is_right = error.as_ref().is_some_and(|error| error.line == line && error.message.contains(words));
        (!is_right).then(|| format!("{items:.60} {body:.60}: {error:.200?}"))
    });
    missed.collect()
}

#[test]
fn a_mistake_is_on_its_own_line() {
    let missed = misses(&[
        ("// héllo", "let a = pixel.colour;", Some(3), "colour"),
        ("", "let a = 1.0 +;", Some(3), "expected"),
        ("", "let a = shader_param(0u);", Some(3), "shader_param"),
        ("", "let a = params.reach;", Some(3), "params"),
        ("", "let a = source(1.0);", Some(3), "vec2<f32>"),
        ("", "let a = pixel.at * pixel.world;", Some(3), "with vec2<f32> and vec3<f32>"),
        ("", "if pixel.time { }", Some(3), "bool"),
        ("", "return pixel.at;", Some(3), "`shade` must return vec4<f32>, but returns vec2<f32>"),
        ("", "{", Some(5), "expected"),
        ("", "/* never closed", Some(3), "/*"),
        ("fn a() -> f32 { }", "", Some(1), "return"),
        ("fn a() { a(); }", "", Some(1), "recursive"),
        ("fn source(at: vec2f) -> f32 { return 1.0; }", "", Some(1), "supplied"),
        ("struct Pixel { a: f32 }", "", Some(1), "supplied"),
        ("struct Params { a: f32 } var<private> params: Params;", "", Some(1), "params"),
        ("struct Params { on: bool }", "", Some(1), "`on`"),
        ("struct Params { list: array<f32, 2> }", "", Some(1), "`list`"),
    ]);
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn a_type_mistake_is_where_the_value_is_misused_and_names_the_types() {
    let helper = "fn mixed(amount: f32, to: vec3f) -> vec3f { return to * amount; }";
    let cases = [
        ("return a;", "`shade` must return vec4<f32>, but returns vec2<f32>"),
        ("if a { }", "must be a bool, not vec2<f32>"),
        ("while a { break; }", "must be a bool, not vec2<f32>"),
        ("loop { continuing { break if a; } }", "must be a bool, not vec2<f32>"),
        ("let c = a && true;", "vec2<f32>"),
        ("b = vec2i(a);", "vec2<i32> cannot be assigned to i32"),
        ("b = a;", "vec2<f32>"),
        ("for (;;) { if b < 1 || a.x > 0.0 { break; } if a.x && true {\n b++; } }", "f32"),
        ("b += a;", "vec2<f32>"),
        ("var c: u32 = a;", "vec2<f32>"),
        ("let c = !a;", "`!` does not work with vec2<f32>"),
        ("let c = mixed(0.5, a);", "argument 2 of `mixed` must be vec3<f32>, not vec2<f32>"),
        ("let c = mixed(a.x);", "`mixed`"),
        ("let c = mixed(a.x, 1.0);", "`mixed`"),
        ("let c = source(b);", "argument 1 of `source` must be vec2<f32>, not i32"),
        ("let c = source((1.0));", "`source`"),
        ("let c = cross(a, a);", "argument #1 has type `vec2<f32>`"),
        ("let c = max(a, b);", "`max`; argument #2 has type i32"),
        ("let c = vec4f(a, 1.0);", "`vec4<f32>` takes 4 components, not 3"),
        ("let c = vec3f(a, b);", "argument 2 of `vec3<f32>` cannot be i32"),
        ("let c = select(1.0, 2.0, a);", "argument 3 of `select` must be a bool, not vec2<f32>"),
        ("let c = any(a);", "not vec2<f32>"),
        ("let c = pixel.color[a];", "an index must be an i32 or a u32, not vec2<f32>"),
        ("let c = a[2];", "2"),
        ("switch a { default { } }", "`switch`"),
    ];
    let bodies = cases.map(|(misuse, _)| format!("let a = pixel.at * 2.0;\nvar b = 1;\n{misuse}"));
    let cases: Vec<_> =
        bodies.iter().zip(cases).map(|(body, (_, words))| (helper, &body[..], Some(5), words)).collect();
    let missed = misses(&cases);
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn a_loop_is_refused_only_if_it_plainly_never_ends() {
    let missed = misses(&[
        ("", "var sum = 0.0; for (var i = 0; i < 9;) { sum += source(vec2f(f32(i))).r; }", Some(3), "never ends"),
        ("", "for (var y = 0; y < 3; y++) {\nfor (var x = 0; x < 3; y++) { } }", Some(4), "never ends"),
        ("", "while true { }", Some(3), "never ends"),
    ]);
    assert!(missed.is_empty(), "{missed:#?}");
    let items = "var<private> n = 0; fn count() { n++; } fn bump(i: ptr<function, vec2i>) { (*i).x++; }";
    for body in [
        "while n < 3 { count(); }",
        "var i = vec2i(); while i.x < 3 { bump(&i); }",
        "var i = 0; let p = &i; while i < 3 { if n == 0 { *p += 1; } }",
        "var i = 0; while true { i++; if i > 3 { break; } }",
        "for (var i = 0; n < 3 && i < 3; i++) { }",
    ] {
        Shader::new(&shader(items, body)).expect(body);
    }
}

#[test]
fn shade_must_be_there_with_its_signature() {
    let error =
        |text: &str| Shader::new(text).map(drop).map_err(|error| (error.line, error.message.contains("`shade`")));
    assert_eq!(error(""), Err((None, true)));
    assert_eq!(error("\nfn shade(pixel: Pixel) -> f32 { return 1.0; }"), Err((Some(2), true)));
    assert_eq!(error("fn shade(at: vec2f) -> vec4f { return vec4f(); }"), Err((Some(1), true)));
    assert_eq!(error("alias P = Pixel; alias C = vec4<f32>; fn shade(p: P) -> C { return p.color; }"), Ok(()));
}

#[test]
fn what_a_browser_would_refuse_is_refused() {
    let missed = misses(&[
        ("", "let a = fwidth(pixel.at);", Some(3), "derivatives"),
        ("", "discard;", Some(3), "vec4f(0.0)"),
        ("@group(0) @binding(0) var art: texture_2d<f32>;", "", Some(1), "textures"),
        ("@fragment fn main() {}", "", Some(1), "entry point"),
        ("override reach = 1.0;", "", Some(1), "override"),
        ("enable f16;", "", Some(1), "enable"),
        ("var<workgroup> total: u32;", "", Some(1), "private"),
        ("fn read(art: texture_2d<f32>) {}", "", Some(1), "only numbers"),
        ("", "workgroupBarrier();", Some(3), "compute"),
        ("", "let a = f64(pixel.time);", Some(3), "cast"),
        ("", "let a = subgroupAdd(pixel.time);", Some(3), "SUBGROUP"),
        ("", "var grid: array<array<f32, 2>, 2>;", Some(3), "arrays of arrays"),
        ("", "let a = countOneBits(u32(pixel.time));", Some(3), "WebGL2"),
        ("", "let a = pack4x8unorm(pixel.color);", Some(3), "WebGL2"),
        ("", "let a = select(vec2i(), vec2i(1), pixel.at > pixel.size);", Some(3), "WebGL2"),
        ("", "let a = clamp(pixel.time, 1.0, 0.0);", Some(3), "WebGPU"),
        ("", "let a = smoothstep(0.5, 0.5, pixel.time);", Some(3), "WebGPU"),
        ("", "let a = smoothstep(vec2f(0.0, 0.5), vec2f(1.0, 0.5), pixel.at);", Some(3), "WebGPU"),
        ("", "let a = smoothstep(vec2f(), vec2f(), pixel.at);", Some(3), "WebGPU"),
        ("const LOW = vec3f(vec2f(), 2.0);", "let a = clamp(pixel.world, LOW, vec3f(1.0));", Some(3), "WebGPU"),
        ("", "let a = clamp(vec2i(pixel.at), vec2(0, 1) * 3, vec2(2));", Some(3), "WebGPU"),
        ("", "let a = vec2i(pixel.at) / vec2(1, 0);", Some(3), "zero"),
        ("const BY = vec2u(2, 0);", "let a = vec2u(pixel.at) % BY;", Some(3), "zero"),
        ("", "let a = vec2u(pixel.at) << vec2(1, 32);", Some(3), "hift"),
        (&nested_structs(5), "", Some(1), "four levels"),
        (&call_chain(300), "let a = g0();", Some(2), "WebGL2"),
        ("", "loop { loop { break; } }", Some(3), "never ends"),
        ("", "var parts = modf(pixel.time);", Some(3), "`let`"),
    ]);
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn what_a_browser_takes_is_not_refused() {
    let body = "let edge = vec2f(0.5); let a = smoothstep(edge, edge, clamp(pixel.at, vec2f(0.0, 1.0), vec2f(1.0)));";
    Shader::new(&shader(&nested_structs(4), body)).unwrap();
}

#[test]
fn a_lookup_in_a_large_table_points_to_textures() {
    let text = |kind: &str, length, index: &str| {
        let table = format!("{kind} TABLE = array({});", joined(length, |i| format!("{i}.5, ")));
        shader(&table, &format!("let a = TABLE[{index}];"))
    };
    let warnings = |wgsl: String| super::load("[shader.s]\nfile = 's.wgsl'", &[("s.wgsl", wgsl.as_bytes())]).1;
    for kind in ["const", "var<private>"] {
        let warning = warnings(text(kind, 256, "i32(pixel.time)"));
        assert!(warning.contains("`textures`") && warning.contains("s.wgsl:3"), "{warning}");
        assert_eq!(warnings(text(kind, 16, "i32(pixel.time)")) + &warnings(text(kind, 256, "7")), "");
    }
}

#[test]
fn what_is_too_large_or_too_deep_is_refused() {
    let doubling_calls = joined(40, |i| format!("fn g{i}() -> f32 {{ return g{0}() + g{0}(); }}", i + 1));
    let doubling_constants = joined(40, |i| format!("const c{i} = array(c{0}, c{0});", i + 1));
    let doubling_structs = joined(24, |i| format!("struct S{i} {{ a: S{0}, b: S{0} }}", i + 1));
    let shadowing = "{ const a = array(b, b, b, b); const b = array(a, a, a, a);".repeat(20) + &"}".repeat(20);
    let missed = misses(&[
        (&"// comment ".repeat(30_000), "", None, "too long"),
        ("", &";".repeat(40_000), None, "too long"),
        ("", &format!("let a = {}1{};", "(".repeat(5000), ")".repeat(5000)), Some(3), "nested"),
        ("", &("{".repeat(5000) + &"}".repeat(5000)), Some(3), "nested"),
        ("", &format!("var a: {}f32{};", "ptr<function, ".repeat(3000), ">".repeat(3000)), Some(3), "nested"),
        ("", &format!("let a = pixel.time{};", " + 1".repeat(9000)), Some(3), "operators"),
        ("", &format!("let a = {}true;", "!".repeat(9000)), Some(3), "operators"),
        ("", &format!("let a = pixel.at{};", ".yx".repeat(9000)), Some(3), "operators"),
        ("", &format!("if true {{}}{}", " else if true {}".repeat(3000)), Some(3), "`else`"),
        (&joined(3000, |i| format!("alias T{i} = T{};", i + 1)), "", Some(1), "too many"),
        (&(doubling_calls + "fn g40() -> f32 { return 1.0; }"), "let a = g0();", Some(1), "inlined"),
        (&(doubling_constants + "const c40 = 1.0;"), "let a = c0;", Some(1), "constants"),
        (&(doubling_structs + "struct S24 { a: f32 }"), "let a = S0();", Some(3), "too large"),
        ("const b = 1.0;", &shadowing, Some(1), "constants"),
        ("", "var list: array<vec4f, 1000000>;", Some(3), "too large"),
        ("", "let a = array<f32, 1 << 27>()[i32(pixel.time)];", Some(3), "too large"),
        ("const list = array<f32, 200000000>(); const sum = list + list;", "", Some(1), "too large"),
        ("var<private> a: array<f32, 1000>; var<private> b: array<f32, 1000>;", "", Some(1), "too large"),
    ]);
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn a_large_shader_within_the_limits_compiles_on_a_small_stack() {
    let table = joined(256, |i| format!("vec2<f32>({i}.0, -{i}.5), "));
    let items = format!("const TABLE = array({table}); {}", call_chain(400));
    let sum = format!("let a = TABLE[i32(pixel.time)].x{};", " + pixel.time".repeat(120));
    let branches =
        format!("if a < 0.0 {{}}{}", joined(47, |i| format!(" else if a < {i}.0 {{ return vec4f(g390()); }}")));
    let text = shader(&items, &(sum + &branches));
    let compile = move || Shader::new(&text).map(drop);
    assert_eq!(std::thread::Builder::new().stack_size(128 << 10).spawn(compile).unwrap().join().unwrap(), Ok(()));
}

#[test]
fn arithmetic_on_a_let_may_overflow() {
    Shader::new(&shader("const ALL = 0xffffffffu;", "let a = ALL; let b = 3u; let c = (a << b) + (a << 3u);")).unwrap();
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_change_nothing() {
    let as_saved = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    Shader::new(&as_saved(shader("// discard /* @group", "/* a /* nested */ override */"))).unwrap();
    let mistaken = shader("// é", "let a = pixel.colour;");
    assert_eq!(Shader::new(&as_saved(mistaken.clone())).unwrap_err(), Shader::new(&mistaken).unwrap_err());
}

#[test]
fn a_texture_needs_a_free_name_and_some_pixels() {
    let (image, text) = (Image::new(RgbaImage::new(1, 1)), shader("", ""));
    Shader::with_textures(&text, &[("noise", &image), ("ruído_2", &image)]).unwrap();
    for name in ["", "my noise", "my-noise", "2d", "fn", "source", "mix", "vec4f", "a(){} fn b"] {
        let error = Shader::with_textures(&text, &[(name, &image)]).unwrap_err();
        assert!(error.message.contains("cannot name a texture"), "{name}: {error}");
    }
    assert!(Shader::with_textures(&text, &[("a", &image), ("a", &image)]).is_err());
    assert!(Shader::with_textures(&text, &["a", "b", "c", "d", "e"].map(|name| (name, &image))).is_err());
    assert!(Shader::with_textures(&text, &[("a", &Image::new(RgbaImage::new(0, 3)))]).is_err());
}
