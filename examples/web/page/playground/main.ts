// The playground: loads what it needs, and connects the page's parts.

import { unzipSync } from "fflate";
import init from "#pixloom";
import { byId, messageOf } from "../common/dom.ts";
import { type Files, fetchBytes, folderOf, stemOf } from "../common/files.ts";
import { Stage } from "../common/stage.ts";
import { ask, clearNotice, notify } from "./dialogs.ts";
import { download, zip, zipPage } from "./export.ts";
import { Gallery } from "./gallery.ts";
import { readSources, type Source, sourcesOf } from "./incoming.ts";
import { bytesOf } from "./kinds.ts";
import { showProblems, showTabs } from "./panels.ts";
import { filesOf, isShipped, Library, type Project } from "./project.ts";
import { receive, unusedPath } from "./receive.ts";
import { NEW_SHADER } from "./templates.ts";
import { connectTransport, onDrag } from "./transport.ts";
import { Workspace } from "./workspace.ts";

const STARTER = "assets/starter/";
const FIRST_SCENE = "scenes/demo.toml";

function onClick(id: string, action: () => unknown): void {
  byId(id, HTMLButtonElement).onclick = action;
}

function goTo(project: Project | undefined): void {
  if (project) location.hash = project.id;
}

/** Keeps the open project in step with the page's address and with other tabs. */
function connectProjects(workspace: Workspace, first: Project, starter: Files): void {
  const { library } = workspace;
  const follow = (): void => {
    clearNotice();
    workspace.open(library.projects.get(location.hash.slice(1)) ?? first);
    byId("picture", HTMLElement).focus({ preventScroll: true });
  };
  addEventListener("hashchange", follow);
  library.onChange = (id) => {
    if (id === workspace.project.id) library.projects.has(id) ? workspace.reload() : follow();
  };

  const gallery = new Gallery();
  onClick("choose", () => gallery.show([...library.projects.values()], workspace.project));
  onClick("new-scene", () => {
    const names = new Set([...library.projects.values()].map(({ name }) => name));
    let number = 1;
    while (names.has(`my-scene-${number}`)) number += 1;
    goTo(library.create(`my-scene-${number}`, "scene.toml", starter));
  });
  onClick("discard", async () => {
    const { project } = workspace;
    const verb = isShipped(project) ? "Revert" : "Delete";
    const text = "Your edits and the files that you added to it will be lost.";
    if ((await ask(`${verb} ${project.name}?`, text, verb)) === undefined) return;
    library.discard(project);
    follow();
  });
  follow();
}

function connectIncoming(workspace: Workspace, hero: Uint8Array): void {
  const take = async (sources: Source[]): Promise<void> =>
    goTo(await receive(await readSources(sources), workspace, hero));
  for (const [button, input] of [
    ["add-files", "file-picker"],
    ["add-folder", "folder-picker"],
  ] as const) {
    const picker = byId(input, HTMLInputElement);
    onClick(button, () => picker.click());
    picker.onchange = () => {
      void take([...(picker.files ?? [])]);
      picker.value = "";
    };
  }

  const overlay = byId("drop", HTMLElement);
  const onFiles = (type: "dragover" | "dragleave" | "drop", handle: (transfer: DataTransfer) => unknown): void => {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      handle(event.dataTransfer);
    };
    // Captured, or the editor would paste a dropped file's text.
    addEventListener(type, listener, { capture: true });
  };
  onFiles("dragover", () => overlay.classList.add("shown"));
  onFiles("dragleave", () => overlay.classList.remove("shown"));
  onFiles("drop", (transfer) => {
    overlay.classList.remove("shown");
    void take(sourcesOf(transfer));
  });

  onClick("new-shader", () => {
    const path = unusedPath(`${folderOf(workspace.project.entry)}ripple.wgsl`, filesOf(workspace.project));
    workspace.save(new Map([[path, bytesOf(NEW_SHADER)]]));
    workspace.addToScene(path, "params = { reach = 2 }\n");
    workspace.show(path, 1);
  });
}

