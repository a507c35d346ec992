// Editing by pointing: passes the pointer and the keys to Pixloom's editor, and keeps it in step with the text.

import { Editor, type Reaction } from "#pixloom";
import { byId } from "../common/dom.ts";
import { type Files, readerOf, tiledProjectsIn } from "../common/files.ts";
import { filesOf, type Project } from "./project.ts";
import { textOf } from "./text.ts";
import type { Workspace } from "./workspace.ts";

/** The `deltaY` of one notch of a wheel, for each `deltaMode`. */
const NOTCH = [100, 3, 1] as const;

type Point = readonly [x: number, y: number];

export class Pointing {
  /** Called when the selection may have changed. */
  onSelect: () => void = () => {};
  /** Called for the editor's key or button that saves. */
  onSave: () => void = () => {};

  readonly #workspace: Workspace;
  /** Lies over the picture while it is edited, so that no input walks a player. */
  readonly #surface = byId("tools", HTMLElement);
  readonly #button = byId("edit", HTMLButtonElement);
  #session: { editor: Editor; project: Project; files: Files } | undefined;
  /** The pointers that are down. Two of them pan and pinch. */
  readonly #pointers = new Map<number, Point>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#button.onclick = () => (this.#session ? this.#stop() : this.#start());
    this.#listenToPointers();
    this.#surface.onblur = () => this.#send((editor) => editor.cancel());
    this.#surface.onkeydown = (event) => {
      if (event.altKey) return;
      const reaction = this.#send((editor) => editor.key(event.key, event.ctrlKey || event.metaKey, event.shiftKey));
      if (reaction === "ignored") return;
      event.preventDefault();
      event.stopPropagation();
    };
  }

  /** The selected item as a setting names it, such as `sprite.3`. */
  get selectedKey(): string | undefined {
    return this.#session?.editor.selectedKey;
  }

  /** Gives the editor what has changed in the project. */
  catchUp(): void {
    const [session, { project, stage, isStopped }] = [this.#session, this.#workspace];
    if (!session) return;
    if (project !== session.project || isStopped) {
      this.#stop();
      return;
    }
    const [before, files] = [session.files, filesOf(project)];
    const changed = [...new Set([...before.keys(), ...files.keys()])].filter(
      (path) => before.get(path) !== files.get(path),
    );
    if (changed.length === 0) return;
    session.files = files;
    session.editor.text = textOf(files.get(project.entry)) ?? "";
    if (changed.some((path) => path !== project.entry)) session.editor.reload();
    stage.redraw();
  }

  /** Selects the item in whose lines the text `before` the cursor ends. */
  selectAfter(before: string): void {
    this.catchUp();
    this.#session?.editor.selectAfter(before);
    this.#workspace.stage.redraw();
  }

  #start(): void {
    const { project, stage, isStopped } = this.#workspace;
    const files = filesOf(project);
    const text = textOf(files.get(project.entry));
    if (isStopped) throw new Error("Run the scene to edit it.");
    if (text === undefined) throw new Error("The scene file is not UTF-8, so it cannot be edited.");
    const read = readerOf({ get: (path) => (this.#session?.files ?? files).get(path) }, new Set());
    this.#session = { editor: new Editor(project.entry, text, read, tiledProjectsIn(files)[0]), project, files };
    stage.edit(this.#session.editor);
    this.#show();
  }

  #stop(): void {
    const editor = this.#session?.editor;
    this.#session = undefined;
    this.#workspace.stage.edit(undefined);
    editor?.free();
    this.#show();
    this.onSelect();
  }

  #show(): void {
    const isOn = this.#session !== undefined;
    this.#surface.hidden = !isOn;
    this.#button.ariaPressed = String(isOn);
    this.#pointers.clear();
    (isOn ? this.#surface : byId("picture", HTMLElement)).focus({ preventScroll: true });
  }

  /** Passes on an input that may end an edit, which must start from the latest text. */
  #send(input: (editor: Editor) => Reaction): Reaction {
    this.catchUp();
    const [editor, workspace] = [this.#session?.editor, this.#workspace];
    if (!editor) return "ignored";
    const selected = editor.selectedKey;
    const reaction = input(editor);
    if (reaction === "ignored") return reaction;
    workspace.stage.redraw();
    if (reaction === "edited") workspace.setSceneText(editor.text);
    if (reaction === "undo" || reaction === "redo") workspace.travel(reaction);
    if (reaction === "save") this.onSave();
    if (reaction === "play") {
      const game = editor.play();
      if (!game) return reaction;
      workspace.stage.play(game);
      workspace.stage.paused = false;
      this.#stop();
    } else if (reaction === "edited" || editor.selectedKey !== selected) {
      const [from, to] = editor.selectedSpan ?? [];
      if (from !== undefined && to !== undefined) workspace.reveal(from, to);
      this.onSelect();
    }
    return reaction;
  }

  #listenToPointers(): void {
    const [surface, pointers] = [this.#surface, this.#pointers];
    const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
      const { x, y } = surface.getBoundingClientRect();
      return [(clientX - x) * devicePixelRatio, (clientY - y) * devicePixelRatio];
    };
    const pinch = (): { middle: Point; spread: number } => {
      const [[x, y] = [0, 0], [otherX, otherY] = [0, 0]] = pointers.values();
      return { middle: [(x + otherX) / 2, (y + otherY) / 2], spread: Math.max(1, Math.hypot(x - otherX, y - otherY)) };
    };
    // A move changes no text, so it skips the checks of `#send`.
    const move = (input: (editor: Editor) => Reaction): void => {
      if (this.#session && input(this.#session.editor) !== "ignored") this.#workspace.stage.redraw();
    };

    surface.oncontextmenu = (event) => event.preventDefault();
    surface.onpointerdown = (event) => {
      surface.focus({ preventScroll: true });
      surface.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, pointOf(event));
      if (pointers.size > 1) this.#send((editor) => editor.cancel());
      const [at, pans] = pointers.size > 1 ? [pinch().middle, true] : [pointOf(event), event.button !== 0];
      this.#send((editor) => editor.press(...at, pans, event.shiftKey));
    };
    surface.onpointermove = (event) => {
      const before = pinch().spread;
      if (pointers.has(event.pointerId)) pointers.set(event.pointerId, pointOf(event));
      const { middle, spread } = pinch();
      move((editor) => editor.moveTo(...(pointers.size > 1 ? middle : pointOf(event))));
      if (pointers.size < 2) return;
      // A pan counts from its press, so it starts again after each step of zoom.
      move((editor) => editor.release());
      move((editor) => editor.zoom(...middle, 2 * Math.log2(spread / before)));
      move((editor) => editor.press(...middle, true, false));
    };
    surface.onpointerup = (event) => {
      if (pointers.delete(event.pointerId)) this.#send((editor) => editor.release());
    };
    surface.onpointercancel = (event) => {
      if (pointers.delete(event.pointerId)) this.#send((editor) => editor.cancel());
    };
    surface.onpointerleave = () => move((editor) => editor.leave());
    surface.onwheel = (event) => {
      event.preventDefault();
      move((editor) => editor.zoom(...pointOf(event), -event.deltaY / (NOTCH[event.deltaMode] ?? 1)));
    };
  }
}
