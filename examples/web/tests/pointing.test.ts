// Editing by pointing at the picture, and the panel of keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { parse } from "smol-toml";
import type { Backend } from "#pixloom";
import { BACKENDS, eventually, withPage } from "./browser.ts";
import { controlsOf, drag, find, keys, type Point, startEditing, type View } from "./editor.ts";
import { swatch } from "./pictures.ts";
import { editorText, press, shows, visitOwn } from "./playground.ts";

const CRATE = "#cf4b4c";
const LAYER = `# Größe\n[[layer]]\nname = "things"\nkind = "upright"\n`;
const SCENE = `${LAYER}
[[sprite]]
size = [16, 16]
layer = "things"
position = [160, 90] # crate
tint = "${CRATE}"
`;

/** Runs `use` with a scene open in the editor. */
function editing(
  text: string,
  use: (page: Page, at: View) => Promise<void>,
  { backend = "webgl2", ...options }: BrowserContextOptions & { backend?: Backend } = {},
): Promise<void> {
  const start = async (page: Page): Promise<void> => {
    await visitOwn(page, { "mine.toml": text, "a.png": swatch("#419bc9") });
    await use(page, await startEditing(page));
    assert.equal(await page.textContent("#problems"), "");
  };
  return withPage(backend, start, { viewport: { width: 1300, height: 760 }, ...options });
}

const says = (page: Page, pattern: RegExp): Promise<void> =>
  eventually(async () => assert.match(await editorText(page), pattern));

/** Checks keys of the items of one kind. A key that is given as `undefined` must be absent. */
function has(page: Page, kind: string, ...wanted: Record<string, unknown>[]): Promise<void> {
  return eventually(async () => {
    const items = (parse(await editorText(page))[kind] ?? []) as Record<string, unknown>[];
    const chosen = (item: Record<string, unknown>, index: number) =>
      Object.fromEntries(Object.keys(wanted[index] ?? item).map((key) => [key, item[key]]));
    assert.deepEqual(items.map(chosen), wanted);
  });
}

for (const backend of BACKENDS) {
  test(`a drag moves a sprite in the text, as one step of the history that typing shares, on ${backend}`, () =>
    editing(
      SCENE,
      async (page, at) => {
        await page.locator(".cm-content").press("ControlOrMeta+End");
        await page.keyboard.insertText("# typed");
        await drag(page, at(160, 82), at(208, 82));
        const moved = `${SCENE.replace("160", "208")}# typed`;
        assert.equal(await editorText(page), moved);
        await eventually(async () => assert.ok(Math.abs((await find(page, CRATE)).at[0] - at(208, 82)[0]) <= 2));

        for (const text of [`${SCENE}# typed`, SCENE]) {
          await keys(page, "ControlOrMeta+z");
          assert.equal(await editorText(page), text);
        }
        await keys(page, "ControlOrMeta+y ControlOrMeta+y");
        assert.equal(await editorText(page), moved);
      },
      { backend },
    ));
}

test("several things move together, on a grid and in height, and a wall's point moves alone", () => {
  const crate = (x: number): string => `[[sprite]]\nsize = [16, 16]\nlayer = "things"\nposition = [${x}, 96]\n`;
  return editing(`${LAYER + crate(96) + crate(144)}[[wall]]\npoints = [[200, 40], [240, 40]]\n`, async (page, at) => {
    await drag(page, at(70, 60), at(170, 110));
    await keys(page, "g g");
    await drag(page, at(96, 88), at(113, 105));
    await has(page, "sprite", { position: [112, 112] }, { position: [160, 112] });
    await page.keyboard.down("Shift");
    await drag(page, at(112, 104), at(112, 80));
    await page.keyboard.up("Shift");
    await has(page, "sprite", { position: [112, 112, 24] }, { position: [160, 112, 24] });

    await keys(page, "Escape");
    await drag(page, at(240, 40), at(256, 64));
    await says(page, /points = \[\[200, 40\], \[256, 64\]\]/);
  });
});

