// Files held in memory, and scenes loaded from them.

import { type Finding, type Game, load } from "#pixloom";

/** Bytes by path. A path has `/` between its names, and is in Unicode's composed form. */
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
  /** For each path that the scene asked for, the file that was read, or `undefined` if there was none. */
  readonly reads: ReadonlyMap<string, string | undefined>;
}

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
/** With its final slash, or empty. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
export const stemOf = (path: string): string => nameOf(path).replace(/(?<=.)\.[^.]*$/, "");
/** In lower case. */
export const extensionOf = (path: string): string => /\.([^./]*)$/.exec(path)?.[1]?.toLowerCase() ?? "";

/**
 * Loads a scene.
 *
 * A browser does not tell which folder a dropped file came from. So a file beside the scene stands
 * in for one missing path that ends in its name.
 */
export function openScene(entry: string, files: Files): Opened {
  const reads = new Map<string, string | undefined>();
  const standsFor = new Map<string, string>();
  const loaded = load(entry, (asked) => {
    const path = asked.normalize();
    const source = files.has(path) ? path : folderOf(entry) + nameOf(path);
    const bytes = files.get(source);
    reads.set(path, undefined);
    if (!bytes) return `there is no such file: add ${nameOf(path)} to the scene's files`;
    if (source !== path) {
      const other = standsFor.get(source) ?? path;
      if (other !== path) return `${source} already stands in for ${other}: add the folder that holds both`;
      standsFor.set(source, path);
    }
    reads.set(path, source);
    return bytes;
  });
  const problems = loaded.findings.map((finding) => problemOf(finding, reads));
  return { game: loaded.intoGame(), problems, reads };
}

/** A mistake in a shader or a map comes at the key that names it, as `FILE:LINE: cause`. It moves to that line. */
function problemOf(finding: Finding, reads: Opened["reads"]): Problem {
  const { file, line, message, help, printed, isError } = finding;
  finding.free();
  const problem: Problem = { severity: isError ? "error" : "warning", file, line, message, help, printed };
  const [, innerFile = "", innerLine, cause = ""] = /^(.+?):(\d+): (.*)$/s.exec(message) ?? [];
  const source = reads.get(innerFile.normalize());
  return source === undefined ? problem : { ...problem, file: source, line: Number(innerLine), message: cause };
}

export async function fetchBytes(url: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} did not load: the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
