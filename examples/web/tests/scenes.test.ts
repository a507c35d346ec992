// Every shipped scene looks in a browser as it does natively.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BACKENDS, withPage } from "./browser.ts";
import { assertAlike, native, REPOSITORY } from "./pictures.ts";
import { savePng, seek, visitPaused } from "./playground.ts";

const SCENES = readdirSync(join(REPOSITORY, "scenes")).filter((name) => name.endsWith(".toml"));
const TIME = 4.25;

/** The share of pixels that may differ. Rasterisers round corners apart, which shows in perspective. */
function allowance(scene: string): number {
  return /^projection = "perspective"/m.test(readFileSync(join(REPOSITORY, scene), "utf8")) ? 0.005 : 0.0005;
}

for (const backend of BACKENDS) {
  test(`the shipped scenes on ${backend}`, (all) =>
    withPage(backend, async (page) => {
      assert.ok(SCENES.length > 0);
      for (const name of SCENES) {
        await all.test(name, async () => {
          const scene = `scenes/${name}`;
          await visitPaused(page, scene);
          await seek(page, TIME);
          assert.equal(await page.getAttribute("#picture canvas", "data-backend"), backend);
          // The pane's own size gives a fractional scale.
          for (const size of ["1", "fill"]) {
            await page.getByLabel("Size", { exact: true }).selectOption(size);
            await page.evaluate("new Promise(requestAnimationFrame)");
            const picture = await savePng(page);
            assertAlike(`${name}-${backend}-${size}`, picture, native(scene, picture, TIME), allowance(scene));
          }
          assert.equal(await page.textContent("#problems"), "");
        });
      }
    }));
}
