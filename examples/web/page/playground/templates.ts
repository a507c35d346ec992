// The text that the playground writes into scenes.

import type { Game } from "#pixloom";
import { nameOf, stemOf } from "../common/files.ts";
import type { Kind } from "./kinds.ts";

/** A JSON string is a TOML string, except that TOML escapes DEL too. */
const quoted = (text: string): string => JSON.stringify(text).replaceAll("\x7f", "\\u007f");

function centreOf(game: Game | undefined): readonly [number, number] {
  const { x, y } = game?.centre ?? { x: 160, y: 90 };
  return [Math.round(x), Math.round(y)];
}

export const NEW_SHADER = `// This runs for each pixel. Colours are sRGB, from 0 to 1.
struct Params {
    reach: f32,
}

fn shade(pixel: Pixel) -> vec4f {
    let sway = params.reach * sin(3.0 * pixel.time + pixel.at.y / 8.0);
    return source(pixel.at + vec2f(sway, 0.0));
}
`;

/** Tables that show a file in the middle of a game's picture. `path` counts from the scene's folder. */
export function tablesFor(kind: Kind, path: string, game: Game | undefined, params = ""): string | undefined {
  const [file, name, position] = [quoted(path), quoted(stemOf(path)), `position = [${centreOf(game).join(", ")}]`];
  switch (kind) {
    case "image":
      return `[[sprite]]\nimage = ${file}\n${position}\npivot = "center"\n`;
    case "font":
      return `[[text]]\ntext = "The quick brown fox"\nfont = ${file}\n${position}\npivot = "center"\n`;
    case "map":
      return `[[layer]]\nname = ${name}\nmap = ${file}\n`;
    case "palette":
      return `[palette]\nfile = ${file}\n`;
    case "shader":
      return `[shader.${/^"[\w-]+"$/.test(name) ? stemOf(path) : name}]\nfile = ${file}\n${params}\n[[effect]]\nshader = ${name}\n`;
    default:
      return undefined;
  }
}

/** A scene in which the starter's hero walks about a map. `whole` shows that map, if it loads. */
export function sceneAround(map: string, hero: string, whole: Game | undefined): string {
  const [x, y] = centreOf(whole);
  const size = whole?.size;
  const corner = size && [x - Math.floor(size.x / 2), y - Math.floor(size.y / 2)];
  const bounds = size && corner ? `bounds = [${[...corner, size.x, size.y].join(", ")}]\n` : "";
  return `# A walk about ${quoted(nameOf(map))}.
format = 1

[canvas]
size = [320, 180]
background = "#2a1f3d"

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
