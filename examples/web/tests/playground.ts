// What a user does in the playground.

import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { origin } from "./browser.ts";

export type Upload = Readonly<Record<string, string | Buffer>>;

export async function visit(page: Page, scene = "scenes/demo.toml"): Promise<void> {
  await page.goto(`${origin}/site/#${scene}`);
  await page.waitForSelector(`#tabs [title="${scene}"]`);
  await page.waitForSelector("#picture canvas");
}

export async function press(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
}

export async function download(page: Page, button: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await file.path());
}

export async function savePng(page: Page): Promise<PNG> {
  await page.waitForSelector("#picture canvas");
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

/** Opens the playground on a scene of the user's own. `files` holds one called `mine.toml`. */
export async function visitOwn(page: Page, files: Upload): Promise<void> {
  await visit(page);
  await pick(page, files);
  await page.waitForSelector('#tabs [title="mine.toml"]');
}
