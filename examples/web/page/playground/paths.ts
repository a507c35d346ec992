// Arithmetic on the paths of a project's files.

import { type Files, folderOf, nameOf } from "../common/files.ts";

/** The path that `written` means in the file `referrer`, worked out as the library does. */
export function resolve(referrer: string, written: string): string {
  const slashed = written.normalize().replaceAll("\\", "/");
  const whole = slashed.startsWith("/") ? slashed : folderOf(referrer) + slashed;
  const names: string[] = [];
  for (const name of whole.split("/")) {
    if (name === ".." && (names.at(-1) ?? "..") !== "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return (whole.startsWith("/") ? "/" : "") + names.join("/");
}

/** How the file `referrer` names `path`. */
export function relative(referrer: string, path: string): string {
  if (path.startsWith("/")) return path;
  const [from, to] = [referrer.split("/").slice(0, -1), path.split("/")];
  const shared = from.findIndex((name, index) => name !== to[index]);
  return shared < 0 ? to.slice(from.length).join("/") : "../".repeat(from.length - shared) + to.slice(shared).join("/");
}

/** Whether a path starts at the root of a disk, on any system. */
export const isAbsolute = (path: string): boolean => /^\/|(^|\/)[a-z]:\//i.test(path);

/**
 * How many names two paths share at their ends, or 0 unless all of the shorter one is shared.
 *
 * So `tiles.png` and `game/art/tiles.png` may both be `../art/tiles.png`, and `cave/tiles.png` may not. Letter case
 * does not count, since Windows and macOS let it drift.
 */
export function likeness(one: string, other: string): number {
  const [first = [], second = []] = [one, other].map((path) =>
    path
      .toLowerCase()
      .split("/")
      .filter((name) => name !== ".." && name !== "")
      .reverse(),
  );
  const length = Math.min(first.length, second.length);
  return first.slice(0, length).every((name, index) => name === second[index]) ? length : 0;
}

/** The candidates that are most like `path`: none, one, or several that tie. */
export function mostAlike(path: string, candidates: Iterable<string>): string[] {
  const scored = [...candidates].map((candidate) => ({ candidate, score: likeness(path, candidate) }));
  const best = Math.max(1, ...scored.map(({ score }) => score));
  return scored.filter(({ score }) => score === best).map(({ candidate }) => candidate);
}

/** Gives a function that finds those of `paths` which have a path's last name, in any letter case. */
export function byName(paths: Iterable<string>): (path: string) => readonly string[] {
  const keyOf = (path: string): string => nameOf(path).toLowerCase();
  const groups = new Map<string, string[]>();
  for (const path of paths) groups.set(keyOf(path), [...(groups.get(keyOf(path)) ?? []), path]);
  return (path) => groups.get(keyOf(path)) ?? [];
}

/** `path`, with a number before its extension if it is taken. */
export function unusedPath(path: string, files: Pick<Files, "has">): string {
  let candidate = path;
  for (let number = 2; files.has(candidate); number += 1) candidate = path.replace(/(\.\w+)?$/, `-${number}$1`);
  return candidate;
}

/** A scene file's path, and the files that go with it. */
export interface Bundle {
  readonly entry: string;
  readonly files: Files;
}

/** Moves a scene down into folders until no path starts with `../`, so that its files can be zipped. */
export function rooted({ entry, files }: Bundle): Bundle {
  const paths = [...files.keys()];
  const depth = Math.max(0, ...paths.map((path) => path.split("/").lastIndexOf("..") + 1));
  // With a name that no path has, no two paths can meet.
  const folder = unusedPath("scene", new Set(paths.flatMap((path) => path.toLowerCase().split("/"))));
  const moved = (path: string): string => resolve(`${folder}/`.repeat(depth), path);
  return { entry: moved(entry), files: new Map([...files].map(([path, bytes]) => [moved(path), bytes])) };
}
