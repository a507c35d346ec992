// Every project, kept in IndexedDB and in step with the playground's other tabs.
//
// A tab remembers what storage held when it last looked. Each write first reads the files that it will replace, in the
// same transaction, and merges what another tab has put there since.

import type { Files } from "../common/files.ts";
import { type Database, keysOf, openDatabase, type ProjectRecord, STORES } from "./database.ts";
import { merge } from "./merge.ts";
import { unusedPath } from "./paths.ts";
import { type Changes, filesOf, isShipped, type Project } from "./project.ts";
import { bytesOf, isSame, textOf } from "./text.ts";

/** Milliseconds before a failed save is tried again. It doubles with each failure. */
const [FIRST_RETRY, LAST_RETRY] = [1000, 16_000];

/** What a tab tells the others that it has written. */
interface Written {
  readonly id: string;
  readonly paths: readonly string[];
}

/** A project, and what storage held of it when this tab last looked. */
interface Entry {
  readonly project: Project;
  readonly stored: Map<string, Uint8Array>;
  record: ProjectRecord | undefined;
  /** Why its last save failed, until all of it is saved. */
  failure?: unknown;
}

export class Library {
  /** Called when another tab has changed or deleted a project. */
  onChange: (project: Project) => void = () => {};
  /** Called when this tab's edits of `path` could not be merged with another's, and were moved to `copy`. */
  onConflict: (project: Project, path: string, copy: string) => void = () => {};
  /** Called when `unsaved` may have changed. */
  onSaving: () => void = () => {};

  readonly #entries = new Map<string, Entry>();
  readonly #tabs = new BroadcastChannel("pixloom-writes");
  #database: Database | undefined;
  /** The end of the queue of reads and writes, which run one at a time. */
  #queue: Promise<void> = Promise.resolve();
  #retry: { timer?: number; delay: number } = { delay: FIRST_RETRY };
  #hasAskedToPersist = false;

  constructor(shipped: readonly Project[]) {
    for (const project of shipped) this.#add(project);
    addEventListener("beforeunload", (event) => {
      if ([...this.#entries.values()].some(isUnsaved)) event.preventDefault();
    });
    this.#tabs.onmessage = ({ data: { id, paths } }: MessageEvent<Written>) => {
      this.#enqueue(async () => {
        const entry = this.#entries.get(id);
        await (entry ? this.#sync(entry, paths) : this.#readNew());
      });
    };
  }

