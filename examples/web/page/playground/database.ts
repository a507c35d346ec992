// The layout of saved work in IndexedDB.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

export interface ProjectRecord {
  readonly id: string;
  readonly name: string;
  readonly entry: string;
  /** Absent in version 1, where a file beside the scene stood in for a missing path that ended in its name. */
  readonly version?: 2;
}

interface Schema extends DBSchema {
  projects: { key: string; value: ProjectRecord };
  files: { key: [project: string, path: string]; value: { project: string; path: string; bytes: Uint8Array } };
}

export type Database = IDBPDatabase<Schema>;

export const STORES = ["projects", "files"] as const;

/** The keys of a project's files. An array sorts after every string. */
export const keysOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

/** The stores are those of version 1. Raising the database's own version would wait for every older tab to close. */
export async function openDatabase(): Promise<Database> {
  return openDB<Schema>("pixloom", 1, {
    upgrade(database) {
      database.createObjectStore("projects", { keyPath: "id" });
      database.createObjectStore("files", { keyPath: ["project", "path"] });
    },
  });
}
