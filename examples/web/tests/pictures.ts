// Native pictures, and how far two pictures may differ.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { drawFrame, folder } from "./browser.ts";

export const REPOSITORY = resolve("../..");
/** Where the two sides of a failed comparison are left. */
const FAILURES = "target/failures";

/** Levels by which two drivers may round a channel apart. */
const ROUNDING = 3;

/** Runs the `pixloom` command. It throws if that fails. */
export function command(...options: string[]): void {
  execFileSync(resolve(REPOSITORY, process.env.PIXLOOM ?? ""), options, { cwd: REPOSITORY });
}

const rendered = new Map<string, PNG>();

/** What the command draws. It is drawn once, so a test gives a changed scene a new path. */
export function native(scene: string, { width, height }: { width: number; height: number }, time = 0): PNG {
  const output = join(folder, "native.png");
  const options = ["render", scene, "--size", `${width}x${height}`, "--time", String(time), "--output", output];
  let picture = rendered.get(options.join());
  if (!picture) {
    command(...options);
    picture = PNG.sync.read(readFileSync(output));
    rendered.set(options.join(), picture);
  }
  return picture;
}

/** What the compositor shows, in physical pixels: all of the page, or the box of one element. */
export async function screenshot(page: Page, selector?: string): Promise<PNG> {
  await drawFrame(page);
  const clip = selector === undefined ? null : await page.locator(selector).boundingBox();
  return PNG.sync.read(await page.screenshot(clip ? { clip } : {}));
}

/** The share of pixels that differ by more than rounding. */
export function difference(one: PNG, other: PNG): number {
  assert.deepEqual([one.width, one.height], [other.width, other.height]);
  let count = 0;
  for (let pixel = 0; pixel < one.data.length; pixel += 4) {
    const apart = (channel: number): number => (one.data[pixel + channel] ?? 0) - (other.data[pixel + channel] ?? 0);
    if ([0, 1, 2, 3].some((channel) => Math.abs(apart(channel)) > ROUNDING)) count += 1;
  }
  return count / (one.width * one.height);
}

export function assertAlike(name: string, actual: PNG, expected: PNG, allowed = 0): void {
  const share = difference(actual, expected);
  if (share <= allowed) return;
  mkdirSync(FAILURES, { recursive: true });
  writeFileSync(join(FAILURES, `${name}-actual.png`), PNG.sync.write(actual));
  writeFileSync(join(FAILURES, `${name}-expected.png`), PNG.sync.write(expected));
  assert.fail(`${(100 * share).toFixed(3)}% of the pixels differ: see examples/web/${FAILURES}/${name}-*.png`);
}

export function colorAt({ data, width }: PNG, x: number, y: number): string {
  const start = 4 * (Math.floor(y) * width + Math.floor(x));
  return `#${data.toString("hex", start, start + 3)}`;
}

export const centreColor = (picture: PNG): string => colorAt(picture, picture.width / 2, picture.height / 2);

/** A PNG file of one colour. */
export function swatch(color: string, side = 16): Buffer {
  const picture = new PNG({ width: side, height: side });
  picture.data.fill(`${color.slice(1)}ff`, "hex");
  return PNG.sync.write(picture);
}

/** The box around the pixels of one colour. It has no size if there are none. */
export function boxOf({ data, width }: PNG, color: string): { x: number; y: number; width: number; height: number } {
  const wanted = Number.parseInt(color.slice(1), 16);
  let [left, top, right, bottom] = [width, data.length, 0, 0];
  for (let pixel = 0; 4 * pixel < data.length; pixel += 1) {
    if (data.readUIntBE(4 * pixel, 3) !== wanted) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
  }
  return { x: left, y: top, width: Math.max(0, right - left), height: Math.max(0, bottom - top) };
}

/** The width and height of that box. */
export function extentOf(picture: PNG, color: string): [number, number] {
  const { width, height } = boxOf(picture, color);
  return [width, height];
}