  /** The shipped projects, and the user's own that have not been deleted. */
  get projects(): Project[] {
    const all = [...this.#entries.values()].map(({ project }) => project);
    return all.filter((project) => isShipped(project) || project.own.size > 0);
  }

  /** The projects with changes that storage has refused, and why. */
  get unsaved(): { project: Project; reason: unknown }[] {
    const failed = [...this.#entries.values()].filter(({ failure }) => failure !== undefined);
    return failed.map(({ project, failure }) => ({ project, reason: failure }));
  }

  find(id: string): Project | undefined {
    return this.projects.find((project) => project.id === id);
  }

  /** Reads what is stored. Without storage the playground still works, and the first edit says that it is not kept. */
  open(): Promise<void> {
    return this.#enqueue(() => this.#readNew());
  }

  /** Adds a project. Its name gets a number if another has it. */
  create(name: string, entry: string, files: Files): Project {
    const id = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
    const names = new Set(this.projects.map((project) => project.name));
    const project: Project = { id, name: unusedPath(name, names), entry, shipped: new Map(), own: new Map() };
    this.#add(project);
    this.save(project, files);
    return project;
  }

  /** Stores changes to a project's files, with its name. A file that is the same as the shipped one is removed. */
  save(project: Project, changes: Changes = new Map()): void {
    const entry = this.#entries.get(project.id);
    if (!entry) return;
    for (const [path, bytes] of changes) setFile(project, path, bytes);
    this.#askToPersist();
    // A failed write of large files is left to the retry, so that it does not hold back the text.
    this.#enqueue(() => this.#write(entry, [...changes.keys()]));
  }

  /** Deletes the user's own project, or takes a shipped one back to how it came. */
  discard(project: Project): void {
    project.hasStandIns = false;
    this.save(project, new Map([...project.own.keys()].map((path) => [path, undefined])));
  }

  /** Tries again to store what was refused: as many files as fit, from the smallest up, and then any removals. */
  retry(): void {
    clearTimeout(this.#retry.timer);
    this.#retry = { delay: Math.min(2 * this.#retry.delay, LAST_RETRY) };
    this.#enqueue(async () => {
      for (const entry of this.#entries.values()) {
        if (entry.failure === undefined) continue;
        const size = (path: string): number => entry.project.own.get(path)?.length ?? Infinity;
        const present = unsavedPaths(entry).filter((path) => entry.project.own.has(path));
        for (const path of present.sort((one, other) => size(one) - size(other))) {
          if (!(await this.#write(entry, [path]))) break;
        }
        // A file that has moved may fit only as its old copy goes.
        const left = unsavedPaths(entry);
        if (left.length === 0 || left.some((path) => !entry.project.own.has(path))) await this.#write(entry, left);
      }
    });
  }

  #add(project: Project): Entry {
    const entry: Entry = { project, stored: new Map(), record: undefined };
    this.#entries.set(project.id, entry);
    return entry;
  }

  #enqueue(step: () => Promise<unknown>): Promise<void> {
    // A failed read loses nothing, since the next write reads again. A failed write is noted by `#write`.
    this.#queue = this.#queue.then(step).then(this.onSaving, () => {});
    return this.#queue;
  }

  /** Asks the browser not to clear the storage when its disk fills. */
  #askToPersist(): void {
    if (this.#hasAskedToPersist) return;
    this.#hasAskedToPersist = true;
    // It is missing on a page that is not served securely.
    navigator.storage?.persist?.().catch(() => {});
  }

  async #connect(): Promise<Database> {
    this.#database ??= await openDatabase();
    this.#database.onclose = () => {
      this.#database = undefined;
    };
    return this.#database;
  }

  /** Reads the projects that this tab has not seen in storage. */
  async #readNew(): Promise<void> {
    const database = await this.#connect();
    for (const record of await database.getAll("projects")) {
      const { id, name, entry: path } = record;
      if (this.#entries.get(id)?.record) continue;
      const files = await database.getAll("files", keysOf(id));
      const entry = this.#entries.get(id) ?? this.#add({ id, name, entry: path, shipped: new Map(), own: new Map() });
      this.#takeIn(entry, record, new Map(files.map(({ path, bytes }) => [path, bytes])));
    }
  }

  /** Gives whether these paths were stored. */
  async #write(entry: Entry, paths: readonly string[]): Promise<boolean> {
    try {
      await this.#sync(entry, paths);
      if (!isUnsaved(entry)) entry.failure = undefined;
      if (this.unsaved.length === 0) this.#retry.delay = FIRST_RETRY;
      return true;
    } catch (error) {
      if (!isUnsaved(entry)) {
        entry.failure = undefined;
        return true;
      }
      entry.failure = error;
      return false;
    } finally {
      if (this.unsaved.length > 0) this.#retry.timer ??= window.setTimeout(() => this.retry(), this.#retry.delay);
    }
  }

  /** Takes in what storage holds at these paths, then stores what this tab has changed of them. */
  async #sync(entry: Entry, paths: readonly string[]): Promise<void> {
    const { project, stored } = entry;
    const transaction = (await this.#connect()).transaction(STORES, "readwrite");
    // An abort also rejects the request that is being awaited, which reports it.
    transaction.done.catch(() => {});
    const [projects, files] = [transaction.objectStore("projects"), transaction.objectStore("files")];
    const read = async (path: string) => [path, (await files.get([project.id, path]))?.bytes] as const;
    const [record, found] = await Promise.all([projects.get(project.id), Promise.all(paths.map(read))]);

    const touched = this.#takeIn(entry, record, new Map(found));
    const changed = touched.filter((path) => project.own.get(path) !== stored.get(path));
    const written = changed.map((path) => [path, project.own.get(path)] as const);
    if (written.length === 0 && !isRecordStale(entry)) return;
    let next: ProjectRecord | undefined;
    try {
      for (const [path, bytes] of written) {
        const request = bytes ? files.put({ project: project.id, path, bytes }) : files.delete([project.id, path]);
        // A failure aborts the transaction, and so fails the count below.
        request.catch(() => {});
      }
      next = (await files.count(keysOf(project.id))) > 0 ? recordOf(project) : undefined;
      await (next ? projects.put(next) : projects.delete(project.id));
    } catch (error) {
      // Half of a change must not be stored. A transaction that has an error has been aborted already.
      if (!transaction.error) transaction.abort();
      throw transaction.error ?? error;
    }
    await transaction.done;

    entry.record = next;
    for (const [path, bytes] of written) put(stored, path, bytes);
    this.#tabs.postMessage({ id: project.id, paths: changed } satisfies Written);
  }

  /** Merges what was read from storage into the project, and gives the paths that may now need writing. */
  #takeIn(entry: Entry, record: ProjectRecord | undefined, read: Changes): string[] {
    const { project, stored } = entry;
    const [before, wasDeleted] = [entry.record, record === undefined && stored.size > 0];
    const isEdited = unsavedPaths(entry).some((path) => project.own.has(path));
    entry.record = record;
    if (wasDeleted && isEdited && !isShipped(project)) {
      // Edits outlast a deletion in another tab, and need the rest of their scene.
      stored.clear();
      return [...project.own.keys()];
    }

    let hasChanged = false;
    if (record && record.name !== before?.name && !isShipped(project)) [project.name, hasChanged] = [record.name, true];
    if (record && (!before || record.version !== before.version)) project.hasStandIns = record.version === undefined;
    // A project's record goes with the last of its files.
    const found = new Map(read);
    for (const path of wasDeleted ? stored.keys() : []) found.set(path, undefined);
    const paths = [...found.keys()];
    for (const [path, theirs] of found) {
      const [base, mine] = [stored.get(path), project.own.get(path)];
      if (isSame(theirs, base)) continue;
      put(stored, path, theirs);
      hasChanged = true;
      const shipped = project.shipped.get(path);
      const merged = mine === base ? { bytes: theirs } : mergeFile(base ?? shipped, mine ?? shipped, theirs ?? shipped);
      if (merged && merged.bytes !== theirs) {
        setFile(project, path, merged.bytes);
        continue;
      }
      put(project.own, path, theirs);
      if (merged || !mine) continue;
      const copy = unusedPath(path.replace(/(\.\w+)?$/, "-conflict$1"), filesOf(project));
      project.own.set(copy, mine);
      paths.push(copy);
      this.onConflict(project, path, copy);
    }
    // The editor must hold the merged text before the next key is pressed.
    if (hasChanged) this.onChange(project);
    return paths;
  }
}

