// The playground's layout and controls, on a desk and on a phone, and the pages that it links to.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { eventually, origin, withPage } from "./browser.ts";
import { startEditing } from "./editor.ts";
import { centreColor, extentOf, screenshot, swatch } from "./pictures.ts";
import {
  editorText,
  hasNoProblems,
  notice,
  plain,
  press,
  savePng,
  showing,
  shows,
  visit,
  visitOwn,
  visitPaused,
  write,
} from "./playground.ts";

const phone = (width: number, height: number) => ({ viewport: { width, height }, isMobile: true, hasTouch: true });

async function boxOf(page: Page, selector: string): Promise<{ x: number; y: number; width: number; height: number }> {
  const box = await page.locator(selector).boundingBox();
  assert.ok(box, selector);
  return box;
}

test("on a phone, upright or sideways, every control is on the screen and fits a finger", () =>
  withPage(
    "webgl2",
    async (page) => {
      await visitOwn(page, { "mine.toml": plain("#336fae") });
      for (const [width, height] of [
        [320, 568],
        [667, 331],
        [700, 500],
      ] as const) {
        await page.setViewportSize({ width, height });
        await eventually(async () => {
          for (const control of await page.locator("header button, .transport > *").filter({ visible: true }).all()) {
            const box = await control.boundingBox();
            const fits = box && box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height;
            assert.ok(
              fits && Math.min(box.width, box.height) >= 44,
              `${await control.getAttribute("id")} at ${width}: ${JSON.stringify(box)}`,
            );
          }
          assert.ok((await boxOf(page, "#picture")).height >= 170);
          assert.ok((await boxOf(page, "#timeline")).width >= (width > 320 ? 120 : 60));
        });
      }
    },
    phone(320, 568),
  ));

test("on a phone, upright or sideways, the editor's bars leave room for the picture", () =>
  withPage(
    "webgl2",
    async (page) => {
      await visitOwn(page, { "mine.toml": plain("#336fae") });
      await startEditing(page);
      for (const [width, height] of [
        [360, 640],
        [667, 331],
      ] as const) {
        await page.setViewportSize({ width, height });
        await eventually(async () => {
          const [across, down] = extentOf(await screenshot(page), "#336fae");
          assert.ok(Math.abs(across / 2 - (await boxOf(page, "#picture")).width) < 2 && down / 2 >= 75, `${down}`);
        });
      }
    },
    { ...phone(360, 640), deviceScaleFactor: 2 },
  ));

const walker = (control: string, tint: string, y: number): string =>
  `[[sprite]]\nsize = [8, 8]\nposition = [160, ${y}]\npivot = "center"\ncontrol = "${control}"\ntint = "${tint}"\n`;

test("a finger keeps its player when the other is lifted, and pans a picture that is larger than its pane", () =>
  withPage(
    "webgl2",
    async (page) => {
      await visitOwn(page, { "mine.toml": walker("wasd", "#a3d063", 90) + walker("arrows", "#419bc8", 40) });
      const browser = await page.context().newCDPSession(page);
      const touch = (
        type: "touchStart" | "touchMove" | "touchEnd",
        ...touchPoints: { id: number; x: number; y: number }[]
      ) => browser.send("Input.dispatchTouchEvent", { type, touchPoints });
      const [first, second] = [
        { id: 1, x: 60, y: 120 },
        { id: 2, x: 200, y: 120 },
      ];
      const showsSecond = (isShown: boolean): Promise<void> =>
        eventually(async () => assert.equal(extentOf(await screenshot(page, "#picture"), "#419bc8")[0] > 0, isShown));
      await showsSecond(true);
      await touch("touchStart", first);
      await touch("touchStart", first, second);
      await touch("touchEnd", first);
      await touch("touchMove", { ...second, y: 70 });
      await showsSecond(false);
      await touch("touchEnd");
      const picture = await savePng(page);
      assert.deepEqual([centreColor(picture), extentOf(picture, "#419bc8")], ["#a3d063", [0, 0]]);

      await page.getByLabel("Size", { exact: true }).selectOption("3");
      await page.waitForSelector("#pane.pans");
      const [pane, holder] = [await boxOf(page, "#pane"), await boxOf(page, "#holder")];
      assert.ok(Math.abs(pane.x + pane.width / 2 - holder.x - holder.width / 2) <= 1);
      // The compositor learns a frame later that a finger may pan.
      await eventually(async () => {
        await touch("touchStart", second);
        for (const x of [170, 130, 90]) await touch("touchMove", { ...second, x });
        await touch("touchEnd");
        assert.ok((await boxOf(page, "#holder")).x < holder.x - 20);
      });
    },
    phone(360, 640),
  ));

