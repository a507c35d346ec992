// Zips of a scene's files, and of a page that plays them.

import { zipSync } from "fflate";
import licence from "../../../../LICENSE-MIT" with { type: "text" };
import { element } from "../common/dom.ts";
import { type Files, fetchBytes } from "../common/files.ts";
import template from "../player/index.html" with { type: "text" };
import { bytesOf } from "./kinds.ts";

export function zip(files: Files): Blob {
  return new Blob([zipSync(Object.fromEntries(files))], { type: "application/zip" });
}

/** The scene's files go in one archive, since hosts differ over which names they will serve. */
export async function zipPage(title: string, entry: string, files: Files, wasm: Uint8Array): Promise<Blob> {
  const page = new DOMParser().parseFromString(template, "text/html");
  page.title = title;
  page.getElementById("picture")?.setAttribute("data-scene", entry);
  return zip(
    new Map([
      ["index.html", bytesOf(`<!doctype html>\n${page.documentElement.outerHTML}\n`)],
      ["player.js", await fetchBytes("player.js")],
      ["pixloom.wasm", wasm],
      ["pixloom-licence.txt", bytesOf(licence)],
      ["scene.zip", zipSync(Object.fromEntries(files))],
    ]),
  );
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
