// Native pictures, and how far two pictures may differ.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { folder } from "./browser.ts";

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

/** The width and height of the box around the pixels of one colour. */
export function extentOf(picture: PNG, color: string): [number, number] {
  const [columns, rows] = [new Set<number>(), new Set<number>()];
  for (let y = 0; y < picture.height; y += 1) {
    for (let x = 0; x < picture.width; x += 1) {
      if (colorAt(picture, x, y) !== color) continue;
      columns.add(x);
      rows.add(y);
    }
  }
  const span = (places: Set<number>): number => (places.size > 0 ? Math.max(...places) - Math.min(...places) + 1 : 0);
  return [span(columns), span(rows)];
}
