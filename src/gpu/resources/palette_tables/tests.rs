//! The tables and `palette.wgsl` together, on a device, against brute force.

use std::sync::{LazyLock, Mutex, PoisonError};

use glam::DVec3;
use wgpu::util::DeviceExt;
use wgpu::{TextureFormat, TextureUsages};

use super::{MIXING_FROM_LINEAR, PaletteTables, UNSEEN_ERROR, srgb_to_linear, to_oklab};
use crate::scene::{Color, Dither, Palette};

/// Thresholds for each colour, as in an 8 x 8 pattern.
const THRESHOLDS: usize = 64;
/// Draws a row for each of `colors`, with a rising threshold along it.
const PASS: &str = "
    override MIXES: bool;
    @group(0) @binding(0) var palette_tables: texture_2d<f32>;
    @group(0) @binding(1) var colors: texture_2d<f32>;
    fn srgb_to_linear(s: vec3f) -> vec3f {
        return select(pow((s + 0.055) / 1.055, vec3(2.4)), s / 12.92, s <= vec3(0.04045));
    }
    @vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
        return vec4(vec2f(vec2(i & 1u, i >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
    }
    @fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
        return vec4(quantize(textureLoad(colors, vec2(0, i32(at.y)), 0).rgb, at.x / 64.0), 1.0);
    }";

static DEVICE: LazyLock<Mutex<(wgpu::Device, wgpu::Queue)>> = LazyLock::new(|| {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let descriptor =
        wgpu::DeviceDescriptor { required_limits: wgpu::Limits::downlevel_webgl2_defaults(), ..Default::default() };
    Mutex::new(pollster::block_on(adapter.request_device(&descriptor)).unwrap())
});

/// What each of up to 2048 colours becomes at each threshold.
fn quantize(palette: &Palette, colors: &[Color]) -> Vec<[Color; THRESHOLDS]> {
    let tables = PaletteTables::new(palette);
    let (device, queue) = &*DEVICE.lock().unwrap_or_else(PoisonError::into_inner);
    let texture = |width: u32, texels: &[[u8; 4]]| {
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height: texels.len() as u32 / width, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: TextureFormat::Rgba8Unorm,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            view_formats: &[],
        };
        let texture = device.create_texture_with_data(queue, &descriptor, Default::default(), texels.as_flattened());
        texture.create_view(&Default::default())
    };
    let texels: Vec<_> = colors.iter().map(|color| super::texel(*color, 255)).collect();
    let views = [texture(tables.size.x, &tables.texels), texture(1, &texels)];
    let target = texture(THRESHOLDS as u32, &vec![[0; 4]; THRESHOLDS * colors.len()]);

    let source =
        wgpu::ShaderSource::Wgsl([include_str!("../../../../shaders/common/palette.wgsl"), PASS].concat().into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let constants = &[("MIXES", f64::from(palette.dither != Dither::Off))];
    let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
    let targets = &[Some(TextureFormat::Rgba8Unorm.into())];
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: options(), buffers: &[] },
        fragment: Some(wgpu::FragmentState { module, entry_point: None, compilation_options: options(), targets }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let entries = &[0, 1].map(|binding| wgpu::BindGroupEntry {
        binding,
        resource: wgpu::BindingResource::TextureView(&views[binding as usize]),
    });
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries,
    });

    let mut encoder = device.create_command_encoder(&Default::default());
    let attachment = wgpu::RenderPassColorAttachment {
        view: &target,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.draw(0..3, 0..1);
    drop(pass);
    let (size, usage) = (256 * colors.len() as u64, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
    let buffer = &device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(256), rows_per_image: None };
    let target = target.texture();
    encoder.copy_texture_to_buffer(target.as_image_copy(), wgpu::TexelCopyBufferInfo { buffer, layout }, target.size());
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    let bytes = buffer.get_mapped_range(..).unwrap();
    bytes
        .chunks(256)
        .map(|row| std::array::from_fn(|at| Color::rgb(row[4 * at], row[4 * at + 1], row[4 * at + 2])))
        .collect()
}

fn random(rng: &mut fastrand::Rng, count: usize, most: u8) -> Vec<Color> {
    (0..count).map(|_| Color::rgb(rng.u8(..=most), rng.u8(..=most), rng.u8(..=most))).collect()
}

fn greys() -> Vec<Color> {
    (0..=255).map(|level| Color::rgb(level, level, level)).collect()
}

fn corners() -> Vec<Color> {
    (0..8).map(|bits| Color::rgb(255 * (bits & 1), 255 * (bits >> 1 & 1), 255 * (bits >> 2))).collect()
}

/// Scattered, dark, on one line, and on a lattice, where many tetrahedra tie.
fn palettes(rng: &mut fastrand::Rng) -> Vec<Vec<Color>> {
    let lattice = (0..27).map(|at| Color::rgb(at % 3 * 127, at / 3 % 3 * 127, at / 9 * 127)).collect();
    let ramp = greys().into_iter().step_by(51).collect();
    vec![random(rng, 2, 255), random(rng, 16, 255), random(rng, 256, 255), random(rng, 12, 40), ramp, lattice]
}

fn with_dither(colors: &[Color], dither: Dither) -> Palette {
    let mut palette = Palette::new(colors.iter().copied()).unwrap();
    palette.dither = dither;
    palette
}

fn point(color: &Color) -> DVec3 {
    MIXING_FROM_LINEAR * color.to_unit().truncate().as_dvec3().map(srgb_to_linear)
}

fn mean(pattern: &[Color]) -> DVec3 {
    pattern.iter().map(point).sum::<DVec3>() / pattern.len() as f64
}