function connectOutgoing(workspace: Workspace, wasm: Uint8Array): void {
  onClick("save-png", async () => {
    const picture = await workspace.stage.snapshot();
    if (!picture) throw new Error("There is no picture to save.");
    download(`${workspace.project.name}.png`, picture);
  });
  onClick("download", () => download(`${workspace.project.name}-files.zip`, zip(workspace.files)));
  onClick("export", async () => {
    workspace.reload();
    const { project, problems, used } = workspace;
    if (problems.some(({ severity }) => severity === "error"))
      throw new Error("Fix the scene's mistakes to export it.");
    download(`${project.name}.zip`, await zipPage(project.name, project.entry, used, wasm));
    notify("Exported. Upload the zip to itch.io as an HTML game, or unzip it on any static host.");
  });
}

function connectPanels(workspace: Workspace): void {
  let trouble: string | undefined;
  workspace.onChange = () => {
    const { project } = workspace;
    document.title = `${project.name} · Pixloom playground`;
    byId("scene-name", HTMLElement).textContent = project.name;
    const discard = byId("discard", HTMLButtonElement);
    discard.textContent = isShipped(project) ? "Revert" : "Delete";
    discard.disabled = project.own.size === 0;
    showTabs(workspace);
    showProblems(workspace, trouble);
  };
  workspace.stage.onTrouble = (message) => {
    trouble = message;
    showProblems(workspace, trouble);
  };
  onClick("restart", () => workspace.restart());
  onDrag(byId("splitter", HTMLElement), ({ clientX }) => {
    document.body.style.setProperty("--source-width", `${(100 * clientX) / innerWidth}%`);
  });
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
    event.preventDefault();
    notify("Edits are kept in this browser as you type. The Files tab can download them.");
  });
}

async function main(): Promise<void> {
  const [wasm, examples] = await Promise.all([fetchBytes("pixloom.wasm"), fetchBytes("examples.zip")]);
  await init({ module_or_path: wasm });

  const shipped: Files = new Map(Object.entries(unzipSync(examples)));
  const project = (entry: string): Project => ({ id: entry, name: stemOf(entry), entry, shipped, own: new Map() });
  const first = project(FIRST_SCENE);
  const others = [...shipped.keys()].filter((path) => /^scenes\/[^/]+\.toml$/.test(path) && path !== FIRST_SCENE);
  const inStarter = [...shipped].filter(([path]) => path.startsWith(STARTER));
  const starter: Files = new Map(inStarter.map(([path, bytes]) => [path.slice(STARTER.length), bytes]));

  const library = new Library([first, ...others.sort().map(project)]);
  library.onFailure = (error) => {
    const action = { label: "Download the files", run: () => byId("download", HTMLButtonElement).click() };
    notify(`This browser cannot keep your edits: ${messageOf(error)}`, action);
  };
  // Without storage the playground still works, and the first edit says that it is not kept.
  await library.open().catch(() => {});

  const stage = new Stage(byId("picture", HTMLElement));
  const workspace = new Workspace(library, stage, byId("editor", HTMLElement), first);
  document.body.inert = false;
  connectTransport(stage);
  connectPanels(workspace);
  connectIncoming(workspace, starter.get("hero.png") ?? new Uint8Array());
  connectOutgoing(workspace, wasm);
  connectProjects(workspace, first, starter);
}

function report(error: unknown): void {
  if (!(error instanceof WebAssembly.RuntimeError)) notify(messageOf(error));
  else notify("Pixloom has crashed. Your edits are kept.", { label: "Reload", run: () => location.reload() });
}

addEventListener("error", (event) => report(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  report(event.reason);
});
main().catch((error: unknown) => {
  byId("banner", HTMLElement).textContent = `The playground did not start: ${messageOf(error)}`;
});
