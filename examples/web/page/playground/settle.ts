// Finds the real paths of new files. A browser tells only the part of a path from the dropped folder down.

import { type Files, openScene } from "../common/files.ts";
import { byName, mostAlike } from "./paths.ts";

/** A choice that the paths leave open: several files may be one missing path, or one file may be several. */
export interface Doubt {
  readonly files: readonly string[];
  readonly paths: readonly string[];
}

export interface Settled {
  /** For each new file that belongs at a path which the scene would otherwise miss, that path. */
  readonly moves: ReadonlyMap<string, string>;
  readonly doubt: Doubt | undefined;
  /** Every path that the scene then asks for, found or not. */
  readonly asked: ReadonlySet<string>;
  readonly loads: boolean;
}

/**
 * Loads a scene, giving it the new file that is most like each path that it misses.
 *
 * `present` holds the files that have their paths. A new file may be among them under the path that it came with, and
 * then it never moves if the scene reads it there. `decided` holds moves that the user has chosen.
 */
export function settle(
  entry: string,
  present: Files,
  incoming: Files,
  decided: ReadonlyMap<string, string> = new Map(),
): Settled {
  const namesakes = byName(incoming.keys());
  const pinned = new Set<string>();
  for (;;) {
    const sources = new Map([...decided].map(([file, path]) => [path, file]));
    const moves = new Map(decided);
    let doubt: Doubt | undefined;
    const get = (path: string): Uint8Array | undefined => {
      if (present.has(path) && !sources.has(path)) return present.get(path);
      const files = sources.has(path) ? [] : mostAlike(path, namesakes(path)).filter((file) => !pinned.has(file));
      const [file, another] = files.filter((file) => !moves.has(file));
      const taken = files.find((file) => !decided.has(file));
      if (another !== undefined) doubt ??= { files, paths: [path] };
      else if (file !== undefined) {
        moves.set(file, path);
        sources.set(path, file);
      } else if (taken !== undefined) doubt ??= { files: [taken], paths: [moves.get(taken) ?? "", path] };
      return incoming.get(sources.get(path) ?? "");
    };
    const { game, asked } = openScene(entry, { get, keys: () => present.keys() });
    game?.free();

    // A file that is read where it came belongs there, so the load is repeated without moving it.
    const isReadInPlace = (file: string): boolean => asked.has(file) && present.get(file) === incoming.get(file);
    const wrong = [...moves.keys(), ...(doubt?.files ?? [])].filter((file) => isReadInPlace(file) && !pinned.has(file));
    if (wrong.length === 0) return { moves, doubt, asked, loads: game !== undefined };
    for (const file of wrong) pinned.add(file);
  }
}
