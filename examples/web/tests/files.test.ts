// Files that are dropped on the playground, and "Show in scene".

import assert from "node:assert/strict";
import { test } from "node:test";
import { unzipSync, zipSync } from "fflate";
import type { Page } from "playwright-core";
import { eventually, withPage } from "./browser.ts";
import { assertAlike, centreColor, colorAt, command, difference, extentOf, native, swatch } from "./pictures.ts";
import {
  answer,
  download,
  downloadFiles,
  drop,
  editorText,
  hasNoProblems,
  notice,
  onDisk,
  opens,
  pick,
  pickFolder,
  plain,
  press,
  reload,
  savePng,
  seek,
  showing,
  shows,
  type Upload,
  visitOwn,
  visitPaused,
  write,
} from "./playground.ts";
import { tileLayer, tmx, tsx, vox } from "./samples.ts";

const [GREEN, BLUE, PINK] = ["#a3d063", "#419bc8", "#cc6692"];

const zipOf = (files: Upload): Buffer =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]))),
  );

const isCalled = (page: Page, name: string): Promise<void> =>
  eventually(async () => assert.equal(await page.textContent("#scene-name"), name));

test("a dropped file's name stays text, and replacing the file asks first", () =>
  withPage("webgl2", async (page) => {
    const name = `<img src=x onerror="alert('é')"> #1%.png`;
    await visitOwn(page, { "mine.toml": plain("#000000") });
    await drop(page, { [name]: swatch(GREEN) });
    await press(page, "Show in scene");
    await shows(page, GREEN);

    await drop(page, { [name]: swatch(PINK) });
    await answer(page, "Cancel");
    await shows(page, GREEN);
    await drop(page, { [name]: swatch(PINK) });
    await answer(page, "Replace");
    await shows(page, PINK);

    await press(page, "Files (2)");
    await page.locator("#file-list").getByText(name, { exact: true }).waitFor();
    assert.equal(await page.locator("#files img, #notices img").count(), 0);
  }));

test("a loose file takes the path that the scene misses, so the download passes the command's check", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": showing("tiles.png", 20), "tiles.png": swatch(BLUE) });
    await write(page, showing("tiles.png", 20) + showing("../dungeon/tiles.png") + showing("../../art/é.png", 300));
    await page.locator("#problems", { hasText: /add tiles\.png.*add é\.png/ }).waitFor();
    // As macOS names it.
    await pick(page, { ["é.png".normalize("NFD")]: swatch(PINK), "tiles.png": swatch(GREEN) });
    await notice(page, "tiles.png as ../dungeon/tiles.png");
    await hasNoProblems(page);
    await shows(page, GREEN);
    assert.notDeepEqual(extentOf(await savePng(page), BLUE), [0, 0]);
    command("check", `${onDisk(await downloadFiles(page))}/scene/scene/mine.toml`);
  }));

test("a new scene's own file is not taken for a missing one, and a file that could be two is asked about", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": "" });
    const text = showing("../dungeon/tiles.png", 20) + showing("../cave/tiles.png") + showing("tiles.png", 300);
    await pick(page, { "level.toml": text, "tiles.png": swatch(BLUE) });
    await opens(page, "level.toml");
    assert.equal(await page.locator("#problems .error").count(), 2);

    await pick(page, { "tiles.png": swatch(GREEN) });
    await answer(page, "../cave/tiles.png");
    await eventually(async () => assert.equal(await page.locator("#problems .error").count(), 1));
    await pickFolder(page, "forest", { "tiles.png": swatch(PINK) });
    await answer(page, "Keep both");
    await page.getByRole("button", { name: /^Files/ }).click();
    await press(page, "Use as ../dungeon/tiles.png");
    await shows(page, GREEN);
  }));

test("what Pixloom cannot use is named, left out, and never replaces good art", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": showing("a.png"), "a.png": swatch(GREEN) });
    const photoshop = Buffer.from("8BPS\0\x01\0\0\0\0\0\0\0\x04");
    for (const [name, content, reason] of [
      ["notes.pdf", "%PDF-1.7\n", /notes\.pdf is a PDF/],
      ["hero.psd", photoshop, /hero\.psd is a Photoshop/],
      ["logo.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>', /logo\.svg is an SVG/],
      ["theme.mp3", Buffer.from("ID3\x04\0\0\0\0\0\0"), /theme\.mp3 is .*(MP3|sound|audio)/],
      ["tiles.tsx", "export const Tiles = () => <div />;", /tiles\.tsx is not a whole tileset/],
      ["a.png", swatch(PINK).subarray(0, 50), /a\.png cannot be read/],
      ["a.png", photoshop, /a\.png is a Photoshop/],
      ["a.png", tmx("a.tsx").slice(0, -9), /a\.png cannot be read/],
    ] as const) {
      await pick(page, { [name]: content });
      assert.match(await notice(page, reason), /^Not added: .*\nPixloom takes PNG/s);
      await press(page, "Close");
    }
    await pick(page, { "b.png": swatch(BLUE), "c.pdf": "%PDF-1.7\n" });
    await notice(page, /Added b\.png.*Not added: c\.pdf/s);
    await shows(page, GREEN);
    assert.deepEqual(Object.keys(await downloadFiles(page)).sort(), ["a.png", "b.png", "mine.toml"]);
  }));

