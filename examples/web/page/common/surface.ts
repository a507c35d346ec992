// Opens a canvas on the best back end that works.

import { type Backend, Screen } from "#pixloom";
import { element } from "./dom.ts";

export interface Surface {
  readonly canvas: HTMLCanvasElement;
  readonly screen: Screen;
  readonly backend: Backend;
}

/** Tries WebGPU, then WebGL2. `?backend=webgl2` in the page's address goes straight to the second. */
export async function openSurface(): Promise<Surface> {
  const skipsWebGpu = new URLSearchParams(location.search).get("backend") === "webgl2";
  const failures: unknown[] = [];
  for (const backend of skipsWebGpu ? (["webgl2"] as const) : (["webgpu", "webgl2"] as const)) {
    // A canvas keeps its first kind of context, so each try needs its own.
    const canvas = element("canvas");
    canvas.dataset.backend = backend;
    try {
      return { canvas, backend, screen: await Screen.open(canvas, backend) };
    } catch (failure) {
      failures.push(failure);
    }
  }
  throw new AggregateError(failures, "This browser offers neither WebGPU nor WebGL2. Is hardware acceleration off?");
}
