// What a user does in the playground.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { eventually, folder, origin } from "./browser.ts";
import { centreColor } from "./pictures.ts";

export type Upload = Readonly<Record<string, string | Buffer>>;

export const plain = (color: string): string => `[canvas]\nbackground = "${color}"\n`;
export const showing = (image: string, x = 160): string =>
  `[[sprite]]\nimage = "${image}"\nposition = [${x}, 90]\npivot = "center"\n`;

/** Opens a shipped scene, or the project with this id and scene file. */
export async function visit(page: Page, id = "scenes/demo.toml", entry = id): Promise<void> {
  await page.goto(`${origin}/site/#${id}`);
  await opens(page, entry);
}

/** Waits until the scene with this file is open. */
export async function opens(page: Page, entry: string): Promise<void> {
  await page.waitForSelector(`#tabs > [title="${entry}"]:first-child`);
  await page.waitForSelector("#picture canvas", { state: "attached" });
}

/** Opens a shipped scene and pauses it. A software driver that draws it without a break slows all else down. */
export async function visitPaused(page: Page, id = "scenes/demo.toml", entry = id): Promise<void> {
  await page.goto(`${origin}/site/#${id}`);
  await page.waitForSelector(`#tabs > [title="${entry}"]:first-child`, { state: "attached" });
  await page.dispatchEvent("#pause", "click");
  await opens(page, entry);
}

/** Waits until the page's edits are stored. Until then, it would ask before it is left. */
export async function isStored(page: Page): Promise<void> {
  await page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

export async function reload(page: Page): Promise<void> {
  await isStored(page);
  await page.reload();
  await page.waitForSelector("#tabs button");
}

export async function press(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
}

export async function download(page: Page, button: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await file.path());
}

/** The button is disabled while there is no picture, so this waits for one. */
export async function savePng(page: Page): Promise<PNG> {
  return PNG.sync.read(await download(page, "Save PNG"));
}

/** Pauses at a time, as if the scene had just been loaded there. */
export async function seek(page: Page, time: number): Promise<void> {
  await page.getByLabel("Seconds").focus();
  await press(page, "Restart");
  await page.getByLabel("Seconds").fill(String(time));
}

/** Replaces all the text in the editor. */
export async function write(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export async function pick(page: Page, files: Upload): Promise<void> {
  const list = Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) }));
  await page.setInputFiles("#file-picker", list);
}

/** Drops files on the editor, which must not take them as text. */
export async function drop(page: Page, files: Upload): Promise<void> {
  const list = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]] as const);
  const dataTransfer = await page.evaluateHandle((list) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of list) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, list);
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
}

/** Writes files to a new folder on disk, and gives its path. */
export function onDisk(files: Readonly<Record<string, string | Uint8Array>>): string {
  const root = mkdtempSync(join(folder, "files-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** Unzips an export two folders down on the host, and gives its address. */
export function publish(name: string, zip: Buffer): string {
  mkdirSync(join(folder, "games", name), { recursive: true });
  for (const [path, bytes] of Object.entries(unzipSync(zip))) writeFileSync(join(folder, "games", name, path), bytes);
  return `${origin}/games/${name}/`;
}

/** Adds a folder of this name, with these files in it. */
export async function pickFolder(page: Page, name: string, files: Parameters<typeof onDisk>[0]): Promise<void> {
  const inside = Object.entries(files).map(([path, content]) => [`${name}/${path}`, content]);
  await page.setInputFiles("#folder-picker", join(onDisk(Object.fromEntries(inside)), name));
}

/** Presses a button of the question that is open. */
export async function answer(page: Page, name: string): Promise<void> {
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
}

export async function downloadFiles(page: Page): Promise<Record<string, Uint8Array>> {
  await page.getByRole("button", { name: /^Files \(/ }).click();
  return unzipSync(await download(page, "Download the files"));
}

/** The text in the editor, if it is short enough to be shown whole. */
export async function editorText(page: Page): Promise<string> {
  return (await page.locator(".cm-line").allTextContents()).join("\n");
}

/** Waits until the last notice has this text, and gives all of it. */
export function notice(page: Page, wanted: string | RegExp): Promise<string> {
  return eventually(async () => {
    const text = String(await page.evaluate("globalThis.lastNotice"));
    assert.ok(typeof wanted === "string" ? text.includes(wanted) : wanted.test(text), `the last notice is: ${text}`);
    return text;
  });
}

export const shows = (page: Page, color: string): Promise<void> =>
  eventually(async () => assert.equal(centreColor(await savePng(page)), color));

export async function hasNoProblems(page: Page): Promise<void> {
  await eventually(async () => assert.equal(await page.textContent("#problems"), ""));
}

/** Stores a project exactly as version 1 of the playground did, which must stay as it is written here. */
export async function storeAsVersion1(
  page: Page,
  record: { id: string; name: string; entry: string },
  files: Upload,
): Promise<void> {
  await page.goto(`${origin}/blank.html`);
  const list = Object.entries(files).map(([path, content]) => [path, [...Buffer.from(content)]]);
  await page.evaluate(`new Promise((resolve) => {
    const [record, files] = ${JSON.stringify([record, list])};
    const request = indexedDB.open("pixloom", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("projects", { keyPath: "id" });
      request.result.createObjectStore("files", { keyPath: ["project", "path"] });
    };
    request.onsuccess = () => {
      const transaction = request.result.transaction(["projects", "files"], "readwrite");
      transaction.objectStore("projects").put(record);
      for (const [path, bytes] of files) {
        transaction.objectStore("files").put({ project: record.id, path, bytes: new Uint8Array(bytes) });
      }
      transaction.oncomplete = () => resolve();
    };
  })`);
}

/** Opens the playground on a scene of the user's own, whose id is `mine`. `files` holds one called `mine.toml`. */
export async function visitOwn(page: Page, files: Upload): Promise<void> {
  await storeAsVersion1(page, { id: "mine", name: "mine", entry: "mine.toml" }, files);
  await visit(page, "mine", "mine.toml");
}
