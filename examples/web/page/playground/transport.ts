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

/** Calls `start` when a pointer goes down on `handle`, and the function that it gives while that pointer is dragged. */
export function onDrag(handle: HTMLElement, start: (down: PointerEvent) => (move: PointerEvent) => void): void {
  handle.onpointerdown = (down) => {
    handle.setPointerCapture(down.pointerId);
    const move = start(down);
    handle.onpointermove = (event) => {
      if (handle.hasPointerCapture(event.pointerId)) move(event);
    };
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
    const verb = stage.paused ? "Play" : "Pause";
    if (pause.ariaLabel !== verb) [pause.ariaLabel, pause.title] = [verb, `${verb} (Space)`];
    // While the timeline is in use its end stays put, or it would move under the pointer that drags to it.
    if (!stage.paused || document.activeElement !== timeline || now > Number(timeline.max)) {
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
  const pane = byId("pane", HTMLElement);
  onDrag(byId("grip", HTMLElement), (down) => {
    const { width, height } = holder.getBoundingClientRect();
    // The picture is centred, so it grows on both sides.
    const side = (length: number, moved: number, room: number): number =>
      Math.round(devicePixelRatio * Math.max(LEAST_SIDE, Math.min(length + 2 * moved, room)));
    return ({ clientX, clientY }) => {
      custom = [
        side(width, clientX - down.clientX, pane.clientWidth),
        side(height, clientY - down.clientY, pane.clientHeight),
      ];
      choice.value = "custom";
    };
  });
  const centre = new ResizeObserver(() => {
    const [spareWidth, spareHeight] = [pane.scrollWidth - pane.clientWidth, pane.scrollHeight - pane.clientHeight];
    pane.classList.toggle("pans", spareWidth > 1 || spareHeight > 1);
    pane.scrollTo(spareWidth / 2, spareHeight / 2);
  });
  for (const box of [holder, pane]) centre.observe(box);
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
  // After a click, the keys go on walking the players. Someone who came by the keyboard keeps their place.
  const refocus = (): void => picture.focus({ preventScroll: true });
  for (const id of ["pause", "restart", "save-png"]) {
    byId(id, HTMLButtonElement).addEventListener("click", ({ detail }) => detail > 0 && refocus());
  }
  const choice = byId("size", HTMLSelectElement);
  choice.onpointerdown = () => choice.addEventListener("change", refocus, { once: true });
  return () => {
    for (const update of updates) update();
    const keys = (stage.game ? clustersOf(stage.game) : []).map((cluster) => KEY_NAMES[cluster]);
    const start = document.activeElement === picture ? "Walk" : "Click the picture, then walk";
    const byKeys = `${start} with ${new Intl.ListFormat("en", { type: "disjunction" }).format(keys)}. Q and E turn`;
    const byTouch = picture.closest(".pans") ? "Drag to pan, or choose Fill to walk" : "Drag on the picture to walk";
    setText(
      hint,
      stage.isEditing ? "" : stage.paused ? "Paused" : keys.length === 0 ? "" : hasNoKeys.matches ? byTouch : byKeys,
    );
    setText(
      facts,
      stage.backend ? `${stage.size.join(" × ")} · ${stage.backend === "webgpu" ? "WebGPU" : "WebGL2"}` : "",
    );
  };
}
