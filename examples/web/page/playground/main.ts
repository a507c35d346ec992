// The playground: loads what it needs, and connects the page's parts.

import { unzipSync } from "fflate";
import init from "#pixloom";
import { byId, messageOf } from "../common/dom.ts";
import { type Files, fetchBytes, folderOf, stemOf } from "../common/files.ts";
import { Stage } from "../common/stage.ts";
import { ask, askName, dismissAll, notify } from "./dialogs.ts";
import { download, png, zipFiles, zipPage } from "./export.ts";
import { Gallery } from "./gallery.ts";
import { readSources, type Source, sourcesOf } from "./incoming.ts";
import { KeyPanel, tableAfter } from "./keys.ts";
import { Library } from "./library.ts";
import { showProblems, showTabs, showUnsaved } from "./panels.ts";
import { isAbsolute, unusedPath } from "./paths.ts";
import { Pointing } from "./pointing.ts";
import { filesOf, isShipped, type Project } from "./project.ts";
import { trimmed } from "./publish/trim.ts";
import { Receiver } from "./receive.ts";
import { NEW_SHADER, starterText } from "./templates.ts";
import { bytesOf, listed, textOf } from "./text.ts";
import { connectTransport, onDrag } from "./transport.ts";
import { Workspace } from "./workspace.ts";

const STARTER = "assets/starter/";
const FIRST_SCENE = "scenes/demo.toml";

function onClick(id: string, action: () => unknown): void {
  byId(id, HTMLButtonElement).onclick = action;
}

/** Keeps the open project in step with the page's address and with other tabs. */
function connectProjects(workspace: Workspace, first: Project, starter: Files): void {
  const { library } = workspace;
  const addressed = (): Project => library.find(location.hash.slice(1)) ?? first;
  const follow = (): void => {
    const isUnknown = location.hash.length > 1 && !library.find(location.hash.slice(1));
    workspace.open(addressed());
    if (!isUnknown) return;
    history.replaceState(null, "", `#${first.id}`);
    const text = "The scene at that address was deleted, or is kept in another browser. This is the demo.";
    notify(text, { stays: true });
  };
  addEventListener("hashchange", follow);
  workspace.onOpen = (project) => {
    dismissAll();
    if (project !== addressed()) history.pushState(null, "", `#${project.id}`);
    byId("picture", HTMLElement).focus({ preventScroll: true });
  };
  library.onChange = (project) => {
    if (project !== workspace.project) return;
    if (library.find(project.id)) return workspace.catchUp();
    follow();
    notify(`${project.name} was deleted in another tab. This is the demo.`, { stays: true });
  };
  library.onConflict = (project, path, copy) => {
    const text = `Another tab changed the same part of ${path} in ${project.name}. This tab's version is kept as ${copy}.`;
    const action = project === workspace.project ? { label: "Show it", run: () => workspace.show(copy) } : undefined;
    notify(text, { action, stays: true });
  };

  const gallery = new Gallery();
  onClick("choose", () => gallery.show(library.projects, workspace));
  onClick("new-scene", () => workspace.open(library.create("my-scene", "scene.toml", starter)));
  onClick("rename", async () => {
    const { project } = workspace;
    project.name = (await askName(`Rename ${project.name}`, project.name, "Rename")) ?? project.name;
    library.save(project);
    workspace.onChange();
  });
  onClick("discard", async () => {
    const { project } = workspace;
    const verb = isShipped(project) ? "Revert" : "Delete";
    const text = "Your edits and the files that you added to it will be lost.";
    if ((await ask(`${verb} ${project.name}?`, text, verb)) === undefined) return;
    library.discard(project);
    follow();
    if (!isShipped(project)) notify(`${project.name} is deleted. This is the demo.`);
  });
  follow();
}

function connectIncoming(workspace: Workspace, hero: Uint8Array): void {
  const take = async (sources: Source[]): Promise<void> => {
    const { project } = workspace;
    const drop = await readSources(sources);
    if (workspace.project !== project)
      throw new Error(`The files were not added, since you have left ${project.name}.`);
    workspace.reload();
    await new Receiver(drop, workspace, hero).receive();
  };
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
    workspace.requireLoaded("add a shader");
    const path = unusedPath(`${folderOf(workspace.project.entry)}ripple.wgsl`, filesOf(workspace.project));
    workspace.save(new Map([[path, bytesOf(NEW_SHADER)]]));
    workspace.addToScene(path, "params = { reach = 2 }\n");
    workspace.show(path, 1);
  });
}

