// What leaves the playground: zips of a scene's files and of a page that plays them, and pictures.

import { encode } from "fast-png";
import { zipSync } from "fflate";
import licence from "../../../../LICENSE-MIT" with { type: "text" };
import { element } from "../common/dom.ts";
import { type Files, fetchBytes, folderOf, nameOf } from "../common/files.ts";
import type { Picture } from "../common/stage.ts";
import template from "../player/index.html" with { type: "text" };
import { type Bundle, rooted } from "./paths.ts";
import { bytesOf, textOf } from "./text.ts";

/** The files of an exported page, apart from its `scene.zip`. */
export const PAGE_FILES = ["index.html", "player.js", "pixloom.wasm", "pixloom-licence.txt"] as const;

function zip(files: Record<string, Uint8Array>): Blob {
  return new Blob([zipSync(files)], { type: "application/zip" });
}

/** A file that the scene names by an absolute path goes in the zip without the root of that path. */
export function zipFiles(bundle: Bundle): Blob {
  const { files } = rooted(bundle);
  return zip(Object.fromEntries([...files].map(([path, bytes]) => [path.replace(/^\//, ""), bytes])));
}

/** The scene's files go in one archive, since hosts differ over which names they will serve. */
export async function zipPage(title: string, bundle: Bundle): Promise<Blob> {
  const { entry, files } = rooted(bundle);
  const page = new DOMParser().parseFromString(template, "text/html");
  page.title = title;
  page.getElementById("picture")?.setAttribute("data-scene", entry);
  const parts: Record<(typeof PAGE_FILES)[number], Uint8Array> = {
    "index.html": bytesOf(`<!doctype html>\n${page.documentElement.outerHTML}\n`),
    "player.js": await fetchBytes("player.js"),
    "pixloom.wasm": await fetchBytes("player.wasm"),
    "pixloom-licence.txt": bytesOf(licence),
  };
  return zip({ ...parts, "scene.zip": zipSync(Object.fromEntries(files)) });
}

/** The scene's name and path, if `path` is the `scene.zip` of an exported page. */
export function exportAt(path: string, files: Files): { name: string; entry: string } | undefined {
  const text = nameOf(path) === "scene.zip" ? textOf(files.get(`${folderOf(path)}index.html`)) : undefined;
  const page = new DOMParser().parseFromString(text ?? "", "text/html");
  const entry = page.getElementById("picture")?.dataset.scene;
  return entry === undefined ? undefined : { name: page.title, entry };
}

/** A canvas would round the colours of translucent pixels, so the file is written without one. */
export function png(picture: Picture): Blob {
  return new Blob([encode(picture).slice()], { type: "image/png" });
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
