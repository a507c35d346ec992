// Editing in the playground: mistakes, storage and the user's files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { zipSync } from "fflate";
import type { Page } from "playwright-core";
import { BACKENDS, eventually, withPage } from "./browser.ts";
import { centreColor, colorAt, difference, swatch } from "./pictures.ts";
import { drop, pick, press, savePng, seek, visit, visitOwn, write } from "./playground.ts";

const plain = (color: string): string => `[canvas]\nbackground = "${color}"\n`;
const showing = (image: string): string => `[[sprite]]\nimage = "${image}"\nposition = [160, 90]\npivot = "center"\n`;

const shows = (page: Page, color: string): Promise<void> =>
  eventually(async () => assert.equal(centreColor(await savePng(page)), color));

test("a mistake is marked on its line, and the last good picture stays", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": plain("#336fae") });
    await write(page, `${plain("#cf4b4b")}fitt = "integer"\n`);
    assert.equal(await page.textContent(".cm-line:has(.cm-lintRange-error)"), 'fitt = "integer"');
    assert.match(await page.innerText("#problems"), /mine\.toml:3.*fitt.*help: .*`fit`/s);
    assert.equal(centreColor(await savePng(page)), "#336fae");
    await press(page, "Export");
    await page.getByText("Fix the scene's mistakes").waitFor();

    await write(page, plain("#cf4b4b"));
    await shows(page, "#cf4b4b");
    assert.equal(await page.locator("#problems li, .cm-lintRange").count(), 0);
  }));

test("edits outlast a reload and another scene, reach other tabs, and go only when confirmed", () =>
  withPage("webgl2", async (page) => {
    page.on("dialog", (dialog) => dialog.accept());
    await visit(page, "scenes/shop.toml");
    await write(page, plain("#336fae"));
    await shows(page, "#336fae");
    await page.reload();
    await shows(page, "#336fae");
    await visit(page, "scenes/town.toml");
    await visit(page, "scenes/shop.toml");
    await shows(page, "#336fae");

    const other = await page.context().newPage();
    await visit(other, "scenes/shop.toml");
    await write(other, plain("#cf4b4b"));
    await page.locator(".cm-content", { hasText: "#cf4b4b" }).waitFor();
    await other.close();

    await press(page, "Revert");
    await press(page, "Cancel");
    await shows(page, "#cf4b4b");
    await press(page, "Revert");
    await page.getByRole("dialog").getByText("Revert", { exact: true }).click();
    await page.waitForSelector("#discard:disabled");
    assert.match(await page.innerText(".cm-content"), /format = 1/);
  }));

test("a dropped file's name stays text, and replacing the file asks first", () =>
  withPage("webgl2", async (page) => {
    const name = `<img src=x onerror="alert('é')"> #1%.png`;
    await visitOwn(page, { "mine.toml": plain("#000000") });
    await drop(page, { [name]: swatch("#a3d063") });
    await press(page, "Show in scene");
    await shows(page, "#a3d063");

    await drop(page, { [name]: swatch("#cc6692") });
    await press(page, "Cancel");
    await shows(page, "#a3d063");
    await drop(page, { [name]: swatch("#cc6692") });
    await press(page, "Replace");
    await shows(page, "#cc6692");

    await press(page, "Files (2)");
    await page.locator("#file-list").getByText(name, { exact: true }).waitFor();
    assert.equal(await page.locator("#files img, #notices img").count(), 0);
  }));

test("a loose file stands in for one missing path, and never for two", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": showing("../art/é.png") });
    await page.locator("#problems", { hasText: "add é.png" }).waitFor();
    // As macOS names it.
    await pick(page, { ["é.png".normalize("NFD")]: swatch("#a3d063") });
    await page.waitForSelector("#problems:empty", { state: "attached" });
    await shows(page, "#a3d063");
    await write(page, showing("../art/é.png") + showing("other/é.png"));
    await page.locator("#problems", { hasText: "already stands in for ../art/é.png" }).waitFor();
  }));

test("a zip brings its folders, and a bad one is refused by name", () =>
  withPage("webgl2", async (page) => {
    await visit(page);
    await pick(page, { "cut.zip": "PK" });
    await page.getByText("Cannot unzip cut.zip").waitFor();
    const files = {
      "game/levels/one.toml": Buffer.from(`\uFEFF${showing("../art/a.png").replaceAll("\n", "\r\n")}`),
      "game/art/a.png": swatch("#419bc8"),
      "__MACOSX/game/levels/._one.toml": Buffer.from("x"),
    };
    await pick(page, { "game.zip": Buffer.from(zipSync(files)) });
    await page.waitForSelector('#tabs [title="game/levels/one.toml"]');
    await shows(page, "#419bc8");
  }));

test("the keys walk a sprite, which keeps its place through an edit", () =>
  withPage("webgl2", async (page) => {
    const hero = `[[sprite]]\nsize = [8, 8]\nposition = [160, 90]\npivot = "center"\ncontrol = "wasd"\n`;
    await visitOwn(page, { "mine.toml": plain("#000000") + hero });
    await shows(page, "#ffffff");
    await eventually(async () => {
      await page.locator("#picture").press("KeyD", { delay: 200 });
      assert.equal(centreColor(await savePng(page)), "#000000");
    });
    await write(page, plain("#336fae") + hero);
    await shows(page, "#336fae");
    await press(page, "Restart");
    await shows(page, "#ffffff");
  }));

for (const backend of BACKENDS) {
  test(`a shader is edited, and its mistake marked in its own file, on ${backend}`, () =>
    withPage(backend, async (page) => {
      await visitOwn(page, { "mine.toml": plain("#000000") + showing("a.png"), "a.png": swatch("#ffffff", 64) });
      await seek(page, 0);
      const before = await savePng(page);
      await press(page, "+ Shader");
      await eventually(async () => assert.ok(difference(await savePng(page), before) > 0));

      const shader = (value: string): string =>
        `struct Params { reach: f32 }\nfn shade(pixel: Pixel) -> vec4f {\nreturn ${value};\n}\n`;
      await write(page, shader("vec4f(1.0, 0.0, 1.0, 1.0)"));
      await shows(page, "#ff00ff");
      await write(page, shader("missing"));
      assert.equal(await page.textContent(".cm-line:has(.cm-lintRange-error)"), "return missing;");
      assert.equal(colorAt(await savePng(page), 2, 2), "#ff00ff");
    }));
}

test("at a phone's width every control is on the screen", () =>
  withPage(
    "webgl2",
    async (page) => {
      await visit(page, "scenes/rotation-chunky.toml");
      for (const control of await page
        .locator("header button, .transport > *, #picture, #editor")
        .filter({ visible: true })
        .all()) {
        const box = await control.boundingBox();
        assert.ok(box && box.x >= 0 && box.x + box.width <= 320 && box.y + box.height <= 568 && box.width >= 30);
      }
    },
    { viewport: { width: 320, height: 568 }, isMobile: true, hasTouch: true },
  ));
