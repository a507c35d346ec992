// Plays a game in an element: the clock, the canvas's size, and a new canvas when a context is lost.

import type { Backend, Editor, Game, Screen } from "#pixloom";
import { Controls } from "./controls.ts";
import { messageOf } from "./dom.ts";
import { openSurface, type Surface } from "./surface.ts";

/** A longer gap between frames is a stall or a hidden tab, and is not played through. In seconds. */
const LONGEST_TICK = 0.25;
/** Milliseconds before a lost context is replaced. It doubles while losses come close together. */
const FIRST_RETRY = 100;
const STABLE_AFTER = 30_000;
/** Milliseconds between checks of whether a snapshot's pixels have arrived. */
const CAPTURE_POLL = 10;
/** CSS pixels for each pixel of the editor's buttons. */
const BUTTON_SCALE = 2;
/** The least room, in those pixels, in which the editor's bars leave a picture. With less, its buttons shrink. */
const LEAST_EDITOR: Size = [220, 180];

export type Size = readonly [width: number, height: number];

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** Rows of sRGB pixels with straight alpha. */
  readonly data: Uint8Array;
}

const pause = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Stage {
  paused = false;
  /** Called after every animation frame, drawn or not. */
  onTick: () => void = () => {};
  /** Called when the reason why nothing can be drawn changes. */
  onTrouble: (message: string | undefined) => void = () => {};

  readonly #frame: HTMLElement;
  readonly #controls: Controls;
  #game: Game | undefined;
  #editor: Editor | undefined;
  #surface: Surface | undefined;
  #trouble: string | undefined;
  /** The size in physical pixels and the pixel ratio of the last drawing. */
  #drawn: readonly [...Size, ratio: number] = [0, 0, 0];
  #isStale = true;
  #lastTick = performance.now();
  #opened = 0;
  #retry = FIRST_RETRY;

  /** The canvas will fill `frame`, which must take the focus and clip its content. */
  constructor(frame: HTMLElement) {
    this.#frame = frame;
    this.#controls = new Controls(frame);
    this.#controls.onTurn = (way, isRepeat) => this.#game?.startTurn(way, isRepeat);
    void this.#open();
    requestAnimationFrame(this.#tick);
  }

  get game(): Game | undefined {
    return this.#game;
  }

  get backend(): Backend | undefined {
    return this.#surface?.backend;
  }

  /** In physical pixels. */
  get size(): Size {
    return [this.#drawn[0], this.#drawn[1]];
  }

  /** Takes over a game, and frees the one before. */
  play(game: Game | undefined): void {
    this.#game?.free();
    this.#game = game;
    if (game) this.#controls.attach(game);
    this.edit(this.#editor);
  }

  get isEditing(): boolean {
    return this.#editor !== undefined;
  }

  /** Shows an editor in place of the game, which waits. The caller frees the editor. */
  edit(editor: Editor | undefined): void {
    this.#editor = editor;
    if (this.#surface) {
      this.#surface.canvas.hidden = !(editor ?? this.#game);
      this.#report(undefined);
    }
    this.redraw();
  }

  redraw(): void {
    this.#isStale = true;
  }

  seek(time: number): void {
    if (this.#game) this.#game.time = time;
    this.#isStale = true;
  }

  /**
   * The picture at its present size, as `pixloom render` draws it, or `undefined` if there is none. It waits for a
   * device that is being opened or replaced.
   */
  async snapshot(): Promise<Picture | undefined> {
    while (this.#game && (this.#surface || this.#trouble === undefined)) {
      const surface = this.#surface;
      if (surface && this.#isUsable(surface)) {
        const [width, height] = this.#physicalSize(surface.screen);
        if (width === 0 || height === 0) break;
        const capture = surface.screen.capture(this.#game, width, height);
        try {
          for (; this.#isUsable(surface); await pause(CAPTURE_POLL)) {
            const data = capture.take();
            if (data) return { width, height, data };
          }
        } finally {
          capture.free();
        }
      }
      await pause(CAPTURE_POLL);
    }
    return undefined;
  }

  #isUsable(surface: Surface): boolean {
    return surface === this.#surface && !surface.screen.isLost;
  }

  async #open(): Promise<void> {
    try {
      const surface = await openSurface();
      this.#frame.querySelector("canvas")?.remove();
      this.#frame.prepend(surface.canvas);
      [this.#surface, this.#drawn, this.#opened] = [surface, [0, 0, 0], performance.now()];
      this.edit(this.#editor);
    } catch (error) {
      this.#report(messageOf(error));
      if (this.#opened > 0) this.#openLater();
    }
  }

  #openLater(): void {
    setTimeout(() => this.#open(), this.#retry);
    this.#retry = Math.min(2 * this.#retry, STABLE_AFTER);
  }

  readonly #tick = (): void => {
    const now = performance.now();
    const seconds = Math.min((now - this.#lastTick) / 1000, LONGEST_TICK);
    this.#lastTick = now;

    if (this.#surface?.screen.isLost) {
      this.#surface.screen.free();
      this.#surface = undefined;
      if (now - this.#opened > STABLE_AFTER) this.#retry = FIRST_RETRY;
      this.#openLater();
    }
    const [surface, game, editor] = [this.#surface, this.#game, this.#editor];
    if (surface && editor) {
      this.#draw(surface, (width, height) => {
        const fitting = Math.floor(Math.min(width / LEAST_EDITOR[0], height / LEAST_EDITOR[1]));
        editor.resize(width, height, Math.min(Math.round(BUTTON_SCALE * devicePixelRatio), fitting));
        surface.screen.drawEditor(editor, width, height);
      });
      this.#isStale = false;
    } else if (surface && game) {
      // What moves in this frame is drawn in the next as well, where it may have come to rest.
      const turns = game.advanceTurn(seconds);
      const moves = (!this.paused && (this.#controls.walk(game, seconds) || game.isAnimated)) || turns;
      if (!this.paused) game.time += seconds;
      this.#isStale ||= moves;
      this.#draw(surface, (width, height) => surface.screen.draw(game, width, height));
      this.#isStale = moves;
    }
    this.onTick();
    requestAnimationFrame(this.#tick);
  };

  #physicalSize({ largestSide }: Screen): Size {
    const box = this.#frame.getBoundingClientRect();
    const physical = (length: number): number => Math.min(Math.round(length * devicePixelRatio), largestSide);
    return [physical(box.width), physical(box.height)];
  }

  #draw({ canvas, screen }: Surface, draw: (width: number, height: number) => void): void {
    const wanted = [...this.#physicalSize(screen), devicePixelRatio] as const;
    const [width, height, ratio] = wanted;
    const isResized = wanted.some((value, index) => value !== this.#drawn[index]);
    if (width > 0 && height > 0 && (this.#isStale || isResized)) {
      this.#drawn = wanted;
      try {
        draw(width, height);
      } catch (error) {
        if (error instanceof WebAssembly.RuntimeError) throw error;
        this.#report(messageOf(error));
        return;
      }
      if (isResized) this.#report(undefined);
      // One canvas pixel to each physical pixel. Layout rounds lengths down, hence the hundredth.
      canvas.style.width = `${(width + 0.01) / ratio}px`;
      canvas.style.height = `${(height + 0.01) / ratio}px`;
    }
    // The first error gives the cause. Later ones only say that what it concerned is invalid.
    const error = screen.takeError();
    this.#report(this.#trouble ?? error);
  }

  #report(trouble: string | undefined): void {
    if (trouble === this.#trouble) return;
    this.#trouble = trouble;
    this.onTrouble(trouble);
  }
}
