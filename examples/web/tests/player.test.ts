// Exported pages, and the example games.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import type { PNG } from "pngjs";
import { allowLoss, BACKENDS, eventually, folder, holdFrames, loseContext, origin, withPage } from "./browser.ts";
import { assertAlike, colorAt, difference, native, REPOSITORY, screenshot } from "./pictures.ts";
import {
  download,
  drop,
  isStored,
  onDisk,
  pick,
  press,
  publish,
  savePng,
  visit,
  visitOwn,
  write,
} from "./playground.ts";

const MOST_DOWNLOAD = 2_600_000;

const asset = (name: string): Buffer => readFileSync(join(REPOSITORY, "assets", name));

/** The tilesets and images that a map or tileset needs. */
function sourcesOf(name: string): string[] {
  const names = [...`${asset(name)}`.matchAll(/(?:source|value)="([^"]+\.(?:png|tsx))"/g)].map(
    ([, source]) => source ?? "",
  );
  return names.flatMap((source) => [source, ...(source.endsWith(".tsx") ? sourcesOf(source) : [])]);
}

/** Waits for a picture with art in it. */
function drawn(page: Page): ReturnType<typeof screenshot> {
  return eventually(async () => {
    assert.equal((await page.innerText("body")).trim(), "");
    const picture = await screenshot(page);
    assert.ok(new Set(picture.data).size > 30);
    return picture;
  });
}

/** Holds a key until much of the picture has changed, as when the camera follows a player. */
async function hold(page: Page, key: string): Promise<void> {
  const before = await drawn(page);
  await page.keyboard.down(key);
  await eventually(async () => assert.ok(difference(await screenshot(page), before) > 0.2));
  await page.keyboard.up(key);
}

/**
 * Gives the page a function `deferPipelines`, after which WebGPU builds each pipeline at its first use. A game's warm-up
 * builds about a hundred, which takes a software driver many seconds.
 */
async function allowDeferring(page: Page): Promise<void> {
  await page.addInitScript(`globalThis.deferPipelines = () => {
    const [create, set] = [GPUDevice.prototype.createRenderPipeline, GPURenderPassEncoder.prototype.setPipeline];
    GPUDevice.prototype.createRenderPipeline = function (descriptor) {
      return { build: () => create.call(this, descriptor) };
    };
    GPURenderPassEncoder.prototype.setPipeline = function (pipeline) {
      set.call(this, pipeline.build ? (pipeline.built ??= pipeline.build()) : pipeline);
    };
  };`);
}

test("the exported player is a small download", () => {
  const sizes = ["player.wasm", "player.js"].map((name) => gzipSync(readFileSync(join("dist", name))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) <= MOST_DOWNLOAD, `${sizes}`);
});

test("an artist goes from a map to a playable page, and back to the playground", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": "" });
    // Dropped files lose their folders.
    const loose = Object.fromEntries(sourcesOf("town.tmx").map((name) => [basename(name), asset(name)]));
    await drop(page, { "my <b>town.tmx": asset("town.tmx"), ...loose });
    await press(page, "Play my <b>town.tmx");
    await page.locator("#scene-name", { hasText: "my <b>town" }).waitFor();
    assert.equal(await page.textContent("#problems"), "");

    const zip = await download(page, "Export");
    await isStored(page);
    await page.goto(publish("town", zip));
    assert.equal(await page.title(), "my <b>town");
    await hold(page, "ArrowRight");

    await visit(page, "mine", "mine.toml");
    await pick(page, { "town.zip": zip });
    await page.locator("#scene-name", { hasText: "my <b>town-2" }).waitFor();
    assert.equal(await page.textContent("#problems"), "");
    assert.ok(new Set((await savePng(page)).data).size > 30);
  }));

for (const backend of BACKENDS) {
  test(`an exported page has even pixels at any ratio, and outlives its context, on ${backend}`, async () => {
    const text = `[canvas]\nsize = [64, 36]\n[[sprite]]\nimage = "terrain.png"\npivot = "top-left"\n`;
    const files = { "mine.toml": text, "terrain.png": asset("terrain.png") };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    let address = "";
    await withPage(backend, async (page) => {
      await visitOwn(page, files);
      address = publish(backend, await download(page, "Export"));
    });
    for (const deviceScaleFactor of [1, 1.25, 3]) {
      const viewport = { width: 404, height: 228 };
      const size = { width: viewport.width * deviceScaleFactor, height: viewport.height * deviceScaleFactor };
      const expected = native(join(folder, "mine.toml"), size);
      const use = async (page: Page): Promise<void> => {
        const name = `export-${backend}-${deviceScaleFactor}`;
        const matches = () => eventually(async () => assertAlike(name, await screenshot(page), expected));
        await allowLoss(page);
        await page.goto(address);
        await matches();
        await loseContext(page);
        await matches();
        assert.equal(await page.getAttribute("canvas", "data-backend"), backend);
      };
      await withPage(backend, use, { viewport, deviceScaleFactor });
    }
  });

  test(`the co-op game plays, and outlives its context, on ${backend}`, () =>
    withPage(
      "webgpu",
      async (page) => {
        await allowLoss(page);
        await allowDeferring(page);
        await holdFrames(page);
        await page.goto(`${origin}/site/coop/?backend=${backend}`);
        await hold(page, "KeyA");
        const reloads = `document.querySelector("canvas").dispatchEvent(new KeyboardEvent("keydown", { code: "F5", cancelable: true }))`;
        assert.equal(await page.evaluate(reloads), true);
        // The first warm-up has shown that the browser accepts every pipeline.
        await page.evaluate("deferPipelines()");
        await loseContext(page);
        // The pause menu dims the picture.
        await hold(page, "KeyP");
        const hasWebGl = await page.evaluate(`document.querySelector("canvas").getContext("webgl2") !== null`);
        assert.equal(hasWebGl, backend === "webgl2");
      },
      { viewport: { width: 320, height: 180 } },
    ));
}

