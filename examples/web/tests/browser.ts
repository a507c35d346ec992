// A static host on the loopback address, and a Chromium that fails a test on any error in its pages.

import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import type { Backend } from "#pixloom";

export const BACKENDS: readonly Backend[] = ["webgpu", "webgl2"];

/** Milliseconds that a test waits for anything. Software drawing on a busy machine is slow. */
const PATIENCE = Number(process.env.PATIENCE ?? 240_000);

/** The host's root. The site is in a sub-folder of it. */
export const folder = mkdtempSync(join(tmpdir(), "pixloom-web-"));
cpSync("dist", join(folder, "site"), { recursive: true });
// A page with no script, from which a test can set up the site's storage.
writeFileSync(join(folder, "blank.html"), '<!doctype html><link rel="icon" href="data:,">');

const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const server = createServer((request, response) => {
  const path = new URL(request.url ?? "/", origin).pathname.replace(/\/$/, "/index.html");
  try {
    const body = readFileSync(join(folder, path));
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
  } catch {
    response.writeHead(404).end();
  }
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

/** Both back ends, drawn by SwiftShader. */
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "",
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-webgpu-adapter=swiftshader",
    "--disable-quic",
    // On a busy machine, a software driver can be slow enough to be taken for a hung one.
    "--disable-gpu-watchdog",
  ],
});

after(async () => {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
});

interface Options extends BrowserContextOptions {
  readonly expectedFaults?: RegExp;
  /** Whether a scene may open stopped. Unless a test is about that, a slow frame must not count as a hang. */
  readonly remembersHangs?: boolean;
}

const FORGET_HANGS = `{
  const set = Storage.prototype.setItem;
  Storage.prototype.setItem = function (key, value) {
    if (!key.startsWith("pixloom-running:")) set.call(this, key, value);
  };
}`;

/** Keeps the last notice's text, since a slow frame can outlast the notice. */
const KEEP_NOTICE = `new MutationObserver(() => {
  globalThis.lastNotice = document.querySelector(".notice span")?.textContent ?? globalThis.lastNotice;
}).observe(document, { childList: true, subtree: true })`;

/** What the page tells its user, which is often why a test waited in vain. */
async function messagesOn(page: Page): Promise<string[]> {
  const shown = page.locator(".notice, #problems, #banner, #stopped, #unsaved, #status").filter({ visible: true });
  // A page that has hung never answers.
  return Promise.race([shown.allInnerTexts().catch(() => []), delay(5000, [], { ref: false })]);
}

/** Runs `use` in a new profile. For WebGL2 it takes WebGPU away, so that the page must fall back. */
export async function withPage(
  backend: Backend,
  use: (page: Page) => Promise<void>,
  { expectedFaults, remembersHangs, ...options }: Options = {},
): Promise<void> {
  const context = await browser.newContext({ viewport: { width: 900, height: 500 }, ...options });
  context.setDefaultTimeout(PATIENCE);
  if (backend === "webgl2") await context.addInitScript("delete Navigator.prototype.gpu");
  if (!remembersHangs) await context.addInitScript(FORGET_HANGS);
  await context.addInitScript(KEEP_NOTICE);
  const faults: string[] = [];
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("console", (message) => {
    if (message.type() === "error" || /INVALID_[A-Z]|\[Invalid /.test(message.text())) faults.push(message.text());
  });
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== origin && !request.url().startsWith("data:")) faults.push(request.url());
  });
  try {
    await use(await context.newPage());
  } catch (error) {
    for (const page of context.pages()) console.error(`${page.url()} says:`, await messagesOn(page));
    throw error;
  } finally {
    await context.close();
    assert.deepEqual(faults.filter((fault) => !expectedFaults?.test(fault)).slice(0, 3), []);
  }
}

/** Repeats a check until it passes, and fails with its last error when patience runs out. */
export async function eventually<T>(check: () => Promise<T>): Promise<T> {
  for (const deadline = Date.now() + PATIENCE; ; ) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      // Chromium drops a page's downloads past ten in a second.
      await delay(120);
    }
  }
}

/** Gives the page a function `loseContext`, which takes its newest device or context away. */
export async function allowLoss(page: Page): Promise<void> {
  await page.addInitScript(`
    globalThis.loseContext = () =>
      document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
    const request = GPUAdapter.prototype.requestDevice;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      const device = await request.call(this, descriptor);
      globalThis.loseContext = () => device.destroy();
      return device;
    };
  `);
}

/** Loses the context, and waits for the canvas that replaces it. */
export async function loseContext(page: Page): Promise<void> {
  await page.evaluate(`document.querySelector("canvas").classList.add("lost"); loseContext()`);
  await eventually(async () => {
    await drawFrame(page);
    assert.equal(await page.locator("canvas:not(.lost)").count(), 1);
  });
}

/** Stops the page's animation frames, but for `drawFrame`. A software driver would fall seconds behind a game. */
export async function holdFrames(page: Page): Promise<void> {
  await page.addInitScript(`{
    const [request, waiting] = [requestAnimationFrame, new Map()];
    let count = 0;
    globalThis.requestAnimationFrame = (callback) => (waiting.set(++count, callback), count);
    globalThis.cancelAnimationFrame = (id) => waiting.delete(id);
    globalThis.drawFrame = async () => {
      const time = await new Promise(request);
      for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(time);
    };
  }`);
}

/** Lets a page whose frames are held draw one. */
export async function drawFrame(page: Page): Promise<void> {
  await page.evaluate("globalThis.drawFrame?.()");
}
