// What a user does in the picture after pressing Edit.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import type { PNG } from "pngjs";
import { eventually } from "./browser.ts";
import { boxOf, colorAt, screenshot } from "./pictures.ts";
import { press } from "./playground.ts";

/** In CSS pixels of the page. */
export type Point = readonly [x: number, y: number];
/** Gives the point of the page that shows a point of the world. */
export type View = (x: number, y: number, z?: number) => Point;

const BAR = "#1a1626";
const DESIGN_AREA = [320, 180] as const;

/** The middle of the pixels of one colour, and the width of their box: in all the picture, or in its lowest bar. */
export function find(page: Page, color: string, where?: "strip"): Promise<{ at: Point; width: number }> {
  return eventually(async () => {
    const [picture, [left, top]] = [await screenshot(page, "#picture"), await cornerOf(page)];
    if (where) picture.data.fill(0, 0, 4 * picture.width * rowsBetweenBars(picture)[1]);
    const { x, y, width, height } = boxOf(picture, color);
    assert.ok(width > 4, `${color} is not shown`);
    return { at: [left + x + width / 2, top + y + height / 2], width };
  });
}

function rowsBetweenBars(picture: PNG): [top: number, bottom: number] {
  const isBar = Array.from({ length: picture.height }, (_, y) => colorAt(picture, 1, y) === BAR);
  const [top, bottom] = [isBar.indexOf(false, 2), isBar.lastIndexOf(false, -3) + 1];
  assert.ok(isBar[2] && top < bottom, "the editor's bars are not shown");
  return [top, bottom];
}

async function cornerOf(page: Page): Promise<Point> {
  const box = await page.locator("#picture").boundingBox();
  assert.ok(box);
  return [box.x, box.y];
}

/** Presses Edit, and waits for the bars. The scene's camera must be unturned, and look at `target` from this pitch. */
export async function startEditing(page: Page, target: Point = [160, 90], pitch = 90): Promise<View> {
  await press(page, "Edit");
  return eventually(async () => {
    const [picture, corner] = [await screenshot(page, "#picture"), await cornerOf(page)];
    const [top, bottom] = rowsBetweenBars(picture);
    const scale = Math.min(picture.width / DESIGN_AREA[0], (bottom - top) / DESIGN_AREA[1]);
    const squash = Math.sin((pitch * Math.PI) / 180);
    return (x, y, z = 0) => [
      corner[0] + picture.width / 2 + scale * (x - target[0]),
      corner[1] + (top + bottom) / 2 + scale * ((y - target[1]) * squash - z),
    ];
  });
}

export async function drag(page: Page, from: Point, to: Point, button: "left" | "right" = "left"): Promise<void> {
  await page.mouse.move(...from);
  await page.mouse.down({ button });
  await page.mouse.move(...to);
  await page.mouse.up({ button });
}

/** Presses keys, whose names have spaces between them. */
export async function keys(page: Page, names: string): Promise<void> {
  for (const name of names.split(" ")) await page.keyboard.press(name);
}

/** The controls of one key in the Keys panel. */
export const controlsOf = (page: Page, key: string) => page.locator("#key-list").getByLabel(key, { exact: true });
