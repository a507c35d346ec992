// The dialog in which a scene is chosen.

import { byId, element } from "../common/dom.ts";
import { openScene } from "../common/files.ts";
import { openSurface, type Surface } from "../common/surface.ts";
import { migrate } from "./migration.ts";
import { filesOf, isShipped, type Project, withChanges } from "./project.ts";
import { textOf } from "./text.ts";
import { isSuspect, onTrial } from "./watchdog.ts";
import type { Workspace } from "./workspace.ts";

const [WIDTH, HEIGHT] = [320, 180];
/** Seconds into a scene at which its thumbnail is drawn. */
const MOMENT = 3;

/** The first sentence of the comment that opens a scene file. */
function summaryOf(project: Project): string {
  const text = textOf(project.own.get(project.entry) ?? project.shipped.get(project.entry)) ?? "";
  const comment = /^(#.*\r?\n)+/.exec(text)?.[0].replace(/^#(:.*|\s*)/gm, "") ?? "";
  return comment.replace(/(?<=\.)\s.*/s, "");
}

export class Gallery {
  readonly #dialog = byId("gallery", HTMLDialogElement);
  /** Of shipped scenes with no edits, which cannot change. */
  readonly #thumbnails = new Map<Project, HTMLCanvasElement>();
  #surface: Promise<Surface> | undefined;

  constructor() {
    const [more, end] = [byId("more-scenes", HTMLElement), byId("shipped-scenes", HTMLElement).nextElementSibling];
    const watcher = new IntersectionObserver((entries) =>
      more.classList.toggle("none", entries.at(-1)?.isIntersecting),
    );
    if (end) watcher.observe(end);
    // The backdrop counts as the dialog itself.
    this.#dialog.onclick = ({ target }) => {
      if (target === this.#dialog || (target instanceof Element && target.closest("a, button"))) this.#dialog.close();
    };
  }

  async show(projects: readonly Project[], { project: current, isStopped }: Workspace): Promise<void> {
    // The open scene is marked as suspect for a moment after each edit.
    const stopped = (project: Project): boolean => (project === current ? isStopped : isSuspect(project));
    const blank = new Map<Project, HTMLCanvasElement>();
    const card = (project: Project): HTMLElement => {
      const kept = project.own.size === 0 ? this.#thumbnails.get(project) : undefined;
      const thumbnail = kept ?? element("canvas", { width: WIDTH, height: HEIGHT });
      const isStopped = stopped(project);
      if (!kept && !isStopped) blank.set(project, thumbnail);
      const title = element("b", {}, project.name);
      if (isShipped(project) && project.own.size > 0) title.append(element("mark", {}, "edited"));
      if (isStopped) title.append(element("mark", {}, "stopped"));
      const link = element("a", { href: `#${project.id}`, ariaCurrent: String(project === current) });
      link.append(thumbnail, title, element("small", {}, summaryOf(project)));
      return link;
    };
    const own = projects.filter((project) => !isShipped(project));
    byId("own-scenes", HTMLElement).replaceChildren(...own.map(card));
    byId("shipped-scenes", HTMLElement).replaceChildren(...projects.filter(isShipped).map(card));
    this.#dialog.showModal();

    for (const [project, thumbnail] of blank) {
      await new Promise(requestAnimationFrame);
      if (!this.#dialog.open) return;
      // Without a device, the list has no thumbnails.
      await this.#draw(project, thumbnail).catch(() => {});
    }
  }

  async #draw(project: Project, thumbnail: HTMLCanvasElement): Promise<void> {
    this.#surface ??= openSurface();
    const { canvas, screen } = await this.#surface;
    if (screen.isLost) {
      this.#surface = undefined;
      return;
    }
    const draw = (): void => {
      const files = withChanges(filesOf(project), project.hasStandIns ? migrate(project).changes : new Map());
      const { game } = openScene(project.entry, files);
      if (!game) return;
      try {
        game.time = MOMENT;
        screen.draw(game, WIDTH, HEIGHT);
        thumbnail.getContext("2d")?.drawImage(canvas, 0, 0);
        if (project.own.size === 0) this.#thumbnails.set(project, thumbnail);
      } catch (error) {
        // A scene that cannot be drawn says why when it is opened.
        if (error instanceof WebAssembly.RuntimeError) throw error;
      } finally {
        game.free();
      }
    };
    if (project.own.size > 0) await onTrial(project, draw);
    else draw();
  }
}