function connectOutgoing(workspace: Workspace): void {
  onClick("save-png", async () => {
    workspace.flush();
    const picture = await workspace.stage.snapshot();
    if (!picture) throw new Error("There is no picture to save.");
    download(`${workspace.project.name}.png`, png(picture));
  });

  const downloadFiles = (): void => {
    workspace.reload();
    const { project, files, used, loads, isStopped } = workspace;
    download(`${project.name}-files.zip`, zipFiles({ entry: project.entry, files }));
    const absolute = [...used.keys()].filter(isAbsolute);
    if (!loads && !isStopped) {
      notify(`The zip has ${files.size} files. The scene has mistakes, which the pixloom command will report too.`);
    } else if (absolute.length > 0) {
      notify(`The pixloom command will look for ${listed(absolute)} on the disk. Make such paths relative.`, {
        stays: true,
      });
    }
  };
  onClick("download", downloadFiles);
  onClick("rescue", () => {
    const projects = workspace.library.unsaved.map(({ project }) => project);
    if (projects[0] && !projects.includes(workspace.project)) workspace.open(projects[0]);
    downloadFiles();
  });

  onClick("export", async () => {
    workspace.requireLoaded("export it");
    const { project, used } = workspace;
    download(`${project.name}.zip`, await zipPage(project.name, trimmed({ entry: project.entry, files: used })));
    notify(
      "Exported. Upload the zip to itch.io as an HTML game, or unzip it on any static host. " +
        "Hidden layers and unused levels are left out of it, so it is no backup.",
    );
  });
}

function connectPanels(workspace: Workspace): void {
  let trouble: string | undefined;
  const [pointing, keys] = [new Pointing(workspace), new KeyPanel(workspace)];
  pointing.onSelect = () => keys.update(pointing.selectedKey);
  workspace.onCursor = (before) => {
    pointing.selectAfter(before);
    keys.update(pointing.selectedKey ?? tableAfter(before));
  };
  workspace.onChange = () => {
    const { project } = workspace;
    document.title = `${project.name} · Pixloom playground`;
    byId("scene-name", HTMLElement).textContent = project.name;
    byId("rename", HTMLButtonElement).hidden = isShipped(project);
    const discard = byId("discard", HTMLButtonElement);
    discard.textContent = isShipped(project) ? "Revert" : "Delete";
    discard.disabled = project.own.size === 0;
    showTabs(workspace);
    pointing.catchUp();
    keys.update();
    showProblems(workspace, trouble);
  };
  workspace.stage.onTrouble = (message) => {
    trouble = message;
    showProblems(workspace, trouble);
  };
  workspace.library.onSaving = () => showUnsaved(workspace.library);
  onClick("retry", () => workspace.library.retry());
  onClick("run", () => workspace.run());
  onClick("restart", () => workspace.restart());
  onDrag(byId("splitter", HTMLElement), () => ({ clientX }) => {
    document.body.style.setProperty("--source-width", `${(100 * clientX) / innerWidth}%`);
  });
  const save = (): void => {
    if (workspace.library.unsaved.length > 0) workspace.library.retry();
    else notify("Edits are kept in this browser as you make them. The Files tab can download them.");
  };
  pointing.onSave = save;
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
    event.preventDefault();
    save();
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
  const starter = new Map(inStarter.map(([path, bytes]) => [path.slice(STARTER.length), bytes]));

  starter.set("scene.toml", bytesOf(starterText(textOf(starter.get("scene.toml")) ?? "")));

  const library = new Library([first, ...others.sort().map(project)]);
  await library.open();

  const stage = new Stage(byId("picture", HTMLElement));
  const workspace = new Workspace(library, stage, byId("editor", HTMLElement), first);
  document.body.inert = false;
  const updateTransport = connectTransport(stage);
  stage.onTick = () => {
    workspace.tick();
    updateTransport();
  };
  onCrash = () => workspace.stop();
  connectPanels(workspace);
  connectIncoming(workspace, starter.get("hero.png") ?? new Uint8Array());
  connectOutgoing(workspace);
  connectProjects(workspace, first, starter);
}

let onCrash: () => void = () => {};

function report(error: unknown): void {
  if (error instanceof WebAssembly.RuntimeError) {
    notify("Pixloom has crashed.", { action: { label: "Reload", run: () => location.reload() } });
    onCrash();
  } else {
    notify(messageOf(error));
  }
}

addEventListener("error", (event) => report(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  report(event.reason);
});
main().catch((error: unknown) => {
  byId("banner", HTMLElement).textContent = `The playground did not start: ${messageOf(error)}`;
});
