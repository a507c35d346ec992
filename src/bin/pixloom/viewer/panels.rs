//! Text panels: errors, help, the overlay's readout and short notices.

use std::time::{Duration, Instant};

use pixloom::edit::Overlay;
use pixloom::glam::{DVec2, UVec2};
use pixloom::projection::Rect;
use pixloom::{Color, Diagnostic, Frame, LoadError, RenderError};

use super::keys::HELP;
use crate::console;

const PANEL: Color = Color::rgba(0x1a, 0x16, 0x26, 0xe8);
const BANNER: Color = Color::rgb(0x8c, 0x1c, 0x2c);
const LABEL: Color = Color::rgb(0xfc, 0xc8, 0x4b);
const PADDING: DVec2 = DVec2::new(5.0, 3.0);
const MARGIN: f64 = 4.0;
const GUTTER: f64 = 8.0;
const NOTICE_LASTS: Duration = Duration::from_secs(2);
/// The terminal has them all.
const MISTAKES_SHOWN: usize = 4;

/// Labels, each with its value.
pub type Table = Vec<(&'static str, String)>;

#[derive(Default)]
pub struct Panels {
    pub show_help: bool,
    mistakes: Option<String>,
    refusal: Option<String>,
    notice: Option<(String, Instant)>,
}

impl Panels {
    pub fn notify(&mut self, notice: impl Into<String>) {
        self.notice = Some((notice.into(), Instant::now() + NOTICE_LASTS));
    }

    /// When the panels next change by themselves.
    pub fn expiry(&self) -> Option<Instant> {
        self.notice.as_ref().map(|(_, until)| *until)
    }

    pub fn set_mistakes(&mut self, error: Option<&LoadError>) {
        self.mistakes = error.map(|error| {
            let mut lines: Vec<_> = error.diagnostics().iter().take(MISTAKES_SHOWN).map(summary).collect();
            if let more @ 1.. = error.diagnostics().len() - lines.len() {
                lines.push(format!("and {more} more, in the terminal"));
            }
            lines.join("\n")
        });
    }

    /// Notes why the last frame was not drawn in full. Returns whether the banner appeared or went.
    pub fn set_refusal(&mut self, refusal: Option<RenderError>) -> bool {
        let refusal = refusal.map(|error| format!("error: {error}"));
        let changed = refusal.is_some() != self.refusal.is_some();
        refusal.iter().filter(|_| changed).for_each(console::tell);
        self.refusal = refusal;
        changed
    }

    /// `None` if there is nothing to say.
    pub fn plan(&mut self, window: UVec2, scale: u32, readout: Option<Table>, now: Instant) -> Option<Frame> {
        self.notice.take_if(|(_, until)| *until <= now);
        let banner = self.mistakes.as_ref().or(self.refusal.as_ref());
        if banner.is_none() && readout.is_none() && self.notice.is_none() && !self.show_help {
            return None;
        }
        let mut ui = Overlay::new(window, scale);
        let room = ui.size();
        let mut top = 0.0;
        if let Some(banner) = banner {
            let (text, size) = ui.text(banner, Color::WHITE, Some(room.x - 2.0 * PADDING.x));
            top = size.y + 2.0 * PADDING.y;
            ui.fill(Rect::new(DVec2::ZERO, DVec2::new(room.x, top)), BANNER);
            ui.place(text, PADDING);
        }
        if self.show_help {
            let help = HELP.iter().map(|&(keys, effect)| (keys, effect.to_owned())).collect();
            table(&mut ui, help, |size| ((room - size) / 2.0).floor().max(DVec2::new(0.0, top)));
        } else if let Some(readout) = readout {
            table(&mut ui, readout, |_| DVec2::new(MARGIN, top + MARGIN));
        }
        if let Some((notice, _)) = &self.notice {
            let (text, size) = ui.text(notice, Color::WHITE, None);
            let corner = DVec2::new(MARGIN, room.y - MARGIN - size.y - 2.0 * PADDING.y);
            ui.fill(Rect::new(corner, corner + size + 2.0 * PADDING), PANEL);
            ui.place(text, corner + PADDING);
        }
        Some(ui.plan())
    }
}

fn summary(mistake: &Diagnostic) -> String {
    let file = mistake.file().file_name().unwrap_or_default().display();
    let line = mistake.line().map(|line| format!(":{line}")).unwrap_or_default();
    let help = mistake.help().map(|help| format!("\n    help: {help}")).unwrap_or_default();
    format!("{file}{line}: {}{help}", mistake.message())
}

/// A panel of two columns. `corner` places it, given its size.
fn table(ui: &mut Overlay, rows: Table, corner: impl FnOnce(DVec2) -> DVec2) {
    let (labels, values): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
    let (labels, left) = ui.text(&labels.join("\n"), LABEL, None);
    let (values, right) = ui.text(&values.join("\n"), Color::WHITE, None);
    let size = DVec2::new(left.x + GUTTER + right.x, left.y.max(right.y)) + 2.0 * PADDING;
    let corner = corner(size);
    ui.fill(Rect::new(corner, corner + size), PANEL);
    ui.place(labels, corner + PADDING);
    ui.place(values, corner + PADDING + DVec2::new(left.x + GUTTER, 0.0));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_banner_gives_each_mistake_with_its_help() {
        let mut loader = pixloom::Loader::new().reader(|_| Ok(b"[camera]\nzom = 2\nscroll = 'smoth'".to_vec()));
        let mut panels = Panels::default();
        panels.set_mistakes(loader.scene("levels/a.toml").err().as_ref());
        let want = [
            "a.toml:2: unknown key `zom` in `camera`",
            "    help: did you mean `zoom`?",
            "a.toml:3: unknown value `smoth` for `scroll`",
            "    help: did you mean `smooth`?",
        ];
        assert_eq!(panels.mistakes, Some(want.join("\n")));
    }
}
