// Decides what becomes of new files: a new scene, or a part of one that exists.

import { type Files, folderOf, nameOf, stemOf } from "../common/files.ts";
import { type Action, ask, notify } from "./dialogs.ts";
import type { Drop } from "./incoming.ts";
import { inspectFile, type Kind, kindOf, refusalOf, WHAT_IT_TAKES } from "./kinds.ts";
import { byName, likeness, mostAlike, relative, resolve, unusedPath } from "./paths.ts";
import { filesOf, type Project } from "./project.ts";
import { type Settled, settle } from "./settle.ts";
import { canShow } from "./showing.ts";
import { sceneAround } from "./templates.ts";
import { bytesOf, isSame, listed, textOf } from "./text.ts";
import type { Workspace } from "./workspace.ts";

const HERO = "pixloom-hero.png";

/** Thrown when the user cancels a question, which ends the drop with nothing changed. */
class Cancelled extends Error {}

async function choose(title: string, text: string, ...answers: string[]): Promise<number> {
  const chosen = await ask(title, text, ...answers);
  if (chosen === undefined) throw new Cancelled();
  return chosen;
}

/** `settle`, with the user asked about each doubt. */
async function settleAsking(entry: string, present: Files, incoming: Files): Promise<Settled> {
  const decided = new Map<string, string>();
  for (;;) {
    const settled = settle(entry, present, incoming, decided);
    const [file, path] = [settled.doubt?.files[0], settled.doubt?.paths[0]];
    if (!settled.doubt || file === undefined || path === undefined) return settled;
    const { files, paths } = settled.doubt;
    if (paths.length > 1) {
      const written = paths.map((path) => relative(entry, path));
      const chosen = await choose(`Which is ${file}?`, "The scene misses two files of that name.", ...written);
      decided.set(file, paths[chosen] ?? path);
    } else {
      const chosen = await choose(`Which is ${relative(entry, path)}?`, "Several files have its name.", ...files);
      decided.set(files[chosen] ?? file, path);
    }
  }
}

/** The handling of one drop. */
export class Receiver {
  readonly #workspace: Workspace;
  readonly #drop: Drop;
  /** The sheet of the hero who walks about a map. */
  readonly #hero: Uint8Array;
  /** The files that Pixloom can use, and plain text, which is kept only if a scene asks for it. */
  readonly #files = new Map<string, Uint8Array>();
  /** Why each file is left out. */
  readonly #refused = new Map<string, string>();