test("Restart works through a mistake, the controls leave the keys with the picture, and the timeline shrinks again", () =>
  withPage("webgl2", async (page) => {
    const text = walker("wasd", "#a3d063", 90);
    await visitOwn(page, { "mine.toml": text });
    await write(page, `${text}oops`);
    await page.waitForSelector("#problems .error");
    await eventually(async () => {
      await page.locator("#picture").press("KeyD", { delay: 200 });
      assert.equal(centreColor(await savePng(page)), "#000000");
    });
    await page.getByLabel("Seconds").fill("5000");
    const end = async (): Promise<number> => Number(await page.getAttribute("#timeline", "max"));
    await eventually(async () => assert.ok((await end()) > 5000));
    await press(page, "Restart");
    assert.equal(await page.evaluate("document.activeElement.id"), "picture");
    await eventually(async () => assert.equal(await end(), 30));
    await shows(page, "#a3d063");

    const [before, grip] = [await boxOf(page, "#holder"), await boxOf(page, "#grip")];
    await page.mouse.move(grip.x + 6, grip.y + 6);
    await page.mouse.down();
    await page.mouse.move(grip.x + 1, grip.y + 6);
    await page.mouse.up();
    await eventually(async () => assert.equal(Math.round(before.width - (await boxOf(page, "#holder")).width), 10));

    assert.equal(await page.textContent("#hint"), "Paused");
    await press(page, "Play");
    assert.equal(await page.evaluate("document.activeElement.id"), "picture");
    await page.focus("#size");
    await page.dispatchEvent("#size", "pointerdown");
    await page.selectOption("#size", "1");
    assert.equal(await page.evaluate("document.activeElement.id"), "picture");
    await press(page, "Pause");
    await visit(page, "scenes/rotation-chunky.toml");
    await page.getByRole("button", { name: "Pause" }).waitFor();
  }));

test("a file is renamed with its mentions, and a second shader gets tables of its own", () =>
  withPage("webgl2", async (page) => {
    const shader = "fn shade(pixel: Pixel) -> vec4f { return source(pixel.at); }";
    const text = `${showing("a.png")}[shader.ripple]\nfile = "b.wgsl"\n`;
    await visitOwn(page, { "mine.toml": text, "a.png": swatch("#a3d063"), "b.wgsl": shader });
    await press(page, "Files (3)");
    await press(page, "Rename a.png");
    await page.getByLabel("Name", { exact: true }).fill("art/grass.png");
    await page.keyboard.press("Enter");
    await page.locator("#file-list").getByText("art/grass.png").waitFor();
    await press(page, "+ Shader");
    await hasNoProblems(page);
    await page.click('#tabs [title="mine.toml"]');
    assert.match(await editorText(page), /"art\/grass\.png".*\[shader\.ripple-2\]/s);
  }));

test("an unknown scene is not silently the demo, the list shows that it goes on, and the manual is a click away", () =>
  withPage("webgl2", async (page) => {
    await visitPaused(page, "gone", "scenes/demo.toml");
    await notice(page, "was deleted, or is kept in another browser");
    // This is one call, since each would wait for the frames in which further scenes get their thumbnails.
    const showsMore = await page.evaluate(async () => {
      document.getElementById("choose")?.click();
      const thumbnail = document.querySelector<HTMLCanvasElement>("#shipped-scenes canvas")?.getContext("2d");
      while (thumbnail?.getImageData(160, 90, 1, 1).data[3] !== 255) await new Promise(requestAnimationFrame);
      const isShown = document.getElementById("more-scenes")?.checkVisibility({ visibilityProperty: true });
      document.getElementById("new-scene")?.click();
      document.getElementById("pause")?.click();
      return isShown;
    });
    assert.ok(showsMore);
    await page.locator(".cm-line", { hasText: "# Click the picture" }).waitFor();
    await page.goto(new URL((await page.getAttribute("#tip a", "href")) ?? "", page.url()).href);
    await page.getByRole("link", { name: "Contents" }).click();
    await page.locator('a[href="docs/web.html"]').first().click();
    await page.waitForSelector("h2#export");
  }));

test("the co-op page says why it does not start", async () => {
  const says = async (page: Page, text: string): Promise<void> => {
    await page.goto(`${origin}/site/coop/`);
    await page.locator("#status", { hasText: text }).waitFor();
    assert.ok(await page.isVisible('a[href="../index.html"]'));
  };
  await withPage("webgl2", (page) => says(page, "needs a keyboard"), phone(360, 640));
  await withPage(
    "webgl2",
    async (page) => {
      await page.route("**/games.wasm", (route) => route.fulfill({ status: 503 }));
      await says(page, "answered 503");
      await page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
      await says(page, "neither WebGPU nor WebGL2");
    },
    { expectedFaults: /503/ },
  );
});
