// The open project: its files, what loading them gave, and the file being edited.

import { type Files, openScene, type Problem } from "../common/files.ts";
import type { Stage } from "../common/stage.ts";
import { notify } from "./dialogs.ts";
import { Editor } from "./editor.ts";
import { inspectFile, isEditable } from "./kinds.ts";
import type { Library } from "./library.ts";
import { changesBetween } from "./merge.ts";
import { migrate } from "./migration.ts";
import { relative, resolve } from "./paths.ts";
import { type Changes, filesOf, type Project, withChanges } from "./project.ts";
import { quoted } from "./scene-file.ts";
import { textShowing } from "./showing.ts";
import { bytesOf, listed, textOf } from "./text.ts";
import { isSuspect, setSuspect, Watchdog } from "./watchdog.ts";

/** Milliseconds after the last key before the scene is loaded again. */
const TYPING_PAUSE = 200;

export class Workspace {
  /** Called when a project is about to be opened. */
  onOpen: (project: Project) => void = () => {};
  /** Called when anything here has changed. */
  onChange: () => void = () => {};
  /** Called when the user moves the cursor in the scene file, with its text up to the end of that line. */
  onCursor: (before: string) => void = () => {};

  readonly library: Library;
  readonly stage: Stage;
  readonly #editor: Editor;
  readonly #watchdog = new Watchdog();
  #project: Project;
  /** The file in the editor, or `undefined` while the list of files is shown. */
  #path: string | undefined;
  #problems: readonly Problem[] = [];
  /** The paths that the scene asks for, found or not. */
  #asked: ReadonlySet<string> = new Set();
  #loads = false;
  /** The files of the game that is playing, which are older than the project's while it has mistakes. */
  #playing: Files = new Map();
  #isStopped = false;
  #hadDevice = false;
  #timer: number | undefined;

