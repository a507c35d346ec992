//! Which buttons there are, and where. The top bar has the tools, and the strip below the picture has the choices of
//! the tool in hand. All sizes are in pixels of the overlay.

use glam::{DVec2, DVec3};

use super::command::Command;
use super::overlay::text_size;
use crate::edit::draft::{Draft, Live};
use crate::edit::text::{Kind, Target};
use crate::edit::tools::{Area, BlockForm, Brush, COLORS, Canvas, Options, Stamp, Tool, images};
use crate::projection::Rect;
use crate::scene::{Cel, Color};

pub(super) const GAP: f64 = 2.0;
pub(super) const PADDING: f64 = 4.0;
/// Every button has its label above its key, or a square picture.
const BUTTON: f64 = 26.0;
const QUESTION_WIDTH: f64 = 280.0;

/// What the host has asked the user.
pub(crate) struct Question {
    pub(crate) words: String,
    /// Each key with its label.
    pub(crate) answers: Vec<(char, String)>,
}

/// All that decides the buttons.
#[derive(Clone, Copy)]
pub(crate) struct State<'a> {
    pub(crate) draft: &'a Draft,
    pub(crate) options: &'a Options,
    pub(crate) selection: &'a [Target],
    pub(crate) question: Option<&'a Question>,
    pub(crate) can_undo: bool,
    pub(crate) can_redo: bool,
}

pub(super) enum Face<'a> {
    Words {
        label: String,
        key: String,
    },
    /// With a mark in its corner, such as a legend's character.
    Art(&'a Cel, Option<char>),
    Color(Color),
}

pub(crate) struct Button<'a> {
    pub(crate) command: Command,
    pub(super) face: Face<'a>,
    pub(super) area: Rect,
    pub(super) is_on: bool,
    pub(crate) is_enabled: bool,
}

pub(crate) struct Bars<'a> {
    pub(super) buttons: Vec<Button<'a>>,
    /// What the bars leave for the picture.
    pub(crate) picture: Rect,
    /// The panel of a question, which has the only buttons that work.
    pub(super) question: Option<(Rect, &'a str, Vec<Button<'a>>)>,
    pub(crate) pages: usize,
}

impl<'a> Button<'a> {
    fn new(command: Command, face: Face<'a>) -> Self {
        let width = match &face {
            Face::Words { label, key } => text_size(label, None).max(text_size(key, None)).x + 2.0 * PADDING,
            Face::Art(..) => BUTTON,
            Face::Color(_) => 18.0,
        };
        Self { command, face, area: Rect::from_size(DVec2::ZERO, [width, BUTTON]), is_on: false, is_enabled: true }
    }

    fn worded(command: Command) -> Self {
        let (label, key) = command.words();
        Self::new(command, Face::Words { label: label.into(), key: key.into() })
    }