  constructor(drop: Drop, workspace: Workspace, hero: Uint8Array) {
    [this.#drop, this.#workspace, this.#hero] = [drop, workspace, hero];
    for (const [path, bytes] of drop.files) {
      const refusal = refusalOf(path, bytes);
      if (refusal) this.#refused.set(path, refusal.reason);
      if (!refusal || refusal.isPlainText) this.#files.set(path, bytes);
    }
  }

  async receive(): Promise<void> {
    if (this.#drop.files.size === 0) throw new Error("There are no files in that.");
    const [scenes, maps] = [this.#ofKind("scene"), this.#ofKind("map")];
    try {
      if (scenes.length > 0) await this.#receiveScene(scenes);
      else if (maps.length > 0 && !this.#mendsOpenScene()) await this.#receiveMap(maps);
      else await this.#add();
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
    }
  }

  #ofKind(kind: Kind): string[] {
    return [...this.#files].flatMap(([path, bytes]) => (kindOf(path, bytes) === kind ? path : [])).sort();
  }

  #mendsOpenScene(): boolean {
    return this.#workspace.missing.some((path) => mostAlike(path, this.#files.keys()).length > 0);
  }

  /** Whether a file is kept. Plain text is, and stops counting as refused, if the scene reads it at `path`. */
  #keeps(file: string, path: string, asked: ReadonlySet<string>): boolean {
    if (asked.has(path)) this.#refused.delete(file);
    return !this.#refused.has(file);
  }

  /** The dropped files at their real paths, for a new project that opens `entry`. */
  async #settleAlone(entry: string): Promise<{ files: Files; moves: Settled["moves"] }> {
    const { moves, asked } = await settleAsking(entry, this.#files, this.#files);
    const kept = [...this.#files].filter(([file]) => this.#keeps(file, moves.get(file) ?? file, asked));
    return { files: new Map(kept.map(([file, bytes]) => [moves.get(file) ?? file, bytes])), moves };
  }

  async #receiveScene(scenes: readonly string[]): Promise<void> {
    const chosen = scenes.length > 1 ? await choose("Which scene?", `There are ${scenes.length}.`, ...scenes) : 0;
    const entry = scenes[chosen] ?? "";
    const origin = this.#originOf(entry);
    if (origin) {
      const text = `${nameOf(entry)} may be a new version of the text of ${origin.name}.`;
      const isUpdate = (await choose(`Update ${origin.name}?`, text, "Update it", "Start a new scene")) === 0;
      if (isUpdate || !settle(entry, this.#files, this.#files).loads) {
        await this.#update(origin, entry, isUpdate);
        return;
      }
    }
    const { files, moves } = await this.#settleAlone(entry);
    this.#workspace.open(this.#workspace.library.create(this.#nameFor(entry), entry, files));
    this.#report("", moves);
  }

  /** The dropped files, with the paths that they have if the dropped scene file takes the place of a project's. */
  #around(entry: string, project: Project): { file: string; near: string; bytes: Uint8Array }[] {
    return [...this.#files].map(([file, bytes]) => {
      const near = resolve(project.entry, relative(entry, file));
      return { file, bytes, near: file === entry ? project.entry : unusedPath(near, new Set([project.entry])) };
    });
  }

  /** The project that a dropped scene file came from: one with the art that it lacks, or the open one by its name. */
  #originOf(entry: string): Project | undefined {
    const { project: open, library } = this.#workspace;
    const isNamesake = (project: Project): boolean =>
      nameOf(project.entry) === nameOf(entry).replace(/ ?\(\d+\)(?=\.\w+$)/, "");
    const found = (entry: string, files: Files, { asked, moves }: Settled): number =>
      [...asked].filter((path) => path !== entry && files.has(path)).length + moves.size;
    const alone = settle(entry, this.#files, this.#files);
    if (alone.loads) return isNamesake(open) ? open : undefined;

    const supplies = (project: Project): boolean => {
      const files = new Map(filesOf(project));
      for (const { near, bytes } of this.#around(entry, project)) files.set(near, bytes);
      return found(project.entry, files, settle(project.entry, files, new Map())) > found(entry, this.#files, alone);
    };
    const namesakes = [open, ...library.projects.reverse()].filter(isNamesake);
    return [...namesakes, open].find(supplies) ?? (isNamesake(open) ? open : undefined);
  }

  /** Lays the drop over a project, or over a copy of what the dropped scene needs of it. */
  async #update(origin: Project, entry: string, isInPlace: boolean): Promise<void> {
    const [around, existing] = [this.#around(entry, origin), filesOf(origin)];
    const laid = around.map(({ near, bytes }) => [near, bytes] as const);
    const [merged, fresh] = [new Map([...existing, ...laid]), new Map(laid.filter(([path]) => !existing.has(path)))];
    const { moves, asked } = await settleAsking(origin.entry, merged, fresh);
    const changes = new Map<string, Uint8Array>();
    for (const { file, near, bytes } of around) {
      const path = moves.get(near) ?? near;
      if (this.#keeps(file, path, asked) && this.#mayReplace(file, path, existing)) changes.set(path, bytes);
    }
    const { library } = this.#workspace;
    if (isInPlace) {
      library.save(origin, changes);
      this.#workspace.open(origin);
    } else {
      const borrowed = [...existing].filter(([path]) => asked.has(path));
      this.#workspace.open(library.create(origin.name, origin.entry, new Map([...borrowed, ...changes])));
    }
    this.#report(isInPlace ? `Updated ${origin.name}.` : "", moves);
  }

  #nameFor(entry: string): string {
    const { names, archive } = this.#drop;
    const downloaded = /^(.+)-files$/.exec(archive ?? "")?.[1];
    // `pixloom new` calls every scene file scene.toml, so what holds it says more.
    const holders = [stemOf(entry), ...folderOf(entry).split("/").reverse(), archive];
    return [names.get(entry), downloaded, ...holders].find((name) => name && name !== "scene") ?? "my-scene";
  }

  async #receiveMap(maps: readonly string[]): Promise<void> {
    const answers = [...maps.map((map) => `Play ${nameOf(map)}`), "Add to this scene's files"];
    const text = "A map can have a scene of its own, with a hero to walk about it.";
    const map = maps[await choose("Start a new scene?", text, ...answers)];
    if (map === undefined) return this.#add();

    const { files, moves } = await this.#settleAlone(map);
    const [entry, hero] = [unusedPath("scene.toml", files), unusedPath(HERO, files)];
    const inspected = inspectFile(map, files);
    const scene = bytesOf(sceneAround(map, hero, inspected.fault === undefined ? inspected : undefined));
    const whole = new Map([...files, [hero, this.#hero], [entry, scene]]);
    this.#workspace.open(this.#workspace.library.create(stemOf(map), entry, whole));
    this.#report("", moves);
  }

  /** Refuses a file that would replace one of another kind, such as a font that is called `hero.png`. */
  #mayReplace(file: string, path: string, existing: Files): boolean {
    const [old, bytes] = [existing.get(path), this.#files.get(file)];
    if (!old || !bytes) return true;
    const [oldKind, kind] = [kindOf(path, old), kindOf(path, bytes)];
    if (oldKind === kind || oldKind === "other") return true;
    this.#refused.set(file, `is not the same kind of file as the ${oldKind} that it would replace`);
    return false;
  }

  /** Adds the files to the open scene: at the paths that it misses, in place of their namesakes, or beside it. */
  async #add(): Promise<void> {
    const workspace = this.#workspace;
    const { project, used } = workspace;
    const existing = filesOf(project);
    const { moves, asked } = await settleAsking(project.entry, existing, this.#files);

    const placed = new Map<string, { file: string; bytes: Uint8Array }>();
    const beside = (file: string): string => folderOf(project.entry) + file;
    const known = [...new Set([...used.keys(), ...project.own.keys()])];
    const [namesakes, rivals] = [byName(known), byName(this.#files.keys())];
    for (const [file, bytes] of this.#files) {
      // A file replaces the one that is most like it, unless another new file is as much like that one.
      const hasNoRival = (path: string): boolean =>
        rivals(file).every((other) => other === file || likeness(path, other) < likeness(path, file));
      const alike = moves.has(file) ? [] : mostAlike(file, namesakes(file)).filter(hasNoRival);
      const unchanged = alike.find((path) => isSame(existing.get(path), bytes));
      const isClear = alike.length < 2 || unchanged !== undefined || this.#refused.has(file);
      const text = "The scene has several files of that name.";
      const chosen = isClear ? 0 : await choose(`Which is ${file}?`, text, ...alike, "None of them");
      const other = alike.length > 0 ? unusedPath(beside(file), existing) : beside(file);
      const path = moves.get(file) ?? unchanged ?? alike[chosen] ?? other;
      if (!this.#keeps(file, path, asked) || !this.#mayReplace(file, path, existing)) continue;
      placed.set(unusedPath(path, placed), { file, bytes });
    }

    const replaced = [...placed].filter(
      ([path, { bytes }]) => existing.has(path) && !isSame(existing.get(path), bytes),
    );
    if (replaced.length > 0) {
      const title = replaced.length > 1 ? `Replace ${replaced.length} files?` : "Replace the file?";
      const text = `The scene already has ${listed(replaced.map(([path]) => path))}.`;
      const keepsBoth = (await choose(title, text, "Replace", "Keep both")) === 1;
      for (const [path, added] of keepsBoth ? replaced : []) {
        placed.delete(path);
        placed.set(unusedPath(beside(added.file), { has: (path) => existing.has(path) || placed.has(path) }), added);
      }
    }
    workspace.save(new Map([...placed].map(([path, { bytes }]) => [path, bytes])));
    this.#finishMapScene();

    const nowUsed = workspace.used;
    const [offer, another] = [...placed].filter(([path, { bytes }]) => !nowUsed.has(path) && canShow(path, bytes));
    const names = [...placed.values()].map(({ file }) => file);
    const show = offer && !another && { label: "Show in scene", run: () => workspace.addToScene(offer[0]) };
    this.#report(names.length > 0 ? `Added ${listed(names)}.` : "", moves, show || undefined);
    if (another) workspace.show(undefined);
  }

  /** The scene of a map that did not load lacks the map's size and colour. It gets them, unless it has been edited. */
  #finishMapScene(): void {
    const { project, used } = this.#workspace;
    const text = textOf(project.own.get(project.entry));
    const map = [...used.keys()].find((path) => text === sceneAround(path, HERO, undefined));
    const inspected = map === undefined ? undefined : inspectFile(map, filesOf(project));
    if (map === undefined || inspected?.fault !== undefined) return;
    this.#workspace.save(new Map([[project.entry, bytesOf(sceneAround(map, HERO, inspected))]]));
  }

  /** Says what was done, where files were put, and what was left out. */
  #report(done: string, moves: Settled["moves"], action?: Action): void {
    const { entry } = this.#workspace.project;
    const moved = [...moves].map(([file, path]) => [file, relative(entry, path)]).filter(([file, as]) => file !== as);
    const refused = [...this.#refused].map(([file, reason]) => `${file} ${reason}`);
    const lines = [
      done,
      moved.length > 0 ? `The scene uses ${listed(moved.map(([file, as]) => `${file} as ${as}`))}.` : "",
      refused.length > 0 ? `Not added: ${listed(refused, "; ")}.\n${WHAT_IT_TAKES}` : "",
    ].filter((line) => line !== "");
    if (lines.length > 0) notify(lines.join("\n"), { action, stays: refused.length > 0 });
  }
}
