// Reads the files, folders and zips that a user drops or picks.

import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { messageOf } from "../common/dom.ts";
import { extensionOf, type Files, folderOf, nameOf, stemOf } from "../common/files.ts";
import { exportAt, PAGE_FILES } from "./export.ts";
import { resolve } from "./paths.ts";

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
    yield [entry.fullPath.slice(1), await new Promise<File>((give, fail) => entry.file(give, fail))];
  } else if (!isClutter(source.name)) {
    const reader = (source as FileSystemDirectoryEntry).createReader();
    // Each call gives only the next batch.
    const next = () => new Promise<FileSystemEntry[]>((give, fail) => reader.readEntries(give, fail));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      for (const entry of batch) yield* walk(entry);
    }
  }
}

/** Files by their paths within a drop. */
class Tree extends Map<string, Uint8Array> {
  add(written: string, bytes: Uint8Array): void {
    const path = resolve("", written).replace(/^\//, "");
    if (path.startsWith("../")) throw new Error(`${written} lies outside its zip.`);
    if (this.has(path)) throw new Error(`Two files are called ${path}. Add the folder that holds both.`);
    this.set(path, bytes);
  }

  /** Replaces a zip with its files, which go in `folder`. */
  async unzip(path: string, folder: string, budget: Budget): Promise<void> {
    const bytes = this.get(path) ?? new Uint8Array();
    this.delete(path);
    // `add` checks the names.
    const options = { useWebWorkers: false, checkCrc32: true, filenameValidation: "tolerant" } as const;
    try {
      for (const entry of await new ZipReader(new Uint8ArrayReader(bytes), options).getEntries()) {
        const name = entry.filename.replaceAll("\\", "/");
        if (entry.directory || entry.symlink || name.endsWith("/") || isClutter(name)) continue;
        budget.spend(entry.uncompressedSize);
        this.add(folder + name, await entry.getData(new Uint8ArrayWriter()));
      }
    } catch (error) {
      throw new Error(`Cannot unzip ${path}: ${messageOf(error)}`);
    }
  }
}

export interface Drop {
  readonly files: Files;
  /** The names of the exported scenes, by the paths of their scene files. */
  readonly names: ReadonlyMap<string, string>;
  /** The name of the zip, if there was just one. */
  readonly archive: string | undefined;
}

/** Everything in the sources, with zips opened. An exported page, zipped or not, gives the files of its scene. */
export async function readSources(sources: readonly Source[]): Promise<Drop> {
  const [budget, files, names] = [new Budget(), new Tree(), new Map<string, string>()];
  for (const source of sources) {
    for await (const [path, file] of walk(source)) {
      if (isClutter(path)) continue;
      budget.spend(file.size);
      files.add(path, new Uint8Array(await file.arrayBuffer()));
    }
  }

  // A zip inside a folder is one of that folder's files.
  const isLooseZip = (path: string): boolean => extensionOf(path) === "zip" && !path.includes("/");
  const zips = [...files.keys()].filter((path) => isLooseZip(path) && !exportAt(path, files));
  for (const path of zips) await files.unzip(path, "", budget);

  for (const path of [...files.keys()].filter((path) => nameOf(path) === "scene.zip")) {
    const exported = exportAt(path, files);
    if (!exported) continue;
    for (const name of PAGE_FILES) files.delete(folderOf(path) + name);
    // Beside other files it gets a folder, where it cannot clash with the scene that it was made from.
    const folder = files.size > 1 ? `${folderOf(path)}exported/` : "";
    await files.unzip(path, folder, budget);
    names.set(folder + exported.entry, exported.name);
  }
  // A browser adds a number to the name of a second download.
  const archive = zips.length === 1 ? stemOf(zips[0] ?? "").replace(/ ?\(\d+\)$/, "") : undefined;
  return { files, names, archive };
}
