use crate::limits::FRAME_QUADS;

/// Pixels that any frame may shade, and how many times a large one may shade each of its own.
const OVERDRAW: f64 = (1 << 29) as f64;
const OVERDRAW_PER_PIXEL: f64 = 64.0;

/// Tests of one light or one caster at one pixel, for each pixel that a frame may shade.
const LIGHT_SAMPLES: f64 = 1.0;

/// Bounds the work of one frame, so that a small scene cannot ask for endless work.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    /// The most quads and the most shaded pixels that the frame may have.
    limits: [f64; 2],
    canvas: f64,
    quads: f64,
    /// Repeats are counted before they are visited, since most may turn out to be empty.
    repeats: f64,
    pixels: f64,
}

impl Budget {
    /// The budget of a frame whose canvas has `pixels`, with its limits multiplied by `times`.
    pub(crate) fn new(pixels: f64, times: u32) -> Self {
        let limits = [FRAME_QUADS as f64, OVERDRAW.max(OVERDRAW_PER_PIXEL * pixels)]
            .map(|limit| limit * f64::from(times.max(1)));
        Self { limits, canvas: pixels.max(1.0), quads: 0.0, repeats: 0.0, pixels: 0.0 }
    }

    /// Counts a quad that shades `pixels`, and returns whether it may be drawn.
    #[inline]
    pub(crate) fn spend_quad(&mut self, pixels: f64) -> bool {
        self.quads += 1.0;
        self.pixels += pixels;
        !self.is_spent()
    }

    /// Counts copies of a repeating layer, and returns whether they may be visited.
    pub(crate) fn spend_repeats(&mut self, count: f64) -> bool {
        self.repeats += count;
        if self.repeats > self.limits[0] {
            self.quads = f64::INFINITY;
        }
        !self.is_spent()
    }

    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        (self.quads > self.limits[0]) | (self.pixels > self.limits[1])
    }

    /// How many tests of a light or a caster the frame may make.
    pub(crate) fn light_samples(&self) -> f64 {
        LIGHT_SAMPLES * self.limits[1]
    }

    /// How many of the pixels shaded so far fall in an area of this size, were they spread evenly.
    pub(crate) fn share_of_canvas(&self, area: f64) -> f64 {
        (self.canvas + self.pixels) * (area / self.canvas).min(1.0)
    }

    /// Why the frame is refused, if it is.
    pub(crate) fn refusal(&self) -> Option<String> {
        let [quads, pixels] = self.limits;
        let excess = if self.quads > quads {
            format!("has more than {quads} quads")
        } else {
            format!("shades more than {pixels} pixels")
        };
        self.is_spent().then(|| format!("it {excess}; `--frame-budget` or `PlanOptions::budget` multiplies that limit"))
    }
}