    fn on(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    fn stride(&self) -> f64 {
        self.area.size().x + GAP
    }
}

/// Sets buttons side by side from a corner, and wraps them at `right`. Returns the y below the last row.
fn flow(buttons: &mut [Button<'_>], corner: DVec2, right: f64) -> f64 {
    let mut at = corner;
    for button in buttons {
        if at.x > corner.x && at.x + button.stride() > right {
            at = DVec2::new(corner.x, at.y + BUTTON + GAP);
        }
        button.area = Rect::from_size(at, button.area.size());
        at.x += button.stride();
    }
    at.y + BUTTON + GAP
}

impl<'a> Bars<'a> {
    pub(crate) fn new(state: State<'a>, room: DVec2) -> Self {
        let mut buttons = top_bar(state);
        let top = flow(&mut buttons, DVec2::splat(GAP), room.x);
        let bottom = (room.y - BUTTON - 2.0 * GAP).max(top);
        let (mut strip, pages) = page(strip(state), state.options.page, room.x - GAP);
        flow(&mut strip, DVec2::new(GAP, bottom + GAP), f64::INFINITY);
        buttons.extend(strip);
        let question = state.question.map(|question| panel(question, room));
        Self { buttons, picture: Rect::new(DVec2::new(0.0, top), DVec2::new(room.x, bottom)), question, pages }
    }

    pub(crate) fn button_at(&self, point: DVec2) -> Option<&Button<'a>> {
        let buttons = self.question.as_ref().map_or(&self.buttons, |(.., answers)| answers);
        buttons.iter().find(|button| button.area.grown(DVec2::splat(GAP / 2.0)).contains(point))
    }
}

fn top_bar(State { options, can_undo, can_redo, draft, .. }: State<'_>) -> Vec<Button<'_>> {
    let tools = [Tool::Select, Tool::Add, Tool::Block, Tool::Paint, Tool::Height, Tool::Look];
    let mut buttons = Vec::from(tools.map(|tool| Button::worded(Command::Tool(tool)).on(options.tool == tool)));
    // It is as wide as its longest label, so that the bar never wraps anew.
    let grid = |step: f64| Face::Words { label: format!("Grid {step}"), key: Command::NextGrid.words().1.into() };
    buttons.extend([
        Button { face: grid(options.grid.0), ..Button::new(Command::NextGrid, grid(16.0)) },
        Button::worded(Command::Undo).enabled(can_undo),
        Button::worded(Command::Redo).enabled(can_redo),
        Button::worded(Command::Save),
        Button::worded(Command::Play).enabled(draft.mistakes.is_none()),
    ]);
    buttons
}

fn strip(State { draft, options, selection, .. }: State<'_>) -> Vec<Button<'_>> {
    let forms = [BlockForm::Box, BlockForm::Ramp, BlockForm::Stairs];
    let areas = [Area::Brush, Area::Rectangle, Area::Fill];
    let areas = areas.map(|area| Button::worded(Command::Area(area)).on(options.area == area)).into_iter();
    let next_map = (draft.outline.list(Kind::Tilemap).len() > 1).then(|| Button::worded(Command::NextTilemap));
    let swatch = |color| Button::new(Command::Color(color), Face::Color(color));
    match options.tool {
        Tool::Look => {
            let turns =
                [Command::TurnView(-1.0), Command::TurnView(1.0), Command::TiltView(1.0), Command::TiltView(-1.0)];
            turns
                .into_iter()
                .chain([
                    Command::Zoom(1.0),
                    Command::Zoom(-1.0),
                    Command::Lighting,
                    Command::ResetView,
                    Command::KeepView,
                ])
                .map(Button::worded)
                .collect()
        }
        _ if draft.mistakes.is_some() => Vec::new(),
        Tool::Select => {
            let nudges = [DVec3::Z, DVec3::NEG_Z].map(Command::Nudge);
            let commands = [Command::Copy, Command::Delete, Command::Turn(45.0)].into_iter().chain(nudges);
            let mut buttons = vec![Button::worded(Command::SelectAll)];
            buttons.extend(commands.map(|command| Button::worded(command).enabled(!selection.is_empty())));
            if selection.iter().any(|target| target.item.kind == Kind::Block) {
                buttons.extend(
                    forms.map(|form| Button::worded(Command::Form(form))).into_iter().chain(COLORS.map(swatch)),
                );
            }
            buttons
        }
        Tool::Add => {
            let plain =
                [Stamp::Light, Stamp::Emitter, Stamp::Text, Stamp::Wall].map(|it| Button::worded(Command::Stamp(it)));
            let art = images(draft).into_iter().enumerate().filter_map(|(index, (_, image))| {
                Some(Button::new(Command::Stamp(Stamp::Image(index)), Face::Art(draft.scene[image].cel(0)?, None)))
            });
            let is_chosen = |button: &Button<'_>| button.command == Command::Stamp(options.stamp);
            plain.into_iter().chain(art).map(|button| Button { is_on: is_chosen(&button), ..button }).collect()
        }
        Tool::Block => {
            let forms = forms.map(|form| Button::worded(Command::Form(form)).on(options.form == form));
            forms.into_iter().chain(COLORS.map(|color| swatch(color).on(options.color == color))).collect()
        }
        Tool::Paint => {
            let erase = Button::worded(Command::Brush(Brush::Erase)).on(options.brush == Brush::Erase);
            areas.chain(next_map).chain([erase]).chain(tiles(draft, options).unwrap_or_default()).collect()
        }
        Tool::Height => {
            let ways = [1, -1].map(|rise| Button::worded(Command::Rise(rise)).on(options.rise == rise));
            areas.chain(next_map).chain(ways).collect()
        }
    }
}

fn tiles<'a>(draft: &'a Draft, options: &Options) -> Option<Vec<Button<'a>>> {
    let item = Canvas::item(draft, options)?;
    let Live::Tilemap(id) = draft.live(item)? else { return None };
    let button = |(brush, tile)| {
        let cel = draft.scene[id].grid.tileset().kind(tile)?.cel.as_ref()?;
        let mark = if let Brush::Legend(character) = brush { Some(character) } else { None };
        Some(Button::new(Command::Brush(brush), Face::Art(cel, mark)).on(options.brush == brush))
    };
    Some(Canvas::brushes(draft, item).into_iter().filter_map(button).collect())
}

/// The buttons on one page of a strip, and how many pages it has. Those with words stay on each, if there is room.
fn page(mut buttons: Vec<Button<'_>>, page: usize, room: f64) -> (Vec<Button<'_>>, usize) {
    let width = |buttons: &[Button<'_>]| buttons.iter().map(Button::stride).sum::<f64>();
    if width(&buttons) <= room {
        return (buttons, 1);
    }
    let worded = buttons.iter().take_while(|button| matches!(button.face, Face::Words { .. })).count();
    let paged = buttons.split_off(if width(&buttons[..worded]) < room / 2.0 { worded } else { 0 });
    buttons.extend([-1, 1].map(|way| Button::worded(Command::Page(way))));
    let (left, mut pages) = (room - width(&buttons), Vec::<Vec<_>>::new());
    for button in paged {
        match pages.last_mut().filter(|page| width(page) + button.stride() <= left) {
            Some(page) => page.push(button),
            None => pages.push(vec![button]),
        }
    }
    let count = pages.len().max(1);
    buttons.extend(pages.into_iter().nth(page % count).unwrap_or_default());
    (buttons, count)
}

fn panel(Question { words, answers }: &Question, room: DVec2) -> (Rect, &str, Vec<Button<'_>>) {
    let answer = |(key, label): &(char, String)| {
        Button::new(Command::Answer(*key), Face::Words { label: label.clone(), key: key.to_uppercase().collect() })
    };
    let mut buttons = Vec::from_iter(answers.iter().map(answer).chain([Button::worded(Command::Cancel)]));
    let width = QUESTION_WIDTH.min(room.x);
    let (corner, margin) = (DVec2::new((room.x - width) / 2.0, room.y / 3.0).floor(), 2.0 * PADDING);
    let below = corner + DVec2::new(margin, text_size(words, Some(width - 2.0 * margin)).y + 2.0 * margin);
    let bottom = flow(&mut buttons, below, corner.x + width - margin) + margin - GAP;
    (Rect::new(corner, DVec2::new(corner.x + width, bottom)), words, buttons)
}
