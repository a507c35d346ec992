// The tutorial's hill with a bridge, followed step by step.

import assert from "node:assert/strict";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { parse } from "smol-toml";
import { eventually, origin, withPage } from "./browser.ts";
import { controlsOf, drag, find, keys, startEditing } from "./editor.ts";
import { assertAlike, difference, native, screenshot } from "./pictures.ts";
import { download, isStored, onDisk, opens, press, publish, visitOwn } from "./playground.ts";

const WOOD = "#b8824e";
/** The share of pixels that may differ, for the water and the hero are animated. */
const ANIMATED = 0.03;

test("a lit hill with a bridge is built by pointing, exported, and walked over", () =>
  withPage(
    "webgl2",
    async (page) => {
      await visitOwn(page, { "mine.toml": "" });
      await page.evaluate(`for (const id of ["new-scene", "pause"]) document.getElementById(id).click()`);
      await opens(page, "scene.toml");
      await press(page, "Keys");
      await page.getByLabel("Table").selectOption("camera");
      await controlsOf(page, "pitch").last().fill("45");
      await keys(page, "Enter");
      await press(page, "Remove dead_zone");
      const at = await startEditing(page, [160, 96], 45);

      await keys(page, "h 2");
      for (const left of [104, 200]) {
        for (const z of [0, 8]) await drag(page, at(left, 152, z), at(left + 32, 168, z));
      }
      await keys(page, "g b");
      await page.mouse.click(...(await find(page, WOOD, "strip")).at);
      await drag(page, at(140, 148, 16), at(196, 172, 16));
      await drag(page, at(168, 160, 32), at(168, 160, 20));
      await keys(page, "Escape");
      await drag(page, at(224, 148, 16), at(240, 172, 16));
      await keys(page, "Escape 3");
      await drag(page, at(56, 148), at(96, 172));
      await keys(page, "a 1");
      await page.mouse.click(...at(120, 160, 16));
      await drag(page, at(184, 160, 32), at(248, 160, 32));
      await keys(page, "v");
      await drag(page, at(160, 96, 8), at(40, 160, 8));
      assert.equal(await page.textContent("#problems"), "");

      const zip = await download(page, "Export");
      const files = unzipSync(unzipSync(zip)["scene.zip"] ?? new Uint8Array());
      const text = `${Buffer.from(files["scene.toml"] ?? [])}`;
      const { block, light } = parse(text) as Record<string, Record<string, unknown>[]>;
      assert.deepEqual(
        block?.map(({ position, size, slope, color }) => [position, size, slope, color]),
        [
          [[140, 148, 16], [56, 24, 4], undefined, WOOD],
          [[224, 148, 16], [16, 24, 16], undefined, WOOD],
          [[56, 148], [40, 24, 16], "east", WOOD],
        ],
      );
      assert.deepEqual([light?.[0]?.position, light?.[0]?.radius], [[120, 160, 32], 128]);

      const size = { width: 320, height: 180 };
      const withHeroAt = (position: string) =>
        native(`${onDisk({ ...files, "scene.toml": text.replace("[40, 160]", position) })}/scene.toml`, size);
      // The tower stops a hero who has crossed. One who fell in the gap would stop at the second hill's foot.
      const crossed = withHeroAt("[220, 160, 16]");
      assert.ok(difference(crossed, withHeroAt("[188, 160]")) > 3 * ANIMATED);

      await isStored(page);
      await page.goto(`${origin}/blank.html`);
      await page.setViewportSize(size);
      await page.goto(publish("hill", zip));
      await page.waitForSelector("#picture:focus");
      await page.keyboard.down("ArrowRight");
      await eventually(async () => assertAlike("crossed", await screenshot(page), crossed, ANIMATED));
    },
    { viewport: { width: 1300, height: 760 } },
  ));
