// The playground keeps work: through full storage, other tabs, hangs, and from its first version.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { eventually, origin, withPage } from "./browser.ts";
import { command, extentOf, swatch } from "./pictures.ts";
import {
  answer,
  download,
  downloadFiles,
  editorText,
  hasNoProblems,
  isStored,
  notice,
  onDisk,
  opens,
  pick,
  plain,
  press,
  reload,
  savePng,
  showing,
  shows,
  storeAsVersion1,
  visit,
  visitOwn,
  visitPaused,
  write,
} from "./playground.ts";

const hasText = (page: Page, text: string): Promise<void> =>
  eventually(async () => assert.equal(await editorText(page), text));

test("edits outlast a reload and another scene, reach other tabs, and go only when confirmed", () =>
  withPage("webgl2", async (page) => {
    await visitPaused(page, "scenes/shop.toml");
    await write(page, plain("#336fae"));
    await shows(page, "#336fae");
    await reload(page);
    await shows(page, "#336fae");
    await visit(page, "scenes/rotation-chunky.toml");
    await visit(page, "scenes/shop.toml");
    await shows(page, "#336fae");

    const other = await page.context().newPage();
    await visit(other, "scenes/shop.toml");
    await write(other, plain("#cf4b4b"));
    await page.locator(".cm-content", { hasText: "#cf4b4b" }).waitFor();
    await other.close();

    await press(page, "Revert");
    await answer(page, "Cancel");
    await shows(page, "#cf4b4b");
    await press(page, "Revert");
    await answer(page, "Revert");
    await page.waitForSelector("#discard:disabled");
    assert.match(await page.innerText(".cm-content"), /format = 1/);
  }));

test("a save that passes the quota keeps a sign up, and is tried again", () =>
  withPage("webgl2", async (page) => {
    await page.addInitScript("StorageManager.prototype.persist = async () => (globalThis.askedToPersist = true)");
    const browser = await page.context().newCDPSession(page);
    await page.goto(`${origin}/blank.html`);
    await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 500_000 });
    await visitOwn(page, { "mine.toml": plain("#000000") });

    const noise = new PNG({ width: 600, height: 600 });
    randomBytes(noise.data.length).copy(noise.data);
    await pick(page, { "big.png": PNG.sync.write(noise), "small.png": swatch("#a3d063") });
    await notice(page, "Added");
    await page.locator("#unsaved:visible", { hasText: /Not saved: mine.*full/ }).waitFor();
    assert.equal(await page.evaluate("askedToPersist"), true);

    await browser.send("Storage.overrideQuotaForOrigin", { origin });
    await page.waitForSelector("#unsaved", { state: "hidden" });
    await reload(page);
    assert.deepEqual(Object.keys(await downloadFiles(page)).sort(), ["big.png", "mine.toml", "small.png"]);
  }));

test("a file that does not fit holds back neither the text nor a smaller file", () =>
  withPage("webgl2", async (page) => {
    // Chromium counts a refused write against a small quota for a while, so here the limit is on each file.
    await page.addInitScript(`
      const put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (value) {
        if (value.path === "big.png") throw new DOMException("", "QuotaExceededError");
        return put.call(this, value);
      };
    `);
    await visitOwn(page, { "mine.toml": "" });
    await pick(page, { "big.png": swatch("#419bc8", 400), "small.png": swatch("#a3d063") });
    await page.waitForSelector("#unsaved:visible");
    await page.click(`#tabs [title="mine.toml"]`);
    await write(page, showing("small.png"));
    const other = await page.context().newPage();
    await visit(other, "mine", "mine.toml");
    await shows(other, "#a3d063");
    await hasNoProblems(other);
    await other.close();
    assert.ok(await page.isVisible("#unsaved"));
  }));

test("with storage off, the sign outlasts other notices and offers the files", () =>
  withPage("webgl2", async (page) => {
    await page.addInitScript(`
      IDBFactory.prototype.open = () => { throw new DOMException("It is turned off.", "SecurityError"); };
      Object.defineProperty(window, "localStorage", { get: IDBFactory.prototype.open });
    `);
    await visit(page, "scenes/rotation-chunky.toml");
    await write(page, plain("#336fae"));
    await pick(page, { "x.png": swatch("#a3d063") });
    await notice(page, "Added x.png");
    await page.locator("#unsaved:visible", { hasText: /rotation-chunky.*turned off/ }).waitFor();
    const files = unzipSync(await download(page, "Download"));
    assert.deepEqual(Object.keys(files).sort(), ["scenes/rotation-chunky.toml", "scenes/x.png"]);
  }));

