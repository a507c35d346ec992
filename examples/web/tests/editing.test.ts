// Editing in the playground: mistakes, suggestions, shaders and the picture.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { allowLoss, BACKENDS, eventually, withPage } from "./browser.ts";
import { assertAlike, centreColor, colorAt, difference, native, screenshot, swatch } from "./pictures.ts";
import {
  editorText,
  notice,
  onDisk,
  plain,
  press,
  savePng,
  seek,
  showing,
  shows,
  visitOwn,
  visitPaused,
  write,
} from "./playground.ts";

const EFFECT = `[shader.a]\nfile = "a.wgsl"\n[[effect]]\nshader = "a"\n`;
const shaderOf = (body: string, value: string): string =>
  `fn shade(pixel: Pixel) -> vec4f {\n${body}\nreturn ${value};\n}\n`;

test("a mistake is marked on its line, and the last good picture stays", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": plain("#336fae") });
    await write(page, `${plain("#cf4b4b")}fitt = "integer"\n`);
    assert.equal(await page.textContent(".cm-line:has(.cm-lintRange-error)"), 'fitt = "integer"');
    assert.match(await page.innerText("#problems"), /mine\.toml:3.*fitt.*help: .*`fit`/s);
    assert.equal(centreColor(await savePng(page)), "#336fae");
    await press(page, "Export");
    await notice(page, "Fix the scene's mistakes");

    await write(page, plain("#cf4b4b"));
    await shows(page, "#cf4b4b");
    assert.equal(await page.locator("#problems li, .cm-lintRange").count(), 0);
  }));

test("Save PNG waits for a lost context's replacement, and has what was typed a moment ago", () =>
  withPage("webgl2", async (page) => {
    await allowLoss(page);
    // A scene that costs the page its device soon after a load is stopped, unless it is one of the examples.
    await visitPaused(page, "scenes/rotation-chunky.toml");
    const before = await savePng(page);
    const saved = page.waitForEvent("download");
    await page.evaluate(`loseContext(); document.getElementById("save-png").click()`);
    const after = PNG.sync.read(readFileSync(await (await saved).path()));
    assertAlike("saved-after-loss", after, before);

    await write(page, plain("#cf4b4b"));
    assert.equal(centreColor(await savePng(page)), "#cf4b4b");
  }));

test("a load that comes during a click on a tab does not lose the click", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": "" });
    await page.getByRole("button", { name: "Files (1)" }).hover();
    await page.mouse.down();
    await write(page, "oops");
    await page.waitForSelector("#tabs .faulty");
    await page.mouse.up();
    await page.waitForSelector("#files:visible");
  }));

/** Types at the `|` of a line under a table's header. */
async function typeIn(page: Page, table: string, line: string, keys: string): Promise<void> {
  await write(page, `${table}\n${line.replace("|", "")}`);
  for (const _ of line.slice(line.indexOf("|") + 1)) await page.keyboard.press("ArrowLeft");
  await page.keyboard.type(keys);
}

test("a suggestion replaces the whole word that it is accepted in", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": "" });
    for (const [table, line, keys, expected] of [
      ["[camera]", "pi|h = 30", "t", "pitch = 30"],
      ["[camera]", "pi|h", "t", "pitch = "],
      ["[canvas]", 'fit = "|xpand" # wide', "let", 'fit = "letterbox" # wide'],
      ["[canvas]", 'fit = "|"', "let", 'fit = "letterbox"'],
      ["[canvas]", "native = |alse", "tr", "native = true"],
      [
        "[[sprite]]",
        "path = { points = [[0, 0], [1, 1]], |d = 2 }",
        "spe",
        "path = { points = [[0, 0], [1, 1]], speed = 2 }",
      ],
      ["[[sprite]]", "path = { repeat = | }", '"pi', 'path = { repeat = "ping-pong" }'],
      ['[[sprite]]\nname = "cart"\n[[light]]', "parent = |", '"c', 'parent = "cart"'],
      ["", "[|]", "pal", "[palette]"],
      ["", "[[|]]", "spr", "[[sprite]]"],
      ["", "[i|e.hero]", "ma", "[image.hero]"],
    ] as const) {
      // The list ignores keys for a moment after it opens, and may open again if the keys come slowly.
      await eventually(async () => {
        await typeIn(page, table, line, keys);
        await page.waitForSelector(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)");
        await page.waitForTimeout(100);
        await page.keyboard.press(table === "" ? "Tab" : "Enter");
        assert.equal(await editorText(page), `${table}\n${expected}`);
      });
    }
  }));

