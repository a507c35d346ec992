// Brings work that was saved as version 1 up to date.

import { folderOf, nameOf, openScene } from "../common/files.ts";
import { type Changes, filesOf, type Project } from "./project.ts";

export interface Migration {
  readonly changes: Changes;
  /** For each real path, the file that stood in for it. */
  readonly standIns: ReadonlyMap<string, string>;
  /** False if a mistake may have kept the load from reaching some paths. */
  readonly isComplete: boolean;
}

/**
 * Puts each file at the path that it stood in for.
 *
 * In version 1, a file beside the scene stood in for the first missing path that ended in its name.
 */
export function migrate(project: Project): Migration {
  const [files, standIns] = [filesOf(project), new Map<string, string>()];
  const get = (path: string): Uint8Array | undefined => {
    const beside = folderOf(project.entry) + nameOf(path);
    if (!files.has(path) && files.has(beside) && ![...standIns.values()].includes(beside)) standIns.set(path, beside);
    return files.get(standIns.get(path) ?? path);
  };
  const { game, asked } = openScene(project.entry, { get, keys: () => project.own.keys() });
  game?.free();

  const changes = new Map<string, Uint8Array | undefined>();
  for (const [path, beside] of standIns) {
    changes.set(path, files.get(beside));
    if (game && !asked.has(beside)) changes.set(beside, undefined);
  }
  return { changes, standIns, isComplete: game !== undefined };
}
