// Reads the files, folders and zips that a user drops or picks.

import { unzipSync } from "fflate";
import { messageOf } from "../common/dom.ts";
import { extensionOf, type Files, nameOf } from "../common/files.ts";

/** In one drop, after unzipping. */
const MOST_BYTES = 256 << 20;
const MOST_FILES = 10_000;

/** Hidden files, and what file managers leave in folders. */
const isClutter = (path: string): boolean => /(^|\/)(\.[^./]|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/.test(path);

/** Counts files against the limits, before they are read. */
class Budget {
  #bytes = 0;
  #files = 0;

  spend(bytes: number): void {
    this.#bytes += bytes;
    this.#files += 1;
    if (this.#bytes > MOST_BYTES || this.#files > MOST_FILES) {
      throw new Error(`That is too much at once. The limits are ${MOST_BYTES >> 20} MiB and ${MOST_FILES} files.`);
    }
  }
}

export type Source = File | FileSystemEntry;

/** Call it during the `drop` event, after which the browser withdraws the files. */
export function sourcesOf(transfer: DataTransfer): Source[] {
  return [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
}

async function* walk(source: Source): AsyncGenerator<[string, File]> {
  if (source instanceof File) {
    yield [source.webkitRelativePath || source.name, source];
  } else if (source.isFile) {
    const entry = source as FileSystemFileEntry;
    yield [entry.fullPath.slice(1), await new Promise<File>((resolve, reject) => entry.file(resolve, reject))];
  } else if (!isClutter(source.name)) {
    const reader = (source as FileSystemDirectoryEntry).createReader();
    // Each call gives only the next batch.
    const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      for (const entry of batch) yield* walk(entry);
    }
  }
}

function unzip(name: string, bytes: Uint8Array, budget: Budget): [string, Uint8Array][] {
  try {
    const entries = unzipSync(bytes, {
      filter: (entry) => {
        if (/[/\\]$/.test(entry.name) || isClutter(entry.name)) return false;
        budget.spend(entry.originalSize);
        return true;
      },
    });
    return Object.entries(entries);
  } catch (error) {
    throw new Error(`Cannot unzip ${name}: ${messageOf(error)}`);
  }
}

/** Everything in the sources, with zips opened. An exported page gives the files of its scene. */
export async function readSources(sources: readonly Source[]): Promise<Files> {
  const [budget, files] = [new Budget(), new Map<string, Uint8Array>()];
  const add = (written: string, bytes: Uint8Array): void => {
    const names = written
      .normalize()
      .split(/[/\\]/)
      .filter((name) => name !== "" && name !== ".");
    const path = names.join("/");
    if (names.includes("..")) throw new Error(`${written} lies outside its zip.`);
    if (files.has(path)) throw new Error(`Two files are called ${path}. Add the folder that holds both.`);
    files.set(path, bytes);
  };
  for (const source of sources) {
    for await (const [path, file] of walk(source)) {
      if (isClutter(path)) continue;
      budget.spend(file.size);
      const bytes = new Uint8Array(await file.arrayBuffer());
      if (extensionOf(path) !== "zip" || path.includes("/")) {
        add(path, bytes);
        continue;
      }
      const entries = unzip(path, bytes, budget);
      const exported = entries.find(([name]) => nameOf(name) === "scene.zip");
      for (const entry of exported ? unzip(...exported, budget) : entries) add(...entry);
    }
  }
  return files;
}