test("Enter after a complete value, or in a tilemap's rows, starts a line", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": "" });
    for (const [table, line, keys] of [
      ["[canvas]", "native = |", "true"],
      ["[canvas]", "fit = |", '"integer"'],
      ['[[tilemap]]\nrows = """', "|", "la"],
    ] as const) {
      await typeIn(page, table, line, keys);
      // A list that should not open gets the time to do so.
      await page.waitForTimeout(500);
      await page.waitForSelector(".cm-tooltip-autocomplete", { state: "hidden" });
      await page.keyboard.press("Enter");
      assert.equal(await editorText(page), `${table}\n${line.replace("|", keys)}\n`);
    }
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

  test(`Save PNG keeps alpha as the command does, on ${backend}`, () =>
    withPage(backend, async (page) => {
      const text = `${plain("#00000000")}[[sprite]]\nsize = [33, 21]\nposition = [160, 90]\npivot = "center"\ntint = "#cf4b4b08"\n`;
      await visitOwn(page, { "mine.toml": text });
      const picture = await savePng(page);
      assert.equal(picture.data[3], 0);
      assert.equal(picture.data[4 * ((picture.height >> 1) * picture.width + (picture.width >> 1)) + 3], 8);
      assertAlike(`alpha-${backend}`, picture, native(`${onDisk({ "a.toml": text })}/a.toml`, picture));
    }));

  test(`a shader whose loop never ends still draws, on ${backend}`, () =>
    withPage(backend, async (page) => {
      const endless = shaderOf(
        "var sum = 0.0;\nfor (var i = 0; i < 4; i *= 1) { sum += pixel.at.x; }",
        "vec4f(0.0, 1.0, 0.0, 1.0 + abs(sum))",
      );
      const text = `[canvas]\nsize = [4, 4]\nmax_size = [4, 4]\n[shader.a]\nfile = "a.wgsl"\n[[sprite]]\nsize = [4, 4]\npivot = "top-left"\nshader = "a"\n`;
      await visitOwn(page, { "mine.toml": text, "a.wgsl": endless });
      await shows(page, "#00ff00");
    }));
}

test("a shader's type mistake is marked where the value is misused, with the function and the types", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": EFFECT, "a.wgsl": shaderOf("let here = pixel.at.x;", "source(here)") });
    await press(page, "a.wgsl");
    assert.equal(await page.textContent(".cm-line:has(.cm-lintRange-error)"), "return source(here);");
    const message = await page.innerText("#problems");
    for (const word of [/`source`/, /vec2/, /f32/]) assert.match(message, word);
  }));

test("a loop that has lost its step is marked, and the page goes on", () =>
  withPage("webgl2", async (page) => {
    const looping = (step: string): string =>
      shaderOf(`var sum = 0.0;\nfor (var i = 0; i < 4; ${step}) { sum += 0.25; }`, "vec4f(0.0, sum, 0.0, 1.0)");
    await visitOwn(page, { "mine.toml": EFFECT, "a.wgsl": looping("i++") });
    await press(page, "a.wgsl");
    await write(page, looping(""));
    assert.match((await page.textContent(".cm-line:has(.cm-lintRange-error)")) ?? "", /^for /);
    await shows(page, "#00ff00");
  }));

test("the reason why WebGPU refuses a shader is shown", () =>
  withPage(
    "webgpu",
    async (page) => {
      // The browser is given a name that it cannot resolve, in a shader that Pixloom has accepted.
      await page.addInitScript(`
      const create = GPUDevice.prototype.createShaderModule;
      GPUDevice.prototype.createShaderModule = function ({ code, ...rest }) {
        return create.call(this, { ...rest, code: code.replace(/0\\.625f?/, "unheard_of") });
      };
    `);
      await visitOwn(page, { "mine.toml": EFFECT, "a.wgsl": shaderOf("", "source(pixel.at) * 0.625") });
      await page.locator("#problems", { hasText: "unheard_of" }).waitFor();
      await page.waitForTimeout(500);
      assert.match(await page.innerText("#problems"), /unheard_of/);
    },
    { expectedFaults: /unheard_of|\[Invalid / },
  ));

test("a float canvas shows grey as it is written", () =>
  withPage("webgpu", async (page) => {
    await page.addInitScript(`GPU.prototype.getPreferredCanvasFormat = () => "rgba16float"`);
    await visitOwn(page, { "mine.toml": plain("#808080") });
    const box = await page.locator("#picture").boundingBox();
    assert.ok(box);
    await eventually(async () =>
      assert.equal(colorAt(await screenshot(page), box.x + box.width / 2, box.y + box.height / 2), "#808080"),
    );
    const format = await page.evaluate(
      `document.querySelector("#picture canvas").getContext("webgpu").getConfiguration().format`,
    );
    assert.equal(format, "rgba16float");
  }));
