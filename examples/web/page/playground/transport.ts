// The controls under the picture: its clock and its size.

import type { Cluster } from "#pixloom";
import { clustersOf } from "../common/controls.ts";
import { byId } from "../common/dom.ts";
import type { Size, Stage } from "../common/stage.ts";

/** The timeline grows by this many seconds when the clock reaches its end. */
const TIMELINE_STEP = 30;
const LEAST_SIDE = 32;

const KEY_NAMES: Record<Cluster, string> = {
  wasd: "W A S D",
  arrows: "the arrow keys",
  ijkl: "I J K L",
  numpad: "the number pad",
};

/** Calls `move` while a pointer that went down on `handle` is dragged. */
export function onDrag(handle: HTMLElement, move: (event: PointerEvent) => void): void {
  handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
  handle.onpointermove = (event) => {
    if (handle.hasPointerCapture(event.pointerId)) move(event);
  };
}

function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Gives the function that brings the controls up to date. */
function clock(stage: Stage): () => void {
  const [pause, timeline] = [byId("pause", HTMLButtonElement), byId("timeline", HTMLInputElement)];
  const time = byId("time", HTMLInputElement);
  const setPaused = (paused: boolean): void => {
    stage.paused = paused;
    pause.ariaLabel = paused ? "Play" : "Pause";
    pause.title = `${pause.ariaLabel} (Space)`;
  };
  pause.onclick = () => setPaused(!stage.paused);
  byId("picture", HTMLElement).addEventListener("keydown", (event) => {
    if (event.code !== "Space") return;
    event.preventDefault();
    if (!event.repeat) pause.click();
  });
  time.onfocus = () => setPaused(true);
  for (const input of [timeline, time]) {
    input.oninput = () => {
      setPaused(true);
      if (input.validity.valid) stage.seek(input.valueAsNumber);
    };
  }
  return () => {
    const now = stage.game?.time ?? 0;
    // While paused the end stays put, or it would move under the pointer that drags to it.
    if (!stage.paused || now > Number(timeline.max)) {
      timeline.max = String(TIMELINE_STEP * (Math.floor(now / TIMELINE_STEP) + 1));
    }
    timeline.valueAsNumber = now;
    if (document.activeElement !== time) time.value = now.toFixed(2);
  };
}

function size(stage: Stage): () => void {
  const [holder, choice] = [byId("holder", HTMLElement), byId("size", HTMLSelectElement)];
  /** In physical pixels. */
  let custom: Size | undefined;
  onDrag(byId("grip", HTMLElement), (event) => {
    // The picture is centred, so it grows on both sides.
    const pane = byId("pane", HTMLElement).getBoundingClientRect();
    const side = (pointer: number, start: number, length: number): number =>
      Math.round(devicePixelRatio * Math.max(LEAST_SIDE, Math.min(2 * (pointer - start) - length, length)));
    custom = [side(event.clientX, pane.x, pane.width), side(event.clientY, pane.y, pane.height)];
    choice.value = "custom";
  });
  return () => {
    const times = Number(choice.value);
    const design = times > 0 ? stage.game?.size : undefined;
    const fixed = design ? [times * design.x, times * design.y] : choice.value === "custom" ? custom : undefined;
    design?.free();
    const [width = "", height = ""] = fixed?.map((side) => `${side / devicePixelRatio}px`) ?? [];
    Object.assign(holder.style, { width, height });
  };
}

/** Gives the function that brings the controls up to date, to be called for each frame. */
export function connectTransport(stage: Stage): () => void {
  const updates = [clock(stage), size(stage)];
  const [picture, hint, facts] = [byId("picture", HTMLElement), byId("hint", HTMLElement), byId("facts", HTMLElement)];
  const hasNoKeys = matchMedia("(hover: none)");
  return () => {
    for (const update of updates) update();
    const keys = (stage.game ? clustersOf(stage.game) : []).map((cluster) => KEY_NAMES[cluster]);
    const start = document.activeElement === picture ? "Walk" : "Click the picture, then walk";
    const byKeys = `${start} with ${new Intl.ListFormat("en", { type: "disjunction" }).format(keys)}. Q and E turn`;
    setText(
      hint,
      keys.length === 0 ? "" : stage.paused ? "Paused" : hasNoKeys.matches ? "Drag on the picture to walk" : byKeys,
    );
    setText(
      facts,
      stage.backend ? `${stage.size.join(" × ")} · ${stage.backend === "webgpu" ? "WebGPU" : "WebGL2"}` : "",
    );
  };
}
