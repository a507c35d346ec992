// Starts the example game that the page names, or says why it cannot run here.

import { byId, element, messageOf } from "../common/dom.ts";

interface Bindings {
  default(options: { module_or_path: Response }): Promise<unknown>;
}

const status = byId("status", HTMLElement);

async function hasAdapter(): Promise<boolean> {
  // The game takes WebGPU whenever the browser offers it.
  if (new URLSearchParams(location.search).get("backend") === "webgl2")
    Reflect.deleteProperty(Navigator.prototype, "gpu");
  const gpu = Reflect.get(navigator, "gpu") as { requestAdapter(): Promise<unknown> } | undefined;
  return Boolean((await gpu?.requestAdapter()) ?? element("canvas").getContext("webgl2"));
}

async function main(): Promise<void> {
  if (!(await hasAdapter()))
    throw new Error("this browser offers neither WebGPU nor WebGL2. Is hardware acceleration off?");
  if (document.body.dataset.game === "coop" && matchMedia("(hover: none)").matches) {
    status.textContent = "This game needs a keyboard. For touch, there is ";
    status.append(element("a", { href: "../tactics/index.html" }, "the tactics game"), ".");
    const play = byId("play", HTMLButtonElement);
    play.hidden = false;
    await new Promise((resolve) => play.addEventListener("click", resolve));
    [play.hidden, status.textContent] = [true, "Loading…"];
  }
  const [bindings, module]: [Bindings, Response] = await Promise.all([
    import(`${new URL("games.js", import.meta.url)}`),
    fetch(new URL("games.wasm", import.meta.url)),
  ]);
  if (!module.ok) throw new Error(`the server answered ${module.status}.`);
  await bindings.default({ module_or_path: module });
}

main().catch((error: unknown) => {
  status.textContent = `The game did not start: ${messageOf(error)}`;
});