fn mean_color(colors: &[Color]) -> Color {
    let linear = MIXING_FROM_LINEAR.inverse() * mean(colors);
    let [r, g, b] = linear
        .to_array()
        .map(|linear| (0..255).find(|level| srgb_to_linear((f64::from(*level) + 0.5) / 255.0) > linear).unwrap_or(255));
    Color::rgb(r, g, b)
}

#[test]
fn without_dither_a_pixel_takes_the_nearest_colour() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for colors in palettes(rng) {
        let pixels = [random(rng, 1200, 255), random(rng, 400, 12), greys(), corners()].concat();
        let labs: Vec<_> = colors.iter().map(|color| to_oklab(*color)).collect();
        for (pixel, found) in pixels.iter().zip(quantize(&with_dither(&colors, Dither::Off), &pixels)) {
            let lab = to_oklab(*pixel);
            let nearest = labs.iter().map(|other| other.distance(lab)).fold(f32::MAX, f32::min);
            assert!(colors.contains(&found[0]) && found == [found[0]; THRESHOLDS]);
            assert!(to_oklab(found[0]).distance(lab) <= nearest + 0.0175, "{pixel:?} became {:?}", found[0]);
        }
    }
}

#[test]
fn a_palette_colour_is_kept_even_beside_its_twins() {
    let firsts = random(&mut fastrand::Rng::with_seed(2), 64, 255);
    let twins = |c: &Color| [*c, Color { r: c.r ^ 1, ..*c }, Color { g: c.g ^ 1, ..*c }, Color { b: c.b ^ 1, ..*c }];
    for (colors, dither) in [(firsts.iter().flat_map(twins).collect(), Dither::Bayer8), (greys(), Dither::Off)] {
        for (color, found) in colors.iter().zip(quantize(&with_dither(&colors, dither), &colors)) {
            assert_eq!(found, [*color; THRESHOLDS]);
        }
    }
}

#[test]
fn a_pattern_has_the_nearest_mean_that_the_palette_allows() {
    let rng = &mut fastrand::Rng::with_seed(3);
    for colors in palettes(rng) {
        // The mean of three of the palette's colours is inside its hull, where a pattern can be exact.
        let inside = (0..100).map(|_| mean_color(&[(); 3].map(|()| colors[rng.usize(..colors.len())]))).collect();
        let pixels = [inside, random(rng, 100, 255), random(rng, 100, 40), corners()].concat();
        let points: Vec<_> = colors.iter().map(point).collect();
        for (at, (pixel, pattern)) in
            pixels.iter().zip(quantize(&with_dither(&colors, Dither::Bayer8), &pixels)).enumerate()
        {
            // Frank-Wolfe steps reach a point of the hull, so the nearest is at least as near. Outside the hull,
            // a smoother pattern may be twice as far.
            let (target, mut best) = (point(pixel), points[0]);
            for _ in 0..60 {
                let towards =
                    points.iter().max_by(|a, b| (**a - **b).dot(target - best).total_cmp(&0.0)).unwrap() - best;
                best += towards * ((target - best).dot(towards) / (towards.length_squared() + 1e-30)).clamp(0.0, 1.0);
            }
            if at < 100 {
                best = target;
            }
            // Each boundary between two colours is rounded to half a threshold.
            let rounding: f64 = pattern.windows(2).map(|pair| point(&pair[0]).distance(point(&pair[1])) / 128.0).sum();
            let excess = mean(&pattern).distance(target) - 2.0 * best.distance(target) - rounding;
            assert!(excess < 0.01, "{pixel:?} is {excess} too far, with {} colours", colors.len());
            assert!(pattern.iter().all(|color| colors.contains(color)));
            assert!(pattern.is_sorted_by_key(|color| to_oklab(*color).x), "{pattern:?}");
        }
    }
}

#[test]
fn a_grey_gradient_is_even_and_uses_only_the_two_greys_around_it() {
    let ramp: Vec<Color> = greys().into_iter().step_by(85).collect();
    let colors = [ramp.clone(), corners()].concat();
    for (grey, pattern) in greys().iter().zip(quantize(&with_dither(&colors, Dither::Bayer8), &greys())) {
        let step = usize::from(grey.r / 85).min(2);
        let (dark, light) = (ramp[step], ramp[step + 1]);
        assert!(pattern.iter().all(|color| [dark, light].contains(color)), "{grey:?} became {pattern:?}");
        let rounding = (point(&light).x - point(&dark).x) / 128.0;
        let excess = (mean(&pattern).x - point(grey).x).abs() - rounding;
        // A cell has the greys around its centre, so just past one of them the pattern may be that grey alone.
        let is_flat = [dark, light].iter().any(|end| end.r.abs_diff(grey.r) <= 3 && pattern == [*end; THRESHOLDS]);
        assert!(is_flat || excess < UNSEEN_ERROR, "{grey:?} is {excess} off");
    }
}
#[test]
fn a_hue_that_the_palette_lacks_is_drawn_by_its_lightness_in_neighbouring_colours() {
    let greens = [Color::rgb(16, 56, 16), Color::rgb(48, 98, 48), Color::rgb(140, 172, 16), Color::rgb(202, 220, 160)];
    let oranges: Vec<Color> = (80..200).map(|level| Color::rgb(level, level / 3 * 2, level / 3)).collect();
    for (orange, pattern) in oranges.iter().zip(quantize(&with_dither(&greens, Dither::Bayer8), &oranges)) {
        assert!(!pattern.contains(&greens[3]), "{orange:?} has specks of the lightest green");
        assert!((mean(&pattern).x - point(orange).x).abs() < 0.03, "{orange:?} became {pattern:?}");
    }
}