test("things are copied, deleted and added, and a light's radius and cone are pulled", () =>
  editing(`${SCENE}[image.mat]\nfile = "a.png"\n`, async (page, at) => {
    await page.mouse.click(...at(160, 82));
    await keys(page, "c");
    await has(page, "sprite", { position: [160, 90] }, { position: [168, 98], tint: CRATE });
    await keys(page, "Delete");
    await has(page, "sprite", { position: [160, 90] });

    await keys(page, "g g a");
    await page.mouse.click(...(await find(page, "#419bc9", "strip")).at);
    await page.mouse.click(...at(240, 136));
    await has(page, "sprite", {}, { image: "mat", layer: "things", position: [240, 136] });

    await keys(page, "1");
    await page.mouse.click(...at(96, 104));
    await has(page, "light", { position: [96, 104, 16], radius: 64 });
    await drag(page, at(96 + 64, 104, 16), at(96 + 80, 104, 16));
    await has(page, "light", { radius: 80, angle: undefined });
    // The cone's handle is at 0.6 of the radius, on the cone's edge.
    await drag(page, at(96 - 48, 104, 16), at(96 + 40, 104 + 40, 16));
    await drag(page, at(96 + 80, 104, 16), at(96, 104 + 48, 16));
    await has(page, "light", { radius: 48, angle: 90, direction: 90 });
  }));

test("a block is dragged out, pulled by its faces, made a ramp and stairs, and turned", () =>
  editing(LAYER, async (page, at) => {
    await keys(page, "g g b");
    await drag(page, at(120, 80), at(168, 128));
    await has(page, "block", { position: [120, 80], size: [48, 48, 16] });
    await drag(page, at(168, 104, 16), at(184, 104, 16));
    await drag(page, at(152, 80, 16), at(152, 64, 16));
    await drag(page, at(152, 96, 16), at(152, 96, 24));
    await has(page, "block", { position: [120, 64], size: [64, 64, 24] });

    await keys(page, "v 2");
    await has(page, "block", { slope: "north", steps: undefined });
    await keys(page, "2 3");
    await has(page, "block", { slope: "east", steps: 6 });

    // The handle that turns it stands beside its lower right corner. It is pulled a quarter of the way round.
    const [middle, corner] = [at(152, 96), at(184, 128)];
    const [right, down] = [corner[0] + 20 - middle[0], corner[1] - middle[1]];
    await drag(page, [middle[0] + right, middle[1] + down], [middle[0] - down, middle[1] + right]);
    await has(page, "block", { rotation: 90 });
    await keys(page, "t");
    await has(page, "block", { rotation: 135 });
  }));

test("tiles are painted with a brush, a rectangle and a fill, and cells are raised and lowered", () => {
  const keysOfMap = `image = "a.png"\nposition = [112, 48]\nlegend = { "." = 0, a = 0 }`;
  return editing(`${LAYER}[[tilemap]]\n${keysOfMap}\nrows = """\n${"aaaaa\n".repeat(4)}"""\n`, async (page, at) => {
    const cell = (x: number, y: number, z = 0): Point => at(120 + 16 * x, 56 + 16 * y, z);
    await keys(page, "p x");
    await drag(page, cell(2, 0), cell(2, 3));
    await has(page, "tilemap", { rows: "aa aa\n".repeat(4) });
    await keys(page, "2");
    await drag(page, cell(3, 1), cell(4, 2));
    await has(page, "tilemap", { rows: "aa aa\naa\naa\naa aa\n" });
    await keys(page, "3");
    await page.mouse.click(...cell(3, 0));
    await has(page, "tilemap", { rows: "aa\naa\naa\naa aa\n" });

    await keys(page, "h 2");
    await drag(page, cell(0, 2), cell(1, 3));
    await keys(page, "3");
    await page.mouse.click(...cell(0, 3, 8));
    await keys(page, "1 d");
    await page.mouse.click(...cell(1, 3, 16));
    await says(page, /heights = """\n00 *0*\n00 *0*\n22 *0*\n21.00\n"""/);
  });
});