  constructor(library: Library, stage: Stage, editorParent: HTMLElement, project: Project) {
    [this.library, this.stage, this.#project] = [library, stage, project];
    this.#editor = new Editor(editorParent, (text) => {
      if (this.#path !== undefined) library.save(this.#project, new Map([[this.#path, bytesOf(text)]]));
      this.#reloadSoon();
    });
    this.#editor.onCursor = (before) => {
      if (this.#path === this.#project.entry) this.onCursor(before);
    };
    // The mark may have been that of another tab, in which the scene has now survived.
    addEventListener("storage", () => {
      if (this.#isStopped && !isSuspect(this.#project)) this.run();
    });
  }

  get project(): Project {
    return this.#project;
  }

  get path(): string | undefined {
    return this.#path;
  }

  get problems(): readonly Problem[] {
    return this.#problems;
  }

  /** Whether the scene loaded when that was last tried. */
  get loads(): boolean {
    return this.#loads;
  }

  /** Whether the scene is left unloaded, because it did not survive its last run. */
  get isStopped(): boolean {
    return this.#isStopped;
  }

  /** The paths that the scene asks for and does not find. */
  get missing(): string[] {
    const files = filesOf(this.#project);
    return [...this.#asked].filter((path) => !files.has(path));
  }

  /** The files that the scene reads. */
  get used(): Files {
    return new Map([...filesOf(this.#project)].filter(([path]) => this.#asked.has(path)));
  }

  /** Those, and the rest of the user's own. */
  get files(): Files {
    return new Map([...this.used, ...this.#project.own]);
  }

  open(project: Project): void {
    this.onOpen(project);
    this.#watchdog.leave();
    this.#watchdog.start(undefined);
    [this.#project, this.#problems, this.#asked] = [project, [], new Set()];
    this.#isStopped = isSuspect(project);
    this.stage.play(undefined);
    this.stage.paused = false;
    // First, so that the text can be edited even if loading it runs out of memory.
    this.show(project.entry);
    this.reload();
  }

  /** Starts a scene that is stopped. */
  run(): void {
    this.#isStopped = false;
    this.reload();
  }

  /** Stops the scene now and on later visits, after it has crashed the module or cost the page its device. */
  stop(): void {
    this.#watchdog.start(undefined);
    setSuspect(this.#project, true);
    this.#isStopped = true;
    this.onChange();
  }

  /** Call it for each animation frame. */
  tick(): void {
    const hasDevice = this.stage.backend !== undefined;
    if (this.#hadDevice && !hasDevice && this.#watchdog.isOnTrial && this.#project.own.size > 0) {
      this.stage.play(undefined);
      this.stop();
    }
    this.#hadDevice = hasDevice;
    this.#watchdog.tick();
  }

  /** Loads the scene. If it has mistakes, the last good one goes on playing. */
  reload(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const { entry } = this.#project;
    if (this.#isStopped) {
      this.#loads = false;
      this.#asked = this.#withLikelyFiles(new Set([entry]));
    } else {
      this.#watchdog.start(this.#project);
      if (this.#project.hasStandIns) this.#migrate();
      const files = filesOf(this.#project);
      const { game, problems, asked } = openScene(entry, files);
      [this.#problems, this.#loads] = [problems, game !== undefined];
      this.#asked = game ? asked : this.#withLikelyFiles(asked);
      if (game) {
        if (this.stage.game) game.continueFrom(this.stage.game);
        this.stage.play(game);
        this.#playing = files;
      }
      if (document.hidden) this.#watchdog.leave();
    }
    this.show(this.#path);
  }

  /** Loads at once any edit that is waiting for a pause in the typing. */
  flush(): void {
    if (this.#timer !== undefined) this.reload();
  }

  /** Takes in what another tab has changed. The text changes at once, so that the next key cannot undo it. */
  catchUp(): void {
    this.#showText(this.#path, false);
    this.#reloadSoon();
  }

  /** Puts the players and the clock back to their start. */
  restart(): void {
    if (this.stage.game) this.stage.play(openScene(this.#project.entry, this.#playing).game);
  }

  show(path: string | undefined, line?: number): void {
    this.#showText(path, true);
    if (this.#path !== undefined) this.#editor.mark(this.problems.filter(({ file }) => file === this.#path));
    this.onChange();
    if (line !== undefined) this.#editor.goTo(line);
  }

  save(changes: Changes): void {
    this.library.save(this.#project, changes);
    this.reload();
  }

  /** Replaces the scene file's text, as one step of its undo history. */
  setSceneText(text: string): void {
    this.#showText(this.#project.entry, true);
    this.save(new Map([[this.#project.entry, bytesOf(text)]]));
  }

  /** Undoes or redoes a step of the scene file, whether it was typed or not. */
  travel(way: "undo" | "redo"): void {
    this.#showText(this.#project.entry, true);
    this.#editor.travel(way);
    this.reload();
  }

  /** Shows a part of the scene file. */
  reveal(from: number, to: number): void {
    this.show(this.#project.entry);
    this.#editor.reveal(from, to);
  }

  /** Moves one of the user's files. `written` counts from the scene file's folder. */
  rename(path: string, written: string): void {
    const [files, wasUsed] = [filesOf(this.#project), this.#asked.has(path)];
    const { entry } = this.#project;
    const moved = resolve(entry, written);
    if (moved === path) return;
    if (files.has(moved)) throw new Error(`The scene already has ${written}.`);
    const changes = new Map([
      [moved, files.get(path)],
      [path, undefined],
    ]);
    // The scene's own mentions follow. A map's or an atlas's are its editor's to change.
    const [old, text] = [relative(entry, path), textOf(files.get(entry))];
    const mentions = [quoted(old), `'${old}'`];
    const renamed = mentions.reduce((text, old) => text?.replaceAll(old, () => quoted(relative(entry, moved))), text);
    if (wasUsed && renamed !== undefined && renamed !== text) changes.set(entry, bytesOf(renamed));
    this.save(changes);
  }

  /** Loads the latest text, and fails unless the scene then plays. `purpose` ends the message, as in "export it". */
  requireLoaded(purpose: string): void {
    this.reload();
    if (this.#isStopped) throw new Error(`Run the scene to ${purpose}.`);
    if (!this.#loads) throw new Error(`Fix the scene's mistakes to ${purpose}.`);
  }

  /** Writes the tables that show one of the project's files. `params` is a shader's line of values. */
  addToScene(path: string, params?: string): void {
    this.requireLoaded(`show ${path} in it`);
    const [{ entry }, files, { game }] = [this.#project, filesOf(this.#project), this.stage];
    if (!game) return;
    const [before, after] = [textOf(files.get(entry)) ?? "", textShowing(path, { entry, files }, game, params)];
    const changes = new Map([[entry, bytesOf(after)]]);
    const trial = openScene(entry, withChanges(files, changes));
    trial.game?.free();
    // The file's own mistakes are for the user to see and mend, but the new tables must have none.
    if (!trial.asked.has(path))
      throw new Error(`The tables for ${path} do not fit this scene's text. Write them yourself.`);
    this.save(changes);

    let end = 0;
    changesBetween(before, after).iterChangedRanges((_from, _to, _newFrom, newTo) => {
      end = newTo;
    });
    this.show(entry, after.slice(0, end).split("\n").length);
  }

  #reloadSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.reload(), TYPING_PAUSE);
  }

  #showText(path: string | undefined, isUndoable: boolean): void {
    const [{ id, entry }, files] = [this.#project, filesOf(this.#project)];
    this.#path = path === undefined || files.has(path) ? path : entry;
    if (this.#path !== undefined) this.#editor.show(id, this.#path, files.get(this.#path), isUndoable);
  }

  #migrate(): void {
    const project = this.#project;
    const { changes, standIns, isComplete } = migrate(project);
    project.hasStandIns = !isComplete;
    if (changes.size > 0 || isComplete) this.library.save(project, changes);
    const moved = [...standIns].map(
      ([path, file]) => `${relative(project.entry, file)} as ${relative(project.entry, path)}`,
    );
    if (moved.length > 0) notify(`The scene uses ${listed(moved)}. The Files tab now has each at that path.`);
  }

  /**
   * A mistake can end a load early, and the files that it did not reach are still the scene's. This adds those of the
   * last load, and the shipped files that the user's texts name, with all that those need.
   */
  #withLikelyFiles(asked: ReadonlySet<string>): Set<string> {
    const [{ entry, own, shipped }, files] = [this.#project, filesOf(this.#project)];
    const likely = new Set([...this.#asked].filter((path) => files.has(path)));
    const texts = shipped.size > 0 ? [entry, ...own.keys()].filter(isEditable) : [];
    for (const referrer of texts) {
      for (const word of textOf(files.get(referrer))?.match(/[\w./-]+/g) ?? []) {
        const path = resolve(referrer, word);
        if (likely.has(path) || !shipped.has(path)) continue;
        for (const needed of [path, ...inspectFile(path, shipped).asked]) if (files.has(needed)) likely.add(needed);
      }
    }
    return new Set([...likely, ...asked]);
  }
}
