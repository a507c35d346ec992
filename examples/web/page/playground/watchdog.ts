// Remembers which scenes hung or crashed the page, so that they are not run again unasked.
//
// A scene is marked in localStorage before it loads, and the mark is removed once it has played for a moment. A page
// that hangs cannot remove it. IndexedDB would not do, since a write there ends in a later task.

import type { Project } from "./project.ts";

/** A scene has survived after this many frames and milliseconds without a stall. */
const [TRIAL_FRAMES, TRIAL_TIME] = [10, 1500];
/** A gap between frames of this many milliseconds is a stall. */
const STALL = 4000;
/** The frames that show a stall to be over. A browser runs a few ahead of a graphics card that is stuck. */
const RECOVERY_FRAMES = 4;

const keyOf = ({ id }: Project): string => `pixloom-running:${id}`;

/** Storage may be turned off or full. Then no edit is kept either, so none can hang a later visit. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Whether a project's last run did not end well, or is still on trial in another tab. */
export function isSuspect(project: Project): boolean {
  return project.own.size > 0 && withStorage((storage) => storage.getItem(keyOf(project)) !== null) === true;
}

export function setSuspect(project: Project, isMarked: boolean): void {
  withStorage((storage) => (isMarked ? storage.setItem(keyOf(project), "") : storage.removeItem(keyOf(project))));
}

/** Runs `draw` with a project marked, and removes the mark if the next frames come in time. */
export async function onTrial(project: Project, draw: () => void): Promise<void> {
  const start = performance.now();
  setSuspect(project, true);
  draw();
  for (let frame = 0; frame < RECOVERY_FRAMES; frame += 1) await new Promise(requestAnimationFrame);
  if (performance.now() - start < STALL || document.hidden) setSuspect(project, false);
}

/** Watches the scene that is being played. */
export class Watchdog {
  #project: Project | undefined;
  #trial: { start: number; frames: number } | undefined;
  #isPlaying = false;
  #lastFrame = 0;
  /** The frames still to come before the last stall is over. */
  #recovering = 0;

  constructor() {
    addEventListener("pagehide", () => this.leave());
    // A hidden page draws no frames, so its trial waits until it is shown.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.leave();
      else if (this.#project) this.start(this.#project);
    });
  }

  get isOnTrial(): boolean {
    return this.#trial !== undefined;
  }

  /** Call it before each load of the scene. `undefined` leaves the last scene's mark as it is. */
  start(project: Project | undefined): void {
    if (project !== this.#project) this.#recovering = 0;
    this.#project = project;
    this.#lastFrame = performance.now();
    this.#trial = project && { start: this.#lastFrame, frames: 0 };
    this.#isPlaying = project !== undefined;
    if (project) setSuspect(project, true);
  }

  /** Call it for each animation frame. */
  tick(): void {
    const now = performance.now();
    if (now - this.#lastFrame > STALL && this.#project) {
      this.start(this.#project);
      this.#recovering = RECOVERY_FRAMES;
    } else if (this.#recovering > 0) {
      this.#recovering -= 1;
    }
    this.#lastFrame = now;
    if (!this.#trial || !this.#project) return;
    this.#trial.frames += 1;
    if (this.#trial.frames < TRIAL_FRAMES || now - this.#trial.start < TRIAL_TIME) return;
    setSuspect(this.#project, false);
    this.#trial = undefined;
  }

  /** Call it when the scene will get no more frames for now. It is marked if the page has just stalled. */
  leave(): void {
    const isWell = this.#recovering === 0 && performance.now() - this.#lastFrame < STALL;
    if (this.#project && this.#isPlaying) setSuspect(this.#project, !isWell);
    [this.#trial, this.#isPlaying] = [undefined, false];
  }
}