test("a shipped scene that was left with a mistake downloads with all its files", () =>
  withPage("webgl2", async (page) => {
    await visitPaused(page);
    const whole = Object.keys(await downloadFiles(page)).sort();
    await page.click(`#tabs [title="scenes/demo.toml"]`);
    await page.locator(".cm-content").press("ControlOrMeta+End");
    await page.keyboard.insertText("oops");
    await reload(page);
    assert.ok(whole.length > 20);
    assert.deepEqual(Object.keys(await downloadFiles(page)).sort(), whole);
    await notice(page, "has mistakes");
  }));

const CAMERA = "[camera]\npitch = 30\nzoom = 1\n\n# notes";

/** Opens `mine` in a second tab too. The first hears nothing from it, as when it is stalled or frozen. */
async function withDeafTab(page: Page): Promise<Page> {
  await page.addInitScript(`Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} })`);
  await visitOwn(page, { "mine.toml": CAMERA });
  const other = await page.context().newPage();
  await visit(other, "mine", "mine.toml");
  return other;
}

test("a tab that has missed another's edit merges with it", () =>
  withPage("webgl2", async (page) => {
    const other = await withDeafTab(page);
    await write(other, CAMERA.replace("30", "60"));
    await reload(other);
    await page.locator(".cm-content").press("ControlOrMeta+End");
    await page.keyboard.type(" of mine");
    const merged = `${CAMERA.replace("30", "60")} of mine`;
    for (const tab of [page, other]) await hasText(tab, merged);
    await reload(page);
    await hasText(page, merged);
  }));

test("two tabs that change one value keep both versions", () =>
  withPage("webgl2", async (page) => {
    const other = await withDeafTab(page);
    await write(other, CAMERA.replace("30", "60"));
    await reload(other);
    await write(page, CAMERA.replace("30", "45"));
    await notice(page, "kept as mine-conflict.toml");
    await reload(page);
    const files = await downloadFiles(page);
    assert.equal(`${Buffer.from(files["mine.toml"] ?? [])}`, CAMERA.replace("30", "60"));
    assert.equal(`${Buffer.from(files["mine-conflict.toml"] ?? [])}`, CAMERA.replace("30", "45"));
  }));

test("an edit outlasts the deletion of its scene in another tab", () =>
  withPage("webgl2", async (page) => {
    await page.addInitScript(`Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} })`);
    await visitOwn(page, { "mine.toml": "", "a.png": swatch("#a3d063") });
    const other = await page.context().newPage();
    await visit(other, "mine", "mine.toml");
    await press(other, "Delete");
    await answer(other, "Delete");
    await other.locator("#scene-name", { hasText: "demo" }).waitFor({ state: "attached" });
    await isStored(other);
    await other.close();
    await write(page, showing("a.png"));
    await reload(page);
    await shows(page, "#a3d063");
  }));

test("another tab's edit leaves the cursor and the undo history", () =>
  withPage("webgl2", async (page) => {
    await visitOwn(page, { "mine.toml": CAMERA });
    const other = await page.context().newPage();
    await visit(other, "mine", "mine.toml");
    await page.locator(".cm-content").press("ControlOrMeta+End");
    await page.keyboard.insertText(" a");
    await hasText(other, `${CAMERA} a`);
    const theirs = CAMERA.replace("30", "62.5");
    await write(other, `${theirs} a`);
    await hasText(page, `${theirs} a`);
    await page.keyboard.insertText("b");
    await hasText(page, `${theirs} ab`);
    for (const _ of [1, 2]) await page.keyboard.press("ControlOrMeta+z");
    await hasText(page, theirs);
  }));

test("going back cancels a question about the scene that was open", () =>
  withPage("webgl2", async (page) => {
    const files = { "mine.toml": "", "a.png": swatch("#a3d063") };
    await storeAsVersion1(page, { id: "second", name: "second", entry: "mine.toml" }, files);
    await visitOwn(page, files);
    await page.evaluate(`location.hash = "second"`);
    await page.locator("#scene-name", { hasText: "second" }).waitFor();
    await press(page, "Files (2)");
    await press(page, "Remove a.png");
    await page.getByRole("dialog").waitFor();
    await page.goBack();
    await page.locator("#scene-name", { hasText: "mine" }).waitFor();
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    assert.deepEqual(Object.keys(await downloadFiles(page)).sort(), ["a.png", "mine.toml"]);
  }));

