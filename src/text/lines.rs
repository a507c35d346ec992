//! Breaks clusters into lines, orders each line for display, and aligns it.

use glam::{I64Vec2, IVec2, i64vec2};
use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::cluster::{Cluster, ClusterKind, LineMetrics};

const SPACES_PER_TAB: i64 = 4;
/// No coordinate is larger, so that adding a few of them cannot overflow.
const FAR: i64 = 1 << 28;

/// Where a line stands within its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Flush left.
    #[default]
    Left,
    /// Centred, rounding down.
    Center,
    /// Flush right.
    Right,
}

/// A cluster in its place.
pub(super) struct Placed<'a> {
    pub(super) cluster: &'a Cluster,
    /// On the baseline, from the top left corner of the text's box.
    pub(super) pen: I64Vec2,
}

/// A text's clusters in their lines.
pub(super) struct Lines<'a> {
    /// Of the text's box.
    pub(super) size: IVec2,
    /// The clusters that are drawn.
    pub(super) placed: Vec<Placed<'a>>,
    /// For each line, the byte at which the next one starts.
    pub(super) breaks: Vec<usize>,
}

pub(super) fn place<'a>(
    text: &str,
    clusters: &'a [Cluster],
    metrics: LineMetrics,
    wrap: Option<u32>,
    align: Align,
) -> Lines<'a> {
    let room = wrap.map_or(i64::MAX, i64::from);
    let placed = Vec::with_capacity(clusters.len());
    let mut breaker = LineBreaker { metrics, room, pen: Pen::default(), hyphen: None, placed, lines: Vec::new() };
    let mut rest = clusters;
    for (end, opportunity) in linebreaks(text) {
        let (word, after) = rest.split_at(rest.partition_point(|cluster| cluster.bytes.start < end));
        if word.last().is_some_and(|last| last.bytes.end > end) {
            continue;
        }
        rest = after;
        breaker.write_word(word, end);
        if opportunity == BreakOpportunity::Mandatory {
            breaker.end_line(end);
        }
    }

    let LineBreaker { mut placed, lines, .. } = breaker;
    let width = wrap.map(i64::from).or(lines.iter().map(|line| line.width).max()).unwrap_or(0).min(FAR);
    let mut first = 0;
    for line in &lines {
        let indent = match align {
            Align::Left => 0,
            Align::Center => (width - line.width) >> 1,
            Align::Right => width - line.width,
        };
        placed[first..line.end].iter_mut().for_each(|placed| placed.pen.x += indent);
        first = line.end;
    }
    let size = clamped(i64vec2(width, lines.len().max(1) as i64 * i64::from(metrics.height)));
    Lines { size, placed, breaks: lines.iter().map(|line| line.next_byte).collect() }
}

/// The bytes at which a line could break, were they not inside a ligature.
pub(super) fn breaks_in_ligatures(text: &str, clusters: &[Cluster]) -> Vec<usize> {
    let is_inside = |end: &usize| {
        let before = &clusters[..clusters.partition_point(|cluster| cluster.bytes.start < *end)];
        before.last().is_some_and(|last| last.bytes.end > *end)
    };
    linebreaks(text).map(|(end, _)| end).filter(is_inside).collect()
}

pub(super) fn clamped(point: I64Vec2) -> IVec2 {
    point.clamp(I64Vec2::splat(-FAR), I64Vec2::splat(FAR)).as_ivec2()
}

/// The position reached on a line.
#[derive(Clone, Copy, Default)]
struct Pen {
    x: i64,
    /// Up to the end of the last cluster that is not a space.
    width: i64,
    has_moved: bool,
}

impl Pen {
    /// Moves past a cluster, and gives the x at which that starts.
    fn advance(&mut self, cluster: &Cluster, metrics: LineMetrics) -> i64 {
        let start = self.x + if std::mem::replace(&mut self.has_moved, true) { i64::from(cluster.kerning) } else { 0 };
        self.x = start + i64::from(cluster.advance);
        match cluster.kind {
            ClusterKind::Tab => {
                let stop = SPACES_PER_TAB * i64::from(metrics.space.max(1));
                self.x = (self.x.div_euclid(stop) + 1) * stop;
            }
            ClusterKind::Space => {}
            ClusterKind::Ink | ClusterKind::SoftHyphen => self.width = self.width.max(self.x - i64::from(cluster.gap)),
        }
        start
    }
}

