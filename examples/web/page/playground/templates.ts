// The text that the playground writes into scenes.

import { nameOf } from "../common/files.ts";
import type { Inspected } from "./kinds.ts";
import { quoted } from "./scene-file.ts";

export const NEW_SHADER = `// This runs for each pixel. Colours are sRGB, from 0 to 1.
struct Params {
    reach: f32,
}

fn shade(pixel: Pixel) -> vec4f {
    let sway = params.reach * sin(3.0 * pixel.time + pixel.at.y / 8.0);
    return source(pixel.at + vec2f(sway, 0.0));
}
`;

/** The scene that `pixloom new` writes, with an opening comment that suits a browser. */
export function starterText(text: string): string {
  const comment =
    "# Click the picture and walk with the arrow keys. The picture follows every\n# change that you type here.\n";
  return text.replace(/^(#.*\n)+/, comment);
}

/** A scene in which the starter's hero walks about a map. `loaded` is absent if the map does not load. */
export function sceneAround(map: string, hero: string, loaded: Inspected | undefined): string {
  const [left, top, width, height] = loaded?.area ?? [0, 0, 320, 180];
  const [x, y] = [left + Math.floor(width / 2), top + Math.floor(height / 2)];
  const bounds = loaded ? `bounds = [${loaded.area.join(", ")}]\n` : "";
  return `# A walk about ${quoted(nameOf(map))}.
format = 1

[canvas]
size = [320, 180]
background = "${loaded?.background ?? "#2a1f3d"}"

[camera]
follow = ["hero"]
damping = 0.15
${bounds}# pitch = 30 # try this: it tilts the ground

[image.hero]
file = ${quoted(hero)}
frame_size = [16, 24]
clips.idle = { frames = [0, 1, 2, 0], fps = 2 }
clips.down = { frames = [4, 5, 6, 7], fps = 8 }
clips.up = { frames = [8, 9, 10, 11], fps = 8 }
clips.left = { frames = [12, 13, 14, 15], fps = 8 }
clips.right = { frames = [16, 17, 18, 19], fps = 8 }

[[layer]]
name = "map"
map = ${quoted(map)}

[[layer]]
name = "things"
kind = "upright"

[[sprite]]
name = "hero"
image = "hero"
layer = "things"
position = [${x}, ${y}]
clip = "idle"
walk = { up = "up", down = "down", left = "left", right = "right" }
control = "arrows"
`;
}
