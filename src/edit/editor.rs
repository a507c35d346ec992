//! The editor's state, and the calls with which a host reads and sets it.

use std::ops::Range;
use std::path::Path;

use glam::{DVec2, UVec2};

use super::draft::{Draft, Refusal};
use super::input::Response;
use super::text::{Document, History, Item, Kind, Target};
use super::tools::{Build, Changes, Move, Options, Pull, Stroke};
use super::ui::{Bars, Overlay, Question, State};
use super::view::{FreeCamera, Space, Stage, floor_under};
use crate::format::{LoadError, Loader};
use crate::frame::{Frame, Viewport};
use crate::scene::{Scene, Sprite};

/// A scene editor that draws its own buttons and handles. A host passes it input, draws its frames and keeps its text.
///
/// ```
/// use pixloom::edit::{Editor, Input, Response};
/// use pixloom::{Loader, glam::UVec2};
///
/// let mut editor = Editor::new("yard.toml", "[[sprite]]\nsize = [8, 8]\nposition = [40, 20] # crate\n", Loader::new());
/// editor.resize(UVec2::new(1280, 720), 2);
/// editor.select_at(0);
///
/// let response = editor.input(Input::Key { name: "ArrowRight", command: false, shift: false });
/// assert_eq!(response, Response::Edited);
/// assert!(editor.text().ends_with("position = [41, 20] # crate\n"));
/// let [picture, overlay] = editor.frames();
/// ```
pub struct Editor {
    pub(super) draft: Draft,
    /// Its text is behind the draft's only while a drag lasts.
    pub(super) history: History,
    /// The last of these has the handles.
    pub(super) selection: Vec<Target>,
    pub(super) options: Options,
    pub(super) camera: FreeCamera,
    pub(super) gesture: Option<Gesture>,
    pub(super) pointer: Option<DVec2>,
    /// Shown in place of the hint until the next press or key.
    pub(super) notice: Option<String>,
    pub(super) question: Option<Question>,
    pub(super) size: UVec2,
    pub(super) ui_scale: u32,
    /// Where the picture is, between the bars.
    viewport: Viewport,
}

/// All from a press to its release.
pub(super) struct Gesture {
    pub(super) drag: Drag,
    pub(super) from: DVec2,
    /// Whether the pointer has gone far enough that this is no click.
    pub(super) has_moved: bool,
    /// What is selected afterwards if it is a click.
    pub(super) clicked: Option<Vec<Target>>,
    pub(super) selected_before: Vec<Target>,
    /// What the scene shows, and the text does not say yet.
    pub(super) changes: Option<Changes>,
}

#[allow(clippy::large_enum_variant, reason = "there is one drag at a time")]
pub(super) enum Drag {
    /// With the camera and the world as they were at the press.
    Pan(FreeCamera, Space),
    /// Adds what is in a box to these.
    Select(Vec<Target>),
    Move(Move),
    Pull(Pull),
    /// From this point of the floor. The block is made once the pointer has moved.
    Build(Space, glam::DVec3, Option<Build>),
    Stroke(Box<Stroke>),
}

impl Editor {
    /// Edits the text of the scene file at `path`, which is never read or written. `loader` reads the files that it names.
    pub fn new(path: impl AsRef<Path>, text: &str, loader: Loader) -> Self {
        let mut editor = Self {
            draft: Draft::new(Document::new(path, text), loader),
            history: History::new(text.to_owned()),
            selection: Vec::new(),
            options: Options::default(),
            camera: FreeCamera::default(),
            gesture: None,
            pointer: None,
            notice: None,
            question: None,
            size: UVec2::ZERO,
            ui_scale: 1,
            viewport: Viewport::default(),
        };
        editor.resize(UVec2::new(1280, 720), 2);
        editor
    }

    /// Sets its size in physical pixels, and how many of those make one pixel of a button or a handle.
    pub fn resize(&mut self, size: UVec2, ui_scale: u32) {
        let ui_scale = Overlay::scale_for(size, ui_scale);
        if (size, ui_scale) != (self.size, self.ui_scale) {
            self.cancel();
            (self.size, self.ui_scale) = (size, ui_scale);
            let area = self.bars().picture.map(|corner| (corner * f64::from(ui_scale)).min(size.as_dvec2()));
            let size = area.size().as_uvec2();
            self.viewport = Viewport::new(size.x, size.y).at(area.min.as_ivec2());
        }
    }

