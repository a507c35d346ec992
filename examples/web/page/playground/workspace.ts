// The open project: its files, what loading them gave, and the file being edited.

import { type Files, folderOf, type Opened, openScene, type Problem } from "../common/files.ts";
import type { Stage } from "../common/stage.ts";
import { Editor } from "./editor.ts";
import { bytesOf, kindOf } from "./kinds.ts";
import { filesOf, type Library, type Project } from "./project.ts";
import { tablesFor } from "./templates.ts";

/** Milliseconds after the last key before the scene is loaded again. */
const TYPING_PAUSE = 200;

export class Workspace {
  /** Called when anything here has changed. */
  onChange: () => void = () => {};

  readonly library: Library;
  readonly stage: Stage;
  readonly #editor: Editor;
  #project: Project;
  /** The file in the editor, or `undefined` while the list of files is shown. */
  #path: string | undefined;
  #opened: Omit<Opened, "game"> = { problems: [], reads: new Map() };
  #timer: number | undefined;

  constructor(library: Library, stage: Stage, editorParent: HTMLElement, project: Project) {
    [this.library, this.stage, this.#project] = [library, stage, project];
    this.#editor = new Editor(editorParent, (text) => {
      if (this.#path !== undefined) library.save(this.#project, new Map([[this.#path, bytesOf(text)]]));
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.reload(), TYPING_PAUSE);
    });
  }

  get project(): Project {
    return this.#project;
  }

  get path(): string | undefined {
    return this.#path;
  }

  get problems(): readonly Problem[] {
    return this.#opened.problems;
  }

  get reads(): Opened["reads"] {
    return this.#opened.reads;
  }

  /** The files that the scene reads. */
  get used(): Files {
    const sources = new Set(this.reads.values());
    return new Map([...filesOf(this.#project)].filter(([path]) => sources.has(path)));
  }

  /** Those, and the rest of the user's own. */
  get files(): Files {
    return new Map([...this.used, ...this.#project.own]);
  }

  open(project: Project): void {
    [this.#project, this.#path, this.#opened] = [project, project.entry, { problems: [], reads: new Map() }];
    this.stage.play(undefined);
    // First, so that the text can be edited even if loading it runs out of memory.
    this.show(project.entry);
    this.reload();
  }

  /** Loads the scene. If it has mistakes, the last good one goes on playing. */
  reload(): void {
    clearTimeout(this.#timer);
    const { game, problems, reads } = openScene(this.#project.entry, filesOf(this.#project));
    // A mistake can end a load early, and the files that it did not reach are still the scene's.
    const kept = game ? [] : [...this.reads].filter(([, source]) => source !== undefined);
    this.#opened = { problems, reads: new Map([...kept, ...reads]) };
    if (game) {
      if (this.stage.game) game.continueFrom(this.stage.game);
      this.stage.play(game);
    }
    this.show(this.#path);
  }

  /** Puts the players and the clock back to their start. */
  restart(): void {
    const { game } = openScene(this.#project.entry, filesOf(this.#project));
    if (game) this.stage.play(game);
    else this.stage.seek(0);
  }

  show(path: string | undefined, line?: number): void {
    const files = filesOf(this.#project);
    this.#path = path === undefined || files.has(path) ? path : this.#project.entry;
    if (this.#path !== undefined) {
      this.#editor.show(this.#project.id, this.#path, files.get(this.#path));
      this.#editor.mark(this.problems.filter(({ file }) => file === this.#path));
    }
    this.onChange();
    if (line !== undefined) this.#editor.goTo(line);
  }

  save(changes: ReadonlyMap<string, Uint8Array | undefined>): void {
    this.library.save(this.#project, changes);
    this.reload();
  }

  /** The tables that would show one of the project's files, if it is of a kind that they can. */
  tablesFor(path: string, params?: string): string | undefined {
    const folder = folderOf(this.#project.entry);
    const relative = path.startsWith(folder) ? path.slice(folder.length) : folder.replace(/[^/]+/g, "..") + path;
    return tablesFor(kindOf(path, this.#project.own.get(path)), relative, this.stage.game, params);
  }

  addToScene(path: string, params?: string): void {
    this.show(this.#project.entry);
    this.#editor.append(this.tablesFor(path, params) ?? "");
    this.reload();
  }
}