function put(files: Map<string, Uint8Array>, path: string, bytes: Uint8Array | undefined): void {
  if (bytes) files.set(path, bytes);
  else files.delete(path);
}

function setFile({ own, shipped }: Project, path: string, bytes: Uint8Array | undefined): void {
  put(own, path, isSame(bytes, shipped.get(path)) ? undefined : bytes);
}

/** A file with both tabs' changes, or `undefined` if they conflict. An edit wins over a removal. */
function mergeFile(...versions: (Uint8Array | undefined)[]): { bytes: Uint8Array | undefined } | undefined {
  const [, mine, theirs] = versions;
  if (!mine || isSame(mine, theirs)) return { bytes: theirs };
  if (!theirs) return { bytes: mine };
  const [baseText, myText, theirText] = versions.map(textOf);
  if (baseText === undefined || myText === undefined || theirText === undefined) return undefined;
  const merged = merge(baseText, myText, theirText);
  return merged === undefined ? undefined : { bytes: bytesOf(merged) };
}

function recordOf({ id, name, entry, hasStandIns }: Project): ProjectRecord {
  return hasStandIns ? { id, name, entry } : { id, name, entry, version: 2 };
}

function isRecordStale({ project, record }: Entry): boolean {
  return record !== undefined && (record.name !== project.name || record.version !== recordOf(project).version);
}

function unsavedPaths({ project: { own }, stored }: Entry): string[] {
  return [...new Set([...own.keys(), ...stored.keys()])].filter((path) => own.get(path) !== stored.get(path));
}

const isUnsaved = (entry: Entry): boolean => unsavedPaths(entry).length > 0 || isRecordStale(entry);
