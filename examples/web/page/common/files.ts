// Files held in memory, and scenes loaded from them.

import { type Finding, type Game, load } from "#pixloom";

/** Bytes by path. A path has `/` between its names, may start with `../`, and is in Unicode's composed form. */
export type Files = ReadonlyMap<string, Uint8Array>;

export interface Problem {
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly help?: string | undefined;
  readonly file?: string | undefined;
  /** As the command prints it. */
  readonly printed?: string;
  /** From 1. */
  readonly line?: number | undefined;
}

export interface Opened {
  /** Absent if there were mistakes. The caller frees it. */
  readonly game: Game | undefined;
  readonly problems: readonly Problem[];
  /** Every path that the scene asked for, found or not. */
  readonly asked: ReadonlySet<string>;
}

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
/** With its final slash, or empty. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
export const stemOf = (path: string): string => nameOf(path).replace(/(?<=.)\.[^.]*$/, "");
/** In lower case. */
export const extensionOf = (path: string): string => /\.([^./]*)$/.exec(path)?.[1]?.toLowerCase() ?? "";

export const isTiledProject = (path: string): boolean => extensionOf(path) === "tiled-project";

/** The files that may hold the defaults of Tiled maps' classes. No map names its project, so the first is used. */
export const tiledProjectsIn = (files: Pick<Files, "keys">): string[] =>
  [...files.keys()].filter(isTiledProject).sort();

/** Loads a scene. It reads each file at exactly the path that the `pixloom` command would. */
export function openScene(entry: string, files: Pick<Files, "get" | "keys">): Opened {
  const asked = new Set<string>();
  const [project = "", ...others] = tiledProjectsIn(files);
  const loaded = load(entry, readerOf(files, asked), project || undefined);
  const problems = loaded.findings.map((finding) => problemOf(finding, asked));
  for (const file of asked.has(project) ? others : []) {
    problems.push({ severity: "warning", file, message: `its classes are not used, since those of ${project} are` });
  }
  return { game: loaded.intoGame(), problems, asked };
}

/** A reader for the wasm module, which adds each path to `asked`. */
export function readerOf(files: Pick<Files, "get">, asked: Set<string>): (path: string) => Uint8Array | string {
  return (written) => {
    const path = written.normalize();
    asked.add(path);
    return files.get(path) ?? `there is no such file: add ${nameOf(path)} to the scene's files`;
  };
}

/** A mistake in a shader or a map comes at the key that names it, as `FILE:LINE: cause`. It moves to that line. */
function problemOf(finding: Finding, asked: Opened["asked"]): Problem {
  const { file, line, message, help, printed, isError } = finding;
  finding.free();
  const problem: Problem = { severity: isError ? "error" : "warning", file, line, message, help, printed };
  const [, innerFile = "", innerLine, cause = ""] = /^(.+?):(\d+): (.*)$/s.exec(message) ?? [];
  const inner = innerFile.normalize();
  return asked.has(inner) ? { ...problem, file: inner, line: Number(innerLine), message: cause } : problem;
}

export async function fetchBytes(url: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} did not load: the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