test("a scene that hung its page opens stopped, with its text, and the list of scenes does not run it", () =>
  withPage(
    "webgl2",
    async (page) => {
      // Loading a text with this word stands for whatever may hang a page.
      await page.context().addInitScript(`
      const set = Uint8Array.prototype.set;
      Uint8Array.prototype.set = function (from, ...rest) {
        if (from instanceof Uint8Array && from.length < 99 && new TextDecoder().decode(from).startsWith("# hang")) {
          console.log("hanging");
          for (;;);
        }
        return set.call(this, from, ...rest);
      };
    `);
      await storeAsVersion1(page, { id: "mine", name: "mine", entry: "mine.toml" }, { "mine.toml": "# hang" });
      const hanging = page.waitForEvent("console", (message) => message.text() === "hanging");
      await page.goto(`${origin}/site/#mine`, { waitUntil: "commit" });
      await hanging;
      const next = await page.context().newPage();
      await page.close();

      await visit(next, "mine", "mine.toml");
      await next.waitForSelector("#stopped:visible");
      assert.equal(await editorText(next), "# hang");
      await next.click("#choose");
      await next.locator("#own-scenes mark", { hasText: "stopped" }).waitFor();
      await next.keyboard.press("Escape");
      await next.waitForSelector("#gallery", { state: "hidden" });

      await write(next, plain("#336fae"));
      await press(next, "Run");
      await shows(next, "#336fae");
      await next.waitForFunction(() => localStorage.getItem("pixloom-running:mine") === null);
    },
    { remembersHangs: true },
  ));

test("a scene that another tab is trying has no picture to save, and starts once it has survived there", () =>
  withPage(
    "webgl2",
    async (page) => {
      await storeAsVersion1(page, { id: "mine", name: "mine", entry: "mine.toml" }, { "mine.toml": plain("#336fae") });
      await page.evaluate(`localStorage.setItem("pixloom-running:mine", "")`);
      const other = await page.context().newPage();
      // The mark reaches another process some time after it is set.
      await other.goto(`${origin}/blank.html`);
      await other.waitForFunction(() => localStorage.length > 0);
      await visit(other, "mine", "mine.toml");
      await other.waitForSelector("#stopped:visible");
      assert.ok(await other.isDisabled("#save-png"));
      await page.evaluate("localStorage.clear()");
      await shows(other, "#336fae");
    },
    { remembersHangs: true },
  ));

test("work saved as version 1 opens whole, and its stand-ins get their real paths", () =>
  withPage("webgl2", async (page) => {
    const text = showing("../art/a.png", 100) + showing("b.png") + showing("cave/b.png", 220);
    const files = { "a.png": swatch("#a3d063"), "b.png": swatch("#419bc8"), "notes.pdf": "%PDF-1.4" };
    // The mistake hides the scene's paths until it is mended.
    await storeAsVersion1(
      page,
      { id: "old", name: "Old game", entry: "s.toml" },
      { ...files, "s.toml": `${text}oops` },
    );
    const edit = { "scenes/shop.toml": showing("art/c.png"), "scenes/c.png": swatch("#cc6692") };
    await storeAsVersion1(page, { id: "scenes/shop.toml", name: "shop", entry: "scenes/shop.toml" }, edit);

    await visit(page, "scenes/shop.toml");
    await shows(page, "#cc6692");
    await visit(page, "old", "s.toml");
    assert.equal(await page.textContent("#scene-name"), "Old game");
    await write(page, text);
    await notice(page, "a.png as ../art/a.png");
    await reload(page);
    await opens(page, "s.toml");
    await page.getByLabel("Size", { exact: true }).selectOption("1");
    await eventually(async () => {
      const picture = await savePng(page);
      assert.deepEqual(
        [extentOf(picture, "#a3d063"), extentOf(picture, "#419bc8")],
        [
          [16, 16],
          [76, 16],
        ],
      );
    });
    const zipped = await downloadFiles(page);
    const paths = ["art/a.png", "scene/b.png", "scene/cave/b.png", "scene/notes.pdf", "scene/s.toml"];
    assert.deepEqual(Object.keys(zipped).sort(), paths);
    command("check", `${onDisk(zipped)}/scene/s.toml`);

    // From here on, nothing stands in.
    await page.click(`#tabs [title="s.toml"]`);
    await write(page, showing("dungeon/b.png"));
    await page.locator("#problems", { hasText: "add b.png" }).waitFor();
  }));
