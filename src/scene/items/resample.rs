/// How art is read where it is turned, or scaled by a fraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Resample {
    /// Each pixel shows the texel under its centre, so a thin diagonal line may fall into dashes.
    #[default]
    Nearest,
    /// Stair-stepped lines and edges are drawn as if they were straight, so one-pixel outlines stay closed.
    /// Only the art's own colours are used.
    Clean,
}
