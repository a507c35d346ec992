// A scene with its files.

import type { Files } from "../common/files.ts";

export interface Project {
  /** A shipped scene's path, or a random id. It is the page's `#` part. */
  readonly id: string;
  name: string;
  /** The scene file's path. */
  readonly entry: string;
  /** The files that came with the playground. Empty for a scene of the user's own. */
  readonly shipped: Files;
  /** The files that the user added or edited. They hide shipped files. */
  readonly own: Map<string, Uint8Array>;
  /** Whether it was saved as version 1, and may still have files that are not at their real paths. */
  hasStandIns?: boolean;
}

/** New contents by path. `undefined` removes a file. */
export type Changes = ReadonlyMap<string, Uint8Array | undefined>;

export const isShipped = (project: Project): boolean => project.shipped.size > 0;
export const filesOf = (project: Project): Files => new Map([...project.shipped, ...project.own]);

export function withChanges(files: Files, changes: Changes): Files {
  const changed = new Map(files);
  for (const [path, bytes] of changes) {
    if (bytes) changed.set(path, bytes);
    else changed.delete(path);
  }
  return changed;
}
