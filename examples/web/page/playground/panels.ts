// What surrounds the editor: its tabs, the list of files and the list of problems.

import { byId, element, messageOf, showChildren } from "../common/dom.ts";
import { extensionOf, nameOf, type Problem } from "../common/files.ts";
import { ask, askName } from "./dialogs.ts";
import { isEditable } from "./kinds.ts";
import type { Library } from "./library.ts";
import { byName, relative } from "./paths.ts";
import { canShow } from "./showing.ts";
import type { Workspace } from "./workspace.ts";

export function showTabs(workspace: Workspace): void {
  const { project, path: current, problems, files } = workspace;
  const shaders = [...files.keys()].filter((path) => extensionOf(path) === "wgsl").sort();
  const tabs = byId("tabs", HTMLElement);
  const paths = [...new Set([project.entry, undefined, ...shaders, current])];
  // The buttons are reused, so that a load keeps the focus on a tab and does not lose a click that is under way.
  for (const spare of [...tabs.children].slice(paths.length)) spare.remove();
  for (const [index, path] of paths.entries()) {
    const tab = tabs.querySelectorAll("button")[index] ?? tabs.appendChild(element("button"));
    const label = path ? nameOf(path) : `Files (${files.size})`;
    if (tab.textContent !== label) tab.textContent = label;
    [tab.title, tab.ariaPressed, tab.onclick] = [path ?? "", String(path === current), () => workspace.show(path)];
    const isFaulty = problems.some(({ file, severity }) => severity === "error" && file === path);
    tab.classList.toggle("faulty", isFaulty);
    if (path === current) tab.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  byId("editor", HTMLElement).hidden = current === undefined;
  byId("tip", HTMLElement).hidden = current !== project.entry;
  byId("files", HTMLElement).hidden = current !== undefined;
  if (current === undefined) showFiles(workspace);
}

function sizeOf({ length }: Uint8Array): string {
  return length < 1000
    ? `${length} B`
    : length < 1e6
      ? `${Math.round(length / 1000)} kB`
      : `${(length / 1e6).toFixed(1)} MB`;
}

function showFiles(workspace: Workspace): void {
  const { project, used } = workspace;
  const missingLike = byName(workspace.missing);
  const ownFirst = (path: string): string => (project.own.has(path) ? "0" : "1") + path;

  const remove = async (path: string, verb: string): Promise<void> => {
    const answer = await ask(`${verb} ${nameOf(path)}?`, "Your version of it will be lost.", verb);
    if (answer !== undefined) workspace.save(new Map([[path, undefined]]));
  };
  const rename = async (path: string): Promise<void> => {
    const written = await askName(`Rename ${nameOf(path)}`, relative(workspace.project.entry, path), "Rename");
    if (written !== undefined) workspace.rename(path, written);
  };
  const row = ([path, bytes]: [string, Uint8Array]): HTMLElement => {
    const name = isEditable(path)
      ? element("button", { className: "link", onclick: () => workspace.show(path) }, path)
      : element("span", {}, path);
    const isUnused = !used.has(path) && workspace.loads;
    const note = isUnused ? " · not used" : "";
    const item = element("li", {}, element("div", {}, name, element("small", {}, sizeOf(bytes) + note)));
    for (const missing of used.has(path) ? [] : missingLike(path)) {
      const move = (): void => {
        const changes = new Map([[missing, workspace.files.get(path)]]);
        workspace.save(changes.set(path, undefined));
      };
      item.append(element("button", { onclick: move }, `Use as ${relative(project.entry, missing)}`));
    }
    if (isUnused && canShow(path, bytes)) {
      item.append(element("button", { onclick: () => workspace.addToScene(path) }, "Show in scene"));
    }
    const verb = project.shipped.has(path) ? "Revert" : "Remove";
    if (project.own.has(path) && path !== project.entry) {
      const renames = element("button", { onclick: () => rename(path), ariaLabel: `Rename ${path}` }, "Rename");
      if (!project.shipped.has(path)) item.append(renames);
      item.append(element("button", { onclick: () => remove(path, verb), ariaLabel: `${verb} ${path}` }, verb));
    }
    return item;
  };
  const files = [...workspace.files].sort(([one], [other]) => ownFirst(one).localeCompare(ownFirst(other)));
  showChildren(byId("file-list", HTMLElement), files.map(row));
}

/** `trouble` is the renderer's, and has no place in a file. */
export function showProblems(workspace: Workspace, trouble: string | undefined): void {
  const problems: Problem[] = [...workspace.problems];
  if (trouble !== undefined) problems.unshift({ severity: "error", message: trouble });

  const row = ({ severity, file, line, message, help, printed }: Problem): HTMLElement => {
    const place = file === undefined ? "" : nameOf(file) + (line === undefined ? "" : `:${line}`);
    const button = element("button", { className: severity }, element("b", {}, place), element("span", {}, message));
    button.title = printed ?? "";
    if (help !== undefined) button.append(element("em", {}, `help: ${help}`));
    if (file !== undefined && isEditable(file)) button.onclick = () => workspace.show(file, line ?? 1);
    return element("li", {}, button);
  };
  showChildren(byId("problems", HTMLElement), problems.map(row));

  byId("stopped", HTMLElement).hidden = !workspace.isStopped;
  byId("save-png", HTMLButtonElement).disabled = !workspace.stage.game;
  const hasMistakes = workspace.problems.some(({ severity }) => severity === "error");
  const stale = workspace.stage.game ? "This is the last version that worked." : "The scene has mistakes.";
  byId("banner", HTMLElement).textContent =
    trouble !== undefined ? "The scene cannot be drawn." : hasMistakes ? stale : "";
}

/** Keeps a sign up for as long as the browser refuses to store something. */
export function showUnsaved({ unsaved }: Library): void {
  const [first] = unsaved;
  byId("unsaved", HTMLElement).hidden = !first;
  if (!first) return;
  const isFull = first.reason instanceof DOMException && first.reason.name === "QuotaExceededError";
  const cause = isFull
    ? "This browser's storage is full."
    : `This browser's storage failed: ${messageOf(first.reason)}`;
  const text = `Not saved: ${unsaved.map(({ project }) => project.name).join(", ")}. ${cause}`;
  const label = byId("unsaved-text", HTMLElement);
  // A screen reader would read it out again at each change.
  if (label.textContent !== text) label.textContent = text;
}
