// A scene with its files, and their storage in the browser.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Files } from "../common/files.ts";

export interface Project {
  /** A shipped scene's path, or a random id. It is the page's `#` part. */
  readonly id: string;
  readonly name: string;
  /** The scene file's path. */
  readonly entry: string;
  /** The files that came with the playground. Empty for a scene of the user's own. */
  readonly shipped: Files;
  /** The files that the user added or edited. They hide shipped files. */
  readonly own: Map<string, Uint8Array>;
}

export const isShipped = (project: Project): boolean => project.shipped.size > 0;
export const filesOf = (project: Project): Files => new Map([...project.shipped, ...project.own]);

interface Schema extends DBSchema {
  projects: { key: string; value: Pick<Project, "id" | "name" | "entry"> };
  files: { key: [project: string, path: string]; value: { project: string; path: string; bytes: Uint8Array } };
}

const STORES = ["projects", "files"] as const;
/** An array sorts after every string. */
const keysOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

/** Every project, kept in IndexedDB and in step with the playground's other tabs. */
export class Library {
  readonly projects = new Map<string, Project>();
  /** Called after another tab has changed or deleted a project. */
  onChange: (id: string) => void = () => {};
  onFailure: (error: unknown) => void = () => {};

  #database: IDBPDatabase<Schema> | undefined;
  readonly #tabs = new BroadcastChannel("pixloom");
  #writing = 0;
  #hasFailed = false;

  constructor(shipped: readonly Project[]) {
    for (const project of shipped) this.projects.set(project.id, project);
    addEventListener("beforeunload", (event) => {
      if (this.#writing > 0 || this.#hasFailed) event.preventDefault();
    });
    this.#tabs.onmessage = async ({ data: id }: MessageEvent<string>) => {
      await this.#read(id);
      this.onChange(id);
    };
  }

  async open(): Promise<void> {
    this.#database = await openDB<Schema>("pixloom", 1, {
      upgrade(database) {
        database.createObjectStore("projects", { keyPath: "id" });
        database.createObjectStore("files", { keyPath: ["project", "path"] });
      },
    });
    await Promise.all((await this.#database.getAllKeys("projects")).map((id) => this.#read(id)));
  }

  create(name: string, entry: string, files: Files): Project {
    const id = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
    const project: Project = { id, name, entry, shipped: new Map(), own: new Map() };
    this.projects.set(id, project);
    this.save(project, files);
    return project;
  }

  /** Writes files, and removes those that are `undefined` or the same as the shipped one. */
  save(project: Project, changes: ReadonlyMap<string, Uint8Array | undefined>): void {
    for (const [path, bytes] of changes) {
      const original = project.shipped.get(path);
      const isOriginal = original?.length === bytes?.length && original?.every((byte, at) => byte === bytes?.[at]);
      if (bytes && !isOriginal) project.own.set(path, bytes);
      else project.own.delete(path);
    }
    void this.#write(project, [...changes.keys()]);
  }

  /** Deletes the user's own project, or takes a shipped one back to how it came. */
  discard(project: Project): void {
    const paths = [...project.own.keys()];
    project.own.clear();
    if (!isShipped(project)) this.projects.delete(project.id);
    void this.#write(project, paths);
  }

  async #read(id: string): Promise<void> {
    if (!this.#database) return;
    const transaction = this.#database.transaction(STORES);
    const [record, files] = await Promise.all([
      transaction.objectStore("projects").get(id),
      transaction.objectStore("files").getAll(keysOf(id)),
    ]);
    const project = this.projects.get(id) ?? (record && { ...record, shipped: new Map(), own: new Map() });
    if (!project) return;
    project.own.clear();
    for (const { path, bytes } of files) project.own.set(path, bytes);
    if (record || isShipped(project)) this.projects.set(id, project);
    else this.projects.delete(id);
  }

  async #write({ id, name, entry, own }: Project, paths: readonly string[]): Promise<void> {
    this.#writing += 1;
    try {
      if (!this.#database) throw new Error("its storage is turned off");
      const transaction = this.#database.transaction(STORES, "readwrite");
      const [projects, files] = [transaction.objectStore("projects"), transaction.objectStore("files")];
      const requests: Promise<unknown>[] = paths.map((path) => {
        const bytes = own.get(path);
        return bytes ? files.put({ project: id, path, bytes }) : files.delete([id, path]);
      });
      requests.push(own.size > 0 ? projects.put({ id, name, entry }) : projects.delete(id));
      transaction.commit();
      await Promise.all([...requests, transaction.done]);
      this.#tabs.postMessage(id);
    } catch (error) {
      this.#hasFailed = true;
      this.onFailure(error);
    } finally {
      this.#writing -= 1;
    }
  }
}
