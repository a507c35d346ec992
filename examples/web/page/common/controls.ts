// The keys and the finger that walk sprites, and the keys that turn the camera. Keys go by their place, so any layout works.

import type { Cluster, Game } from "#pixloom";

type Direction = readonly [x: number, y: number];

const [UP, LEFT, DOWN, RIGHT] = [
  [0, -1],
  [-1, 0],
  [0, 1],
  [1, 0],
] as const;

const KEYS: Record<Cluster, Partial<Record<string, Direction>>> = {
  wasd: { KeyW: UP, KeyA: LEFT, KeyS: DOWN, KeyD: RIGHT },
  arrows: { ArrowUp: UP, ArrowLeft: LEFT, ArrowDown: DOWN, ArrowRight: RIGHT },
  ijkl: { KeyI: UP, KeyJ: LEFT, KeyK: DOWN, KeyL: RIGHT },
  numpad: { Numpad8: UP, Numpad4: LEFT, Numpad2: DOWN, Numpad5: DOWN, Numpad6: RIGHT },
};

/** The way that each key turns the camera: 1 is clockwise. */
const TURNS: Partial<Record<string, 1 | -1>> = { KeyQ: -1, KeyE: 1 };

/** CSS pixels that a pointer must move before it steers. */
const DEAD_ZONE = 8;

export function clustersOf(game: Game): Cluster[] {
  return (Object.keys(KEYS) as Cluster[]).filter((cluster) => game.uses(cluster));
}

export class Controls {
  /** Called for each press of a key that turns the camera, and for its repeats. */
  onTurn: (way: 1 | -1, isRepeat: boolean) => void = () => {};

  #clusters: readonly Cluster[] = [];
  readonly #surface: HTMLElement;
  readonly #held = new Set<string>();
  /** For each pointer: the index of the cluster that it steers, where it went down, and how far it has moved. */
  readonly #drags = new Map<number, { steers: number; from: Direction; by: Direction }>();

  /** Listens while `surface` has the focus. */
  constructor(surface: HTMLElement) {
    this.#surface = surface;
    surface.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const way = TURNS[event.code];
      if (way) this.onTurn(way, event.repeat);
      if (!this.#clusters.some((cluster) => KEYS[cluster][event.code])) return;
      event.preventDefault();
      this.#held.add(event.code);
    });
    surface.addEventListener("keyup", (event) => this.#held.delete(event.code));
    surface.addEventListener("blur", () => this.#held.clear());

    surface.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      surface.focus({ preventScroll: true });
      surface.setPointerCapture(event.pointerId);
      let steers = 0;
      while ([...this.#drags.values()].some((drag) => drag.steers === steers)) steers += 1;
      this.#drags.set(event.pointerId, { steers, from: [event.clientX, event.clientY], by: [0, 0] });
    });
    surface.addEventListener("pointermove", (event) => {
      const drag = this.#drags.get(event.pointerId);
      if (drag) drag.by = [event.clientX - drag.from[0], event.clientY - drag.from[1]];
    });
    surface.addEventListener("lostpointercapture", (event) => this.#drags.delete(event.pointerId));
  }

  attach(game: Game): void {
    this.#clusters = clustersOf(game);
    this.#surface.style.touchAction = this.#clusters.length > 0 ? "none" : "";
  }

  /** Walks the game's players, and returns whether any moved. */
  walk(game: Game, seconds: number): boolean {
    const drags = [...this.#drags.values()];
    let moved = false;
    for (const [index, cluster] of this.#clusters.entries()) {
      const pressed = [...this.#held].map((code) => KEYS[cluster][code] ?? ([0, 0] as const));
      const axis = (axis: 0 | 1): number => Math.sign(pressed.reduce((sum, key) => sum + key[axis], 0));
      const drag = drags.find(({ steers }) => steers === index)?.by;
      const [x, y] = drag && Math.hypot(...drag) > DEAD_ZONE ? drag : [axis(0), axis(1)];
      game.walk(cluster, x, y, seconds);
      moved ||= x !== 0 || y !== 0;
    }
    return moved;
  }
}
