// The dialog in which a scene is chosen.

import { byId, element } from "../common/dom.ts";
import { openScene } from "../common/files.ts";
import { openSurface, type Surface } from "../common/surface.ts";
import { textOf } from "./kinds.ts";
import { filesOf, isShipped, type Project } from "./project.ts";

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
    // The backdrop counts as the dialog itself.
    this.#dialog.onclick = ({ target }) => {
      if (target === this.#dialog || (target instanceof Element && target.closest("a, button"))) this.#dialog.close();
    };
  }

  async show(projects: readonly Project[], current: Project): Promise<void> {
    const blank = new Map<Project, HTMLCanvasElement>();
    const card = (project: Project): HTMLElement => {
      const kept = project.own.size === 0 ? this.#thumbnails.get(project) : undefined;
      const thumbnail = kept ?? element("canvas", { width: WIDTH, height: HEIGHT });
      if (!kept) blank.set(project, thumbnail);
      const title = element("b", {}, project.name);
      if (isShipped(project) && project.own.size > 0) title.append(element("mark", {}, "edited"));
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
      // A scene that cannot be drawn says why when it is opened.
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
    const { game } = openScene(project.entry, filesOf(project));
    if (!game) return;
    try {
      game.time = MOMENT;
      screen.draw(game, WIDTH, HEIGHT);
      thumbnail.getContext("2d")?.drawImage(canvas, 0, 0);
      if (project.own.size === 0) this.#thumbnails.set(project, thumbnail);
    } finally {
      game.free();
    }
  }
}