test("the playground links to the tactics game, in which a click or a tap chooses a hero", () =>
  withPage(
    "webgpu",
    async (page) => {
      await visitOwn(page, { "mine.toml": "" });
      const link = await page.locator("#gallery a", { hasText: "tactics" }).getAttribute("href");
      await holdFrames(page);
      await allowDeferring(page);
      await page.addInitScript("addEventListener('DOMContentLoaded', () => deferPipelines())");
      await page.goto(new URL(link ?? "", page.url()).href);
      // The chosen hero's portrait has an orange ground.
      const hasSecondChosen = async (): Promise<boolean> => colorAt(await screenshot(page), 38, 12) === "#b5603c";
      await drawn(page);
      assert.ok(!(await hasSecondChosen()));
      await page.mouse.click(49, 19);
      await eventually(async () => assert.ok(await hasSecondChosen()));
      await page.touchscreen.tap(18, 19);
      await eventually(async () => assert.ok(!(await hasSecondChosen())));
    },
    { viewport: { width: 480, height: 270 }, hasTouch: true },
  ));

test("Q and E turn the camera, in the playground and in an exported page", () =>
  withPage(
    "webgl2",
    async (page) => {
      const scene = (camera: string): string =>
        `[canvas]\nsize = [64, 36]\n[camera]\nposition = [0, 0]\n${camera}\n[[sprite]]\nimage = "terrain.png"\nposition = [-9, 14]\n`;
      const files = (camera: string) => ({ "mine.toml": scene(camera), "terrain.png": asset("terrain.png") });
      const looksLike = (picture: () => Promise<PNG>, camera: string): Promise<void> => {
        const expected = join(onDisk(files(camera)), "mine.toml");
        return eventually(async () => {
          const actual = await picture();
          assertAlike("turned", actual, native(expected, actual), 0.005);
        });
      };
      await visitOwn(page, files(""));
      await looksLike(() => savePng(page), "");
      await press(page, "Pause");
      for (const key of ["KeyE", "KeyE", "KeyE", "KeyQ"]) await page.locator("#picture").press(key);
      await looksLike(() => savePng(page), "yaw = 30");

      const isometric = 'projection = "isometric"';
      await write(page, scene(isometric));
      await looksLike(() => savePng(page), `${isometric}\nyaw = -15`);
      await page.goto(publish("turning", await download(page, "Export")));
      await looksLike(() => screenshot(page), isometric);
      await page.keyboard.press("KeyQ");
      await looksLike(() => screenshot(page), `${isometric}\nyaw = -135`);
    },
    { viewport: { width: 700, height: 400 } },
  ));

test("a player climbs stairs and stops at a wall, in the playground and in an exported page", () =>
  withPage(
    "webgl2",
    async (page) => {
      const block = (keys: string): string => `[[block]]\ncolor = "#419bc8"\n${keys}\n`;
      const scene = (hero: string): string =>
        `[canvas]\nsize = [96, 54]\n[camera]\nposition = [30, 0]\npitch = 30\n[[layer]]\nname = "default"\nkind = "upright"\n` +
        block('position = [8, -12]\nsize = [16, 24, 8]\nslope = "east"\nsteps = 4') +
        block("position = [24, -12]\nsize = [24, 24, 8]") +
        block("position = [48, -12]\nsize = [8, 24, 20]") +
        `[[sprite]]\nsize = [6, 8]\ncolor = "#d04648"\n${hero}\n`;
      // Its radius of 4 keeps it from the wall, on top of the platform.
      const arrived = join(onDisk({ "a.toml": scene("position = [44, 0, 8]") }), "a.toml");
      const walks = async (picture: () => Promise<PNG>): Promise<void> => {
        await eventually(async () => {
          await page.locator("#picture").press("ArrowRight", { delay: 500 });
          const actual = await picture();
          assertAlike("climbed", actual, native(arrived, actual));
        });
      };
      await visitOwn(page, { "mine.toml": scene('control = "arrows"') });
      await walks(() => savePng(page));
      await page.goto(publish("climbing", await download(page, "Export")));
      await walks(() => screenshot(page));
    },
    { viewport: { width: 700, height: 400 } },
  ));
