// The script of an exported page. It plays one scene from the scene.zip beside it.

import { unzipSync } from "fflate";
import init from "#pixloom";
import { byId, messageOf } from "../common/dom.ts";
import { fetchBytes, openScene } from "../common/files.ts";
import { Stage } from "../common/stage.ts";

const picture = byId("picture", HTMLElement);
const status = byId("status", HTMLElement);

function say(message: string | undefined): void {
  status.textContent = message ?? "";
}

async function main(): Promise<void> {
  if (location.protocol === "file:") {
    throw new Error("A browser cannot play this from a disk. Upload it, or run a web server in its folder.");
  }
  const [archive] = await Promise.all([fetchBytes("scene.zip"), init({ module_or_path: "pixloom.wasm" })]);
  const { game, problems } = openScene(picture.dataset.scene ?? "", new Map(Object.entries(unzipSync(archive))));
  if (!game) throw new Error(problems.map(({ file, message }) => `${file}: ${message}`).join("\n"));

  const stage = new Stage(picture);
  stage.onTrouble = say;
  stage.play(game);
  say(undefined);
  // A host's frame gives the focus to the window, and not to anything in it.
  addEventListener("focus", () => picture.focus());
  picture.focus();
}

addEventListener("error", (event) => say(event.message));
main().catch((error: unknown) => say(messageOf(error)));
