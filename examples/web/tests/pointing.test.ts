// Editing by pointing at the picture, and the panel of keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { BACKENDS, eventually, withPage } from "./browser.ts";
import { colorAt, screenshot, swatch } from "./pictures.ts";
import { editorText, press, shows, type Upload, visitOwn } from "./playground.ts";

const DESK = { viewport: { width: 1300, height: 640 } };
const BAR = "#1a1626";
const CRATE = "#cf4b4c";
const SCENE = `# Größe
[[layer]]
name = "things"
kind = "upright"

[[sprite]]
size = [16, 16]
layer = "things"
position = [160, 90] # crate
tint = "${CRATE}"
`;

type Point = readonly [x: number, y: number];

const says = (page: Page, pattern: RegExp): Promise<void> =>
  eventually(async () => assert.match(await editorText(page), pattern));

/** The middle of the pixels of one colour in the picture, and the width of their box. */
function find(page: Page, color: string): Promise<{ at: Point; width: number }> {
  return eventually(async () => {
    const [picture, box] = [await screenshot(page), await page.locator("#picture").boundingBox()];
    const points: Point[] = [];
    for (let y = 0; y < picture.height; y += 1) {
      for (let x = Math.ceil(box?.x ?? 0); x < picture.width; x += 1)
        if (colorAt(picture, x, y) === color) points.push([x, y]);
    }
    assert.ok(points.length > 50);
    const [xs = [], ys = []] = ([0, 1] as const).map((axis) => [...new Set(points.map((point) => point[axis]))]);
    const middle = (values: number[]): number => (Math.min(...values) + Math.max(...values)) / 2;
    return { at: [middle(xs), middle(ys)], width: Math.max(...xs) - Math.min(...xs) + 1 };
  });
}

async function drag(page: Page, [x, y]: Point, [right, down]: Point, button: "left" | "right" = "left"): Promise<void> {
  await page.mouse.move(x, y);
  await page.mouse.down({ button });
  await page.mouse.move(x + right, y + down, { steps: 3 });
  await page.mouse.up({ button });
}

/** Opens a scene in the editor, and waits until its bar has taken the place of the game's picture. */
async function edit(page: Page, text: string, files: Upload = {}): Promise<void> {
  await visitOwn(page, { "mine.toml": text, ...files });
  await press(page, "Edit");
  await find(page, BAR);
}

for (const backend of BACKENDS) {
  test(`a drag moves a sprite in the text, as one step of the history that typing shares, on ${backend}`, () =>
    withPage(
      backend,
      async (page) => {
        await edit(page, SCENE);
        await page.locator(".cm-content").press("ControlOrMeta+End");
        await page.keyboard.insertText("# typed");
        const { at, width } = await find(page, CRATE);
        await drag(page, at, [3 * width, 0]);
        const moved = await editorText(page);
        const x = Number(/position = \[(\d+), 90\]/.exec(moved)?.[1]);
        assert.ok(Math.abs(x - 208) <= 4, moved);
        assert.equal(moved, `${SCENE.replace("160", `${x}`)}# typed`);

        for (const text of [`${SCENE}# typed`, SCENE]) {
          await page.keyboard.press("ControlOrMeta+z");
          assert.equal(await editorText(page), text);
        }
        for (const _ of [1, 2]) await page.keyboard.press("ControlOrMeta+y");
        assert.equal(await editorText(page), moved);
      },
      DESK,
    ));
}

test("things are added, copied, deleted, built and painted", () =>
  withPage(
    "webgl2",
    async (page) => {
      const tiles = `\n[[tilemap]]\nimage = "a.png"\nposition = [64, 112]\nlegend = { "." = 0 }\nrows = """\n...\n"""\n`;
      await edit(page, SCENE + tiles, { "a.png": swatch("#419bc9") });
      const [{ at }, row] = [await find(page, CRATE), await find(page, "#419bc9")];
      const keys = async (...names: string[]): Promise<void> => {
        for (const name of names) await page.keyboard.press(name);
      };
      await page.mouse.click(...at);
      await keys("c");
      await says(page, /(\[\[sprite\]\].*){2}/s);
      await keys("Delete");
      assert.equal(await editorText(page), SCENE + tiles);

      await keys("p", "x");
      await page.mouse.click(...row.at);
      await says(page, /^\. \.$/m);
      await keys("a", "1");
      await page.mouse.click(at[0] + 80, at[1]);
      await says(page, /\[\[light\]\]/);
      await keys("b");
      await drag(page, [at[0] + 120, at[1] - 60], [50, 40]);
      await page.locator(".cm-line", { hasText: "[[block]]" }).waitFor();
      assert.equal(await page.textContent("#problems"), "");
    },
    { viewport: { width: 1300, height: 900 } },
  ));

test("the free view pans and zooms without changing the text, and Enter plays from there", () =>
  withPage(
    "webgl2",
    async (page) => {
      await edit(page, SCENE);
      const before = await find(page, CRATE);
      await drag(page, before.at, [-60, 0], "right");
      await eventually(async () => assert.ok(Math.abs((await find(page, CRATE)).at[0] + 60 - before.at[0]) <= 4));
      await page.mouse.wheel(0, -200);
      await eventually(async () => assert.ok((await find(page, CRATE)).width > 1.5 * before.width));
      await page.keyboard.press("Enter");
      await page.waitForSelector('#edit[aria-pressed="false"]');
      await eventually(async () => assert.ok((await find(page, CRATE)).at[0] < before.at[0] - 30));
      assert.equal(await editorText(page), SCENE);
    },
    DESK,
  ));

test("the panel sets the keys of what is selected, in the picture or in the text", () =>
  withPage(
    "webgl2",
    async (page) => {
      await edit(page, SCENE);
      await press(page, "Keys");
      const key = (name: string) => page.locator("#key-list").getByLabel(name, { exact: true });
      await key("background").first().fill("#336fae");
      await key("fit").selectOption("integer");
      await says(page, /\[canvas\]\nbackground = "#336fae"\nfit = "integer"/);

      await page.mouse.click(...(await find(page, CRATE)).at);
      assert.equal(await page.getByLabel("Table").inputValue(), "sprite.0");
      await key("opacity").first().fill("0.5");
      await key("position").fill("[10, 20]");
      await key("position").press("Enter");
      await says(page, /position = \[10, 20\] # crate\n.*opacity = 0\.5/s);

      await page.locator(".cm-line", { hasText: 'kind = "upright"' }).click();
      assert.equal(await page.getByLabel("Table").inputValue(), "layer.0");
      await page.locator(".cm-line", { hasText: "# crate" }).click();
      await page.locator("#tools").press("ArrowRight");
      await says(page, /position = \[11, 20\]/);
      await press(page, "Edit");
      await shows(page, "#336fae");
    },
    { viewport: { width: 1300, height: 900 } },
  ));