test("a zip brings its folders, a scene.zip inside it is only a file, and a bad one is refused by name", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": "" });
    await pick(page, { "cut.zip": "PK" });
    await notice(page, "Cannot unzip cut.zip");
    const files = {
      "game/levels/one.toml": `\uFEFF${showing("../art/a.png").replaceAll("\n", "\r\n")}`,
      "game/art/a.png": swatch(BLUE),
      "game/backup/scene.zip": zipOf({ "old.toml": plain(PINK) }),
      "__MACOSX/game/levels/._one.toml": "x",
    };
    await pick(page, { "game.zip": zipOf(files) });
    await opens(page, "game/levels/one.toml");
    await notice(page, "Not added: game/backup/scene.zip");
    await shows(page, BLUE);
  }));

test("a zip's names are read as Info-ZIP and Windows write them", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": "" });
    // Neither sets the flag that declares UTF-8, and Windows writes code page 437.
    for (const [name, written, color] of [
      ["árbol.png", Buffer.from("árbol.png"), GREEN],
      ["niño.png", Buffer.from("ni\xa4o.png", "latin1"), BLUE],
    ] as const) {
      const placeholder = "x".repeat(written.length);
      const zip = zipOf({ [placeholder]: swatch(color) }).toString("latin1");
      await write(page, showing(name));
      await pick(page, { "a.zip": Buffer.from(zip.replaceAll(placeholder, written.toString("latin1")), "latin1") });
      await notice(page, `Added ${name}`);
      await shows(page, color);
    }
  }));

test("a scene can be renamed, and keeps its name through an export, unzipped or not, and a download", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": "" });
    const goHome = async (): Promise<void> => {
      await page.evaluate(`location.hash = "mine"`);
      await isCalled(page, "mine");
    };
    await pick(page, { "scene.toml": showing("../art/a.png"), "a.png": swatch(GREEN) });
    await isCalled(page, "my-scene");
    await press(page, "Rename");
    await page.getByLabel("Name", { exact: true }).fill("Año <1>");
    await page.keyboard.press("Enter");
    await isCalled(page, "Año <1>");
    await reload(page);
    await isCalled(page, "Año <1>");

    const exported = unzipSync(await download(page, "Export"));
    await page.getByRole("button", { name: /^Files/ }).click();
    const downloaded = await download(page, "Download the files");
    await goHome();
    // The player is large, and is not looked at.
    await pickFolder(page, "unzipped", { ...exported, "pixloom.wasm": "" });
    await isCalled(page, "Año <1>-2");
    await shows(page, GREEN);
    await goHome();
    await pick(page, { "castle-files (1).zip": downloaded });
    await isCalled(page, "castle");
    await shows(page, GREEN);
  }));

test("an edited scene file updates its scene, and another tool's TOML starts none", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": showing("a.png"), "a.png": swatch(GREEN), "art/b.png": swatch(BLUE) });
    await drop(page, { "mine (1).toml": showing("art/b.png") });
    await answer(page, "Update it");
    await shows(page, BLUE);
    await isCalled(page, "mine");
    await page.locator(".cm-content").press("ControlOrMeta+z");
    await shows(page, GREEN);

    const settings = '[project]\nname = "art"\n\n[tool.ruff]\nline-length = 99\n';
    await pickFolder(page, "art", { "pyproject.toml": settings, "ruff.toml": "[format]\n", "c.png": swatch(PINK) });
    await notice(page, /Added art\/c\.png.*pyproject\.toml is TOML, but not a scene/s);
    await isCalled(page, "mine");

    await pick(page, { "other.toml": showing("art/c.png") });
    await answer(page, "Start a new scene");
    await isCalled(page, "mine-2");
    await shows(page, PINK);
  }));

const MAP_FOLDER = {
  "maps/village.tmx": tmx("../tilesets/tiles.tsx", 6, 'backgroundcolor="#123456"'),
  "tilesets/tiles.tsx": tsx("../art/tiles.png"),
  "art/tiles.png": swatch(GREEN),
};

async function playsMap(page: Page): Promise<void> {
  await isCalled(page, "village");
  await hasNoProblems(page);
  await page.getByLabel("Size", { exact: true }).selectOption("1");
  await eventually(async () => {
    const picture = await savePng(page);
    assert.deepEqual([extentOf(picture, GREEN), colorAt(picture, 2, 2)], [[96, 96], "#123456"]);
  });
}

test("a map called as one of the demo's plays with its tileset's folder, over its own background", () =>
  withPage("webgl2", async (page) => {
    await visitPaused(page);
    const { "maps/village.tmx": map, ...rest } = MAP_FOLDER;
    await pick(page, { "village.tmx": map, "folders.zip": zipOf(rest) });
    await answer(page, "Play village.tmx");
    await playsMap(page);
  }));