    /// The text, with every edit that has ended.
    pub fn text(&self) -> &str {
        self.history.text()
    }

    /// Takes a text that was typed or read from disk, as one step of the history. It may have mistakes.
    pub fn set_text(&mut self, text: &str) {
        if text != self.text() {
            self.cancel();
            self.history.record(text, self.selection.clone());
            self.reload();
        }
    }

    /// Loads the text again, after a change to a file that it names.
    pub fn reload(&mut self) {
        self.draft.forget_files();
        self.restore();
    }

    /// Shows the history's text, without anything that a drag has changed since.
    fn restore(&mut self) {
        self.gesture = None;
        self.draft.set_text(self.history.text());
        self.drop_stale_targets();
    }

    /// Goes back one step. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.cancel();
        self.history.undo(&mut self.selection).then(|| self.restore()).is_some()
    }

    /// Makes the step that was last undone again. Returns whether there was one.
    pub fn redo(&mut self) -> bool {
        self.cancel();
        self.history.redo(&mut self.selection).then(|| self.restore()).is_some()
    }

    /// The scene that is shown: that of the last text with no mistake, at time zero, with any drag so far.
    ///
    /// Its items are `pickable` as the editor needs them, whatever the text says.
    pub fn scene(&self) -> &Scene {
        &self.draft.scene
    }

    /// Whether a drag is under way. A new text or a reload ends it, so a host may want to wait.
    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    /// What is wrong with the text. Until it is mended, the tools wait.
    pub fn mistakes(&self) -> Option<&LoadError> {
        self.draft.mistakes.as_ref()
    }

    /// The loader, which has the files that the text names. It has their warnings only after a new text or a reload.
    pub fn loader(&self) -> &Loader {
        self.draft.loader()
    }

    /// A new scene that starts in the middle of the view, unless the text has a mistake.
    ///
    /// Its players stand there together. If it has none and follows nobody, its camera does.
    pub fn play(&mut self) -> Option<Scene> {
        self.cancel();
        let (mut scene, picture) = (self.draft.playable()?, self.picture());
        let Some(middle) = self.camera.moved_to() else { return Some(scene) };
        let shown = Space::world(&picture.layout).show(middle);
        let floor = shown.and_then(|at| floor_under(&picture, &self.draft.scene, at)).map_or(middle, |it| it.point());
        let players = scene.iter::<Sprite>().filter(|(_, sprite)| sprite.control.is_some() && sprite.parent.is_none());
        let players = Vec::from_iter(players.map(|(id, _)| id));
        for (place, id) in (0..).zip(&players) {
            let origin = scene.layer_of(scene[*id].layer).map_or(glam::DVec3::ZERO, |layer| layer.origin());
            scene[*id].position = floor.round() - origin + glam::DVec3::X * f64::from(12 * place);
        }
        if scene.camera.follow.is_empty() {
            scene.camera.position = Some(middle.truncate());
        }
        Some(scene)
    }

    /// The bytes of the text that hold the last item that was selected.
    pub fn selected_span(&self) -> Option<Range<usize>> {
        Some(self.draft.entry(self.selection.last()?.item)?.span.clone())
    }

    /// That item as a setting names it, such as `sprite.3`.
    pub fn selected_key(&self) -> Option<String> {
        let item = self.selection.last()?.item;
        Some(format!("{}.{}", item.kind.key(), item.index))
    }

    /// Selects the item whose text holds a byte, or else nothing, and brings it into view.
    pub fn select_at(&mut self, offset: usize) {
        self.cancel();
        let text = self.text().as_bytes();
        let is_on_last_line = |end: usize| text.get(end..offset).is_some_and(|rest| !rest.contains(&b'\n'));
        let started = self.draft.outline.iter().filter(|(_, entry)| entry.span.start <= offset);
        let found = started.max_by_key(|(_, entry)| entry.span.start);
        let found = found.filter(|(_, entry)| offset <= entry.span.end || is_on_last_line(entry.span.end));
        self.selection = Vec::from_iter(found.map(|(item, _)| Target::from(item)));
        let Some(item) = self.selection.last().map(|target| target.item) else { return };
        if item.kind == Kind::Tilemap {
            self.options.tilemap = item.index;
        } else if let Some(point) = self.out_of_view(item) {
            self.camera.look_at(point);
        }
    }

    fn out_of_view(&self, item: Item) -> Option<glam::DVec3> {
        let picture = self.picture();
        let stage = self.stage(&picture);
        let is_seen = stage.pivot(item).is_some_and(|at| picture.picture().contains(at));
        let point = stage.world_point(item)?;
        (!is_seen && !stage.is_on(item, crate::scene::LayerKind::Screen)).then_some(point)
    }

    /// Shows a line of text until the next press or key.
    pub fn notify(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    /// Asks the user, who chooses one of the answers, each a lower-case key with its label, or cancels.
    pub fn ask(&mut self, question: impl Into<String>, answers: &[(char, &str)]) {
        self.cancel();
        let answers = answers.iter().map(|(key, label)| (*key, (*label).to_owned())).collect();
        self.question = Some(Question { words: question.into(), answers });
    }

    pub(super) fn picture(&self) -> Frame {
        self.planner()(&self.draft.scene)
    }

    /// Plans any scene through the free view.
    pub(super) fn planner(&self) -> impl Fn(&Scene) -> Frame + use<> {
        let (viewport, camera) = (self.viewport, self.camera);
        move |scene| scene.plan_with(viewport, &camera.options(scene))
    }

    /// The world through the free view, which costs far less than a picture.
    pub(super) fn world(&self) -> Space {
        let scene = &self.draft.scene;
        Space::world(&crate::frame::layout::Layout::new(scene, self.viewport, &self.camera.options(scene)))
    }

    pub(super) fn middle(&self) -> DVec2 {
        self.viewport.origin.as_dvec2() + self.viewport.size.as_dvec2() / 2.0
    }

    pub(super) fn stage<'a>(&'a self, frame: &'a Frame) -> Stage<'a> {
        Stage { draft: &self.draft, frame, ui_scale: self.ui_scale.into() }
    }

    pub(super) fn bars(&self) -> Bars<'_> {
        let Self { draft, options, selection, history, .. } = self;
        let (question, can_undo, can_redo) = (self.question.as_ref(), history.can_undo(), history.can_redo());
        let room = self.size.map(|side| side.div_ceil(self.ui_scale)).as_dvec2();
        Bars::new(State { draft, options, selection, question, can_undo, can_redo }, room)
    }

    /// Gives up a drag. Returns whether there was one.
    pub(super) fn cancel(&mut self) -> bool {
        let Some(gesture) = self.gesture.take() else { return false };
        if !matches!(gesture.drag, Drag::Pan(..)) {
            self.selection = gesture.selected_before;
            self.restore();
        }
        true
    }

    /// Ends an edit: it becomes one step of the history or, if any part was refused, is taken back whole.
    pub(super) fn finish(&mut self, outcome: Result<(), Refusal>, selected_before: Vec<Target>) -> Response {
        if let Err(refusal) = outcome {
            (self.selection, self.notice) = (selected_before, Some(refusal));
            self.restore();
            return Response::Redraw;
        }
        self.drop_stale_targets();
        if self.history.record(self.draft.text(), selected_before) { Response::Edited } else { Response::Redraw }
    }

    fn drop_stale_targets(&mut self) {
        let draft = &self.draft;
        let exists = |Target { item, point }: &Target| {
            draft
                .entry(*item)
                .is_some_and(|entry| point.is_none_or(|point| point < entry.written_points(item.kind).len()))
        };
        // Typing passes through mistakes, and the selection should outlast them.
        self.selection.retain(|target| draft.mistakes.is_some() || exists(target));
    }
}

impl std::fmt::Debug for Editor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Editor").field("selection", &self.selection).finish_non_exhaustive()
    }
}