struct Line {
    /// One past its last placed cluster.
    end: usize,
    width: i64,
    next_byte: usize,
}

/// Fills lines greedily, flush left.
struct LineBreaker<'a> {
    metrics: LineMetrics,
    room: i64,
    pen: Pen,
    /// The soft hyphen that ended the last word.
    hyphen: Option<&'a Cluster>,
    placed: Vec<Placed<'a>>,
    lines: Vec<Line>,
}

impl<'a> LineBreaker<'a> {
    /// Writes what lies between two places where a line may break, the second at byte `end`.
    /// A word wider than a line is split.
    fn write_word(&mut self, word: &'a [Cluster], end: usize) {
        let letters = word.iter().filter(|cluster| cluster.kind != ClusterKind::SoftHyphen);
        let hyphen = word.last().filter(|last| last.kind == ClusterKind::SoftHyphen && last.bytes.end == end);
        if self.overflows(letters.clone().chain(hyphen)) {
            if let Some(hyphen) = self.hyphen.filter(|&hyphen| !self.overflows([hyphen])) {
                self.write(hyphen);
            }
            self.end_line(word[0].bytes.start);
        }
        for cluster in letters {
            if self.overflows([cluster]) {
                self.end_line(cluster.bytes.start);
            }
            self.write(cluster);
        }
        self.hyphen = hyphen;
    }

    /// Whether these would make the line too wide. An empty line takes anything.
    fn overflows(&self, clusters: impl IntoIterator<Item = &'a Cluster>) -> bool {
        let mut pen = self.pen;
        let limit = self.room.max(pen.width);
        let too_wide = |cluster| {
            pen.advance(cluster, self.metrics);
            pen.width > limit
        };
        self.room < i64::MAX && self.pen.x > 0 && clusters.into_iter().any(too_wide)
    }

    fn write(&mut self, cluster: &'a Cluster) {
        let y = self.lines.len() as i64 * i64::from(self.metrics.height) + i64::from(self.metrics.baseline);
        self.placed.push(Placed { cluster, pen: i64vec2(self.pen.advance(cluster, self.metrics), y) });
    }

    fn end_line(&mut self, next_byte: usize) {
        let line = &mut self.placed[self.lines.last().map_or(0, |line| line.end)..];
        if line.iter().any(|placed| placed.cluster.level > 0) {
            reorder(line);
        }
        self.lines.push(Line { end: self.placed.len(), width: self.pen.width, next_byte });
        self.pen = Pen::default();
    }
}

/// Mirrors each run of one bidi level or higher within its own extent, from the highest level down.
/// This is rule L2 of the Unicode bidirectional algorithm. Trailing spaces stay at the right, past the line's width.
fn reorder(line: &mut [Placed]) {
    let is_ink = |placed: &Placed| !matches!(placed.cluster.kind, ClusterKind::Space | ClusterKind::Tab);
    let length = line.iter().rposition(is_ink).map_or(0, |last| last + 1);
    let line = &mut line[..length];
    let right = |placed: &Placed| placed.pen.x + i64::from(placed.cluster.advance);
    for level in (1..=line.iter().map(|placed| placed.cluster.level).max().unwrap_or(0)).rev() {
        let runs = line.chunk_by_mut(|a, b| (a.cluster.level >= level) == (b.cluster.level >= level));
        for run in runs.filter(|run| run[0].cluster.level >= level) {
            let ends =
                run.iter().map(|placed| placed.pen.x).min().unwrap_or(0) + run.iter().map(right).max().unwrap_or(0);
            run.iter_mut().for_each(|placed| placed.pen.x = ends - right(placed));
        }
    }
}