test("the parent folder mends a map that came alone", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": "" });
    await pick(page, { "village.tmx": MAP_FOLDER["maps/village.tmx"] });
    await answer(page, "Play village.tmx");
    await page.locator("#problems", { hasText: "add tiles.tsx" }).waitFor();
    await pickFolder(page, "game", MAP_FOLDER);
    await playsMap(page);
    const files = await downloadFiles(page);
    assert.equal(Object.keys(files).length, 5);
    command("check", `${onDisk(files)}/scene/scene.toml`);
  }));

test("a Tiled project is kept, gives its map's classes their defaults, and is exported without its commands", () =>
  withPage("webgl2", async (page) => {
    const raised = {
      type: "class",
      name: "raised",
      useAs: ["layer"],
      members: [{ name: "z", type: "int", value: 24 }],
    };
    const project = { folders: ["."], commands: [{ command: "/home/secret/run" }], propertyTypes: [raised] };
    const map = tmx("a.tsx", 2, "", tileLayer("deck", 2, 'class="raised"'));
    const text = '[camera]\npitch = 30\n[[layer]]\nname = "map"\nkind = "upright"\nmap = "a.tmx"\noffset = [140, 80]\n';
    const files = { "mine.toml": text, "a.tmx": map, "a.tsx": tsx("a.png"), "a.png": swatch(GREEN) };
    await visitOwn(page, files);
    const flat = await savePng(page);
    await pick(page, { "game.tiled-project": JSON.stringify(project) });
    await notice(page, "Added game.tiled-project.");
    await hasNoProblems(page);
    const picture = await savePng(page);
    assert.ok(difference(picture, flat) > 0);
    assertAlike("classes", picture, native(`${onDisk(await downloadFiles(page))}/mine.toml`, picture));

    const exported = unzipSync(unzipSync(await download(page, "Export"))["scene.zip"] ?? new Uint8Array());
    assert.deepEqual(JSON.parse(`${Buffer.from(exported["game.tiled-project"] ?? [])}`), { propertyTypes: [raised] });
  }));

test("Show in scene stands a sprite at its full height in the demo", () =>
  withPage("webgl2", async (page) => {
    await visitPaused(page);
    await seek(page, 0);
    await page.getByLabel("Size", { exact: true }).selectOption("1");
    await pick(page, { "marker.png": swatch("#ff00fe", 40) });
    await press(page, "Show in scene");
    await eventually(async () => {
      const picture = await savePng(page);
      assert.deepEqual([extentOf(picture, "#ff00fe"), centreColor(picture)], [[40, 40], "#ff00fe"]);
    });
  }));

test("a dropped .vox file is shown as a solid", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": `${plain("#000000")}[camera]\nyaw = 45\npitch = 30\n` });
    await page.getByLabel("Size", { exact: true }).selectOption("1");
    await pick(page, { "cube.vox": vox(Buffer.alloc(0)) });
    await press(page, "Show in scene");
    await hasNoProblems(page);
    // Seen over a corner, a cube is as wide as its diagonal.
    await eventually(async () => {
      const { data, width } = await savePng(page);
      const lit = [...data.keys()].filter((at) => at % 4 < 3 && data[at] !== 0);
      assert.ok(Math.abs(new Set(lit.map((at) => (at >> 2) % width)).size - 8 * Math.SQRT2) < 1.5);
    });
  }));

test("Show in scene lays a map in view, over the ground and under the hero", () =>
  withPage("webgl2", async (page) => {
    const text = `[camera]\nfollow = ["hero"]\n[[layer]]\nname = "ground"\n[[layer]]\nname = "things"\nkind = "upright"
[[sprite]]\nsize = [400, 400]\nposition = [5000, -3000]\npivot = "center"\nlayer = "ground"\ntint = "${BLUE}"
[[sprite]]\nname = "hero"\nsize = [8, 8]\nposition = [5000, -3000]\npivot = "center"\nlayer = "things"\n`;
    await visitOwn(page, { "mine.toml": text });
    await page.getByLabel("Size", { exact: true }).selectOption("1");
    await pick(page, { "ground.tmx": tmx("a.tsx", 4), "a.tsx": tsx("a.png"), "a.png": swatch(GREEN) });
    await answer(page, "Add to this scene's files");
    await page.locator("#file-list li", { hasText: "ground.tmx" }).getByText("Show in scene").click();
    await eventually(async () => {
      const picture = await savePng(page);
      assert.deepEqual([extentOf(picture, GREEN), centreColor(picture)], [[64, 64], "#ffffff"]);
    });
  }));

test("Show in scene replaces the palette that a scene has", () =>
  withPage("webgl2", async (page) => {
    const before = `${plain("#808080")}[palette]\n# file = "old.hex"\ncolors = [\n  "#000000",\n  "#ffffff",\n]\ndither = 0\n`;
    await visitOwn(page, { "mine.toml": before });
    await pick(page, { "two.hex": "7f7f90\nff0000\n" });
    await press(page, "Show in scene");
    await shows(page, "#7f7f90");
    assert.equal(await editorText(page), before.replace(/colors = \[.*\]/s, 'file = "two.hex"'));
  }));