test("the free view pans, zooms and turns without changing the text, and Enter plays from there", () =>
  editing(SCENE, async (page) => {
    const before = await find(page, CRATE);
    const isAt = (x: number): Promise<void> =>
      eventually(async () => assert.ok(Math.abs((await find(page, CRATE)).at[0] - x) <= 4));
    await drag(page, before.at, [before.at[0] - 60, before.at[1]], "right");
    await isAt(before.at[0] - 60);
    // Half a turn about the middle takes it to the other side.
    await keys(page, Array(12).fill("e").join(" "));
    await isAt(before.at[0] + 60);
    await page.mouse.wheel(0, -200);
    await eventually(async () => assert.ok((await find(page, CRATE)).width > 1.5 * before.width));
    await keys(page, "Enter");
    await page.waitForSelector('#edit[aria-pressed="false"]');
    await eventually(async () => {
      const { at, width } = await find(page, CRATE);
      assert.ok(width < 1.2 * before.width && Math.abs(at[0] - before.at[0]) > 20);
    });
    assert.equal(await editorText(page), SCENE);
  }));

test("one finger moves a thing, and two pinch and pan without moving it", () =>
  editing(
    SCENE,
    async (page, at) => {
      const browser = await page.context().newCDPSession(page);
      const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...points: Point[]) =>
        browser.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ id, x, y })) });
      await touch("touchStart", at(160, 82));
      await touch("touchMove", at(128, 82));
      await touch("touchEnd");
      await has(page, "sprite", { position: [128, 90] });

      await keys(page, "Escape");
      const width = at(16, 0)[0] - at(0, 0)[0];
      await touch("touchStart", at(128, 82));
      await touch("touchStart", at(128, 82), at(168, 82));
      await touch("touchMove", at(140, 82), at(220, 82));
      await touch("touchEnd");
      await eventually(async () => {
        const crate = await find(page, CRATE);
        assert.ok(Math.abs(crate.width - 2 * width) <= 4 && Math.abs(crate.at[0] - at(140, 82)[0]) <= 6);
      });
      await has(page, "sprite", { position: [128, 90] });
    },
    { hasTouch: true },
  ));

test("the panel sets and removes the keys of what is selected, in the picture or in the text", () =>
  editing(SCENE, async (page, at) => {
    await press(page, "Keys");
    await controlsOf(page, "background").first().fill("#336fae");
    await controlsOf(page, "fit").selectOption("integer");
    await says(page, /\[canvas\]\nbackground = "#336fae"\nfit = "integer"/);
    await controlsOf(page, "fit").selectOption("");
    await says(page, /background = "#336fae"\n(?!fit)/);

    await page.mouse.click(...at(160, 82));
    assert.equal(await page.getByLabel("Table").inputValue(), "sprite.0");
    await controlsOf(page, "opacity").first().fill("0.5");
    await controlsOf(page, "position").fill("[10, 20]");
    await controlsOf(page, "position").press("Enter");
    await says(page, /position = \[10, 20\] # crate\n.*opacity = 0\.5/s);
    await press(page, "Remove opacity");
    await controlsOf(page, "tint").last().clear();
    await keys(page, "Enter");
    await has(page, "sprite", { position: [10, 20], opacity: undefined, tint: undefined });

    await page.locator(".cm-line", { hasText: 'kind = "upright"' }).click();
    assert.equal(await page.getByLabel("Table").inputValue(), "layer.0");
    await page.locator(".cm-line", { hasText: "# crate" }).click();
    await page.locator("#tools").press("ArrowRight");
    await says(page, /position = \[11, 20\]/);
    await press(page, "Edit");
    await shows(page, "#336fae");
  }));
