// Every shipped scene looks in a browser as it does natively.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BACKENDS, withPage } from "./browser.ts";
import { assertAlike, native, REPOSITORY } from "./pictures.ts";
import { savePng, seek, visit } from "./playground.ts";

const SCENES = readdirSync(join(REPOSITORY, "scenes")).filter((name) => name.endsWith(".toml"));
const TIME = 4.25;
/** Drivers round sines and divisions apart, which moves an edge of turned, tilted or lit art by a pixel. */
const EDGES = 0.005;

for (const backend of BACKENDS) {
  test(`the shipped scenes on ${backend}`, (all) =>
    withPage(backend, async (page) => {
      assert.ok(SCENES.length > 0);
      for (const name of SCENES) {
        await all.test(name, async () => {
          await visit(page, `scenes/${name}`);
          await seek(page, TIME);
          assert.equal(await page.getAttribute("#picture canvas", "data-backend"), backend);
          // The pane's own size gives a fractional scale.
          for (const size of ["1", "fill"]) {
            await page.getByLabel("Size", { exact: true }).selectOption(size);
            await page.evaluate("new Promise(requestAnimationFrame)");
            const picture = await savePng(page);
            assertAlike(`${name}-${backend}-${size}`, picture, native(`scenes/${name}`, picture, TIME), EDGES);
          }
          assert.equal(await page.textContent("#problems"), "");
        });
      }
    }));
}
