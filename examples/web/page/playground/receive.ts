// Decides what becomes of new files: a new scene, or a part of the open one.

import { type Files, folderOf, nameOf, openScene, stemOf } from "../common/files.ts";
import { ask, notify } from "./dialogs.ts";
import { bytesOf, type Kind, kindOf } from "./kinds.ts";
import { filesOf, type Project } from "./project.ts";
import { sceneAround } from "./templates.ts";
import type { Workspace } from "./workspace.ts";

/** How many names a question lists. */
const MOST_NAMES = 8;

export function unusedPath(path: string, files: Files): string {
  let candidate = path;
  for (let number = 2; files.has(candidate); number += 1) candidate = path.replace(/(\.\w+)$/, `-${number}$1`);
  return candidate;
}

function listed(paths: readonly string[]): string {
  const rest = paths.length - MOST_NAMES;
  return paths.slice(0, MOST_NAMES).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

/** Gives the new project, if the files make one. `hero` is the sheet that walks about a map. */
export async function receive(files: Files, workspace: Workspace, hero: Uint8Array): Promise<Project | undefined> {
  if (files.size === 0) throw new Error("There are no files in that.");
  const ofKind = (kind: Kind): string[] =>
    [...files].flatMap(([path, bytes]) => (kindOf(path, bytes) === kind && nameOf(path) !== "Cargo.toml" ? path : []));

  const scenes = ofKind("scene").sort();
  if (scenes.length > 0) {
    const chosen = scenes.length > 1 ? await ask("Which scene?", `There are ${scenes.length}.`, ...scenes) : 0;
    const entry = scenes[chosen ?? -1];
    if (entry === undefined) return undefined;
    // `pixloom new` calls every scene scene.toml, so its folder says more.
    const name = (stemOf(entry) === "scene" && nameOf(folderOf(entry).slice(0, -1))) || stemOf(entry);
    return workspace.library.create(name, entry, files);
  }

  const named = new Set([...workspace.reads.keys()].map(nameOf));
  const maps = ofKind("map").sort();
  if (maps.length > 0 && !maps.some((map) => named.has(nameOf(map)))) {
    const answers = [...maps.map((map) => `Play ${nameOf(map)}`), "Add to this scene's files"];
    const chosen = await ask(
      "Start a new scene?",
      "A map can have a scene of its own, with a hero to walk about it.",
      ...answers,
    );
    if (chosen === undefined) return undefined;
    const map = maps[chosen];
    if (map !== undefined) return workspace.library.create(stemOf(map), "scene.toml", withScene(map, files, hero));
  }
  await add(files, workspace);
  return undefined;
}

function withScene(map: string, files: Files, hero: Uint8Array): Files {
  const [whole, heroPath] = [openScene(map, files).game, unusedPath("pixloom-hero.png", files)];
  const text = sceneAround(map, heroPath, whole);
  whole?.free();
  return new Map([...files, [heroPath, hero], ["scene.toml", bytesOf(text)]]);
}

/** Puts files beside the scene. One with the name of a file that the scene reads replaces that. */
async function add(files: Files, workspace: Workspace): Promise<void> {
  const [used, existing] = [[...workspace.used.keys()], filesOf(workspace.project)];
  const placed = new Map<string, Uint8Array>();
  for (const [path, bytes] of files) {
    const beside = folderOf(workspace.project.entry) + path;
    const [namesake, another] = used.filter((source) => `/${source}`.endsWith(`/${path}`));
    placed.set(another === undefined && !existing.has(beside) ? (namesake ?? beside) : beside, bytes);
  }
  const replaced = [...placed.keys()].filter((path) => existing.has(path));
  if (replaced.length > 0) {
    const title = replaced.length > 1 ? `Replace ${replaced.length} files?` : "Replace the file?";
    if ((await ask(title, `The scene already has ${listed(replaced)}.`, "Replace")) === undefined) return;
  }
  workspace.save(placed);

  const nowUsed = workspace.used;
  const offers = [...placed.keys()].filter((path) => !nowUsed.has(path) && workspace.tablesFor(path));
  const [offer, another] = offers;
  const added = `Added ${listed([...files.keys()])}.`;
  if (offer !== undefined && another === undefined) {
    notify(added, { label: "Show in scene", run: () => workspace.addToScene(offer) });
    return;
  }
  notify(added);
  if (offer !== undefined) workspace.show(undefined);
}
