// An export holds only what its scene can show.

import assert from "node:assert/strict";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { withPage } from "./browser.ts";
import { assertAlike, native, swatch } from "./pictures.ts";
import { download, hasNoProblems, onDisk, showing, type Upload, visitOwn } from "./playground.ts";
import { aseprite, ldtkLayer, ldtkLevel, ldtkTileset, tileLayer, tmx, tsx, vox } from "./samples.ts";

/** The colour of art that must not be published. */
const SECRET = "#5ec2e7";

/** Exports a scene, and checks that it draws the same from these files, none of which has a secret. */
function assertPublishes(files: Upload, published: readonly string[]): Promise<void> {
  return withPage("webgl2", async (page) => {
    await visitOwn(page, files);
    await hasNoProblems(page);
    const exported = unzipSync(unzipSync(await download(page, "Export"))["scene.zip"] ?? new Uint8Array());
    assert.deepEqual(Object.keys(exported).sort(), [...published, "mine.toml"].sort());
    for (const [path, bytes] of Object.entries(exported)) {
      assert.doesNotMatch(Buffer.from(bytes).toString("latin1"), /secret/i, path);
      assert.ok(!Buffer.from(bytes).includes(SECRET.slice(1), "hex"), path);
    }
    const size = { width: 320, height: 180 };
    const picture = native(`${onDisk(exported)}/mine.toml`, size);
    assert.ok(new Set(picture.data).size > 2);
    assertAlike("published", picture, native(`${onDisk(files)}/mine.toml`, size));
  });
}

test("an export has no hidden or reference layer of an Aseprite file, and no notes", () => {
  const art = aseprite([
    { name: "secret boss", flags: 0, color: SECRET },
    { name: "body", flags: 1, color: "#a3d063", note: "a secret note" },
    { name: "secret folder", flags: 0 },
    { name: "secret inside", flags: 1, depth: 1, color: SECRET },
    { name: "secret photo", flags: 65, color: SECRET },
  ]);
  return assertPublishes({ "mine.toml": showing("a.aseprite"), "a.aseprite": art }, ["a.aseprite"]);
});

test("an export has no voxel of a hidden layer", () => {
  const text = `[[layer]]\nname = "default"\nkind = "upright"\n[[sprite]]\nimage = "a.vox"\nposition = [160, 90]\n`;
  return assertPublishes({ "mine.toml": text, "a.vox": vox(Buffer.from("a secret")) }, ["a.vox"]);
});

test("an export has no LDtk level, layer, entity or tileset that is not drawn", () => {
  const entities = { __type: "Entities", entityInstances: [{ __identifier: "SecretDoor", px: [0, 0] }] };
  const shown = [
    ldtkLayer("Things", 1, entities),
    ldtkLayer("SecretPath", 2, { visible: false }),
    ldtkLayer("Roof", 2),
    ldtkLayer("Ground", 1),
  ];
  const first = [
    ldtkLevel("SecretLair", null, { externalRelPath: "game/secret.ldtkl", bgRelPath: "secret.png" }),
    ldtkLevel("Start", [ldtkLayer("SecretTwin", 2)], { worldX: 16 }),
  ];
  const project = {
    jsonVersion: "1.5.3",
    defs: {
      tilesets: [ldtkTileset(1, "a.png"), ldtkTileset(2, "secret.png")],
      entities: [{ identifier: "SecretDoor" }],
    },
    toc: [{ identifier: "SecretDoor" }],
    worlds: [
      { identifier: "Early", worldLayout: "Free", levels: first },
      {
        identifier: "Late",
        worldLayout: "Free",
        levels: [ldtkLevel("Start", null, { externalRelPath: "game/start.ldtkl" })],
      },
      { identifier: "SecretWorld", worldLayout: "Free", levels: [ldtkLevel("SecretEnd", [])] },
    ],
  };
  const files = {
    "mine.toml": `[[layer]]\nname = "map"\nmap = "game.ldtk"\nlevel = "Late/Start"\nexclude = ["Roof"]\n`,
    "game.ldtk": JSON.stringify(project),
    "game/secret.ldtkl": JSON.stringify(ldtkLevel("SecretLair", [ldtkLayer("Ground", 2)])),
    "game/start.ldtkl": JSON.stringify(ldtkLevel("Start", shown)),
    "a.png": swatch("#a3d063"),
    "secret.png": swatch(SECRET),
  };
  return assertPublishes(files, ["a.png", "game.ldtk"]);
});

test("an export has no Tiled map, layer or object that is not drawn", () => {
  const picture = (name: string, attributes = ""): string =>
    `<imagelayer name="${name}" ${attributes}><image source="secret.png"/></imagelayer>`;
  const layers = [
    `<group name="land">${tileLayer("ground", 2)}${picture("roof")}</group>`,
    `<group name="secret group" visible="0">${tileLayer("secret path", 2)}</group>`,
    '<!-- a secret --><objectgroup name="props"><object id="1" name="secret door" visible="0"/></objectgroup>',
    picture("secret sketch", 'visible="0"'),
  ];
  const json = {
    orientation: "orthogonal",
    ...{ width: 1, height: 1, tilewidth: 16, tileheight: 16 },
    tilesets: [{ firstgid: 1, source: "a.tsx" }],
    layers: [true, false].map((visible) => ({
      ...{ type: "tilelayer", name: visible ? "ground" : "secret", visible },
      ...{ width: 1, height: 1, data: [1] },
    })),
  };
  const files = {
    "mine.toml": `[[layer]]\nname = "a"\nmap = "all.world"\nlevel = "one"\nexclude = ["roof"]
[[layer]]\nname = "b"\nmap = "two.tmj"\noffset = [100, 0]\n`,
    "all.world": JSON.stringify({ maps: [{ fileName: "one.tmx" }, { fileName: "secret.tmx", x: 32 }] }),
    "one.tmx": tmx("a.tsx", 2, "", layers.join("")),
    "secret.tmx": tmx("a.tsx"),
    "two.tmj": JSON.stringify(json),
    "a.tsx": tsx("a.png"),
    "a.png": swatch("#a3d063"),
    "secret.png": swatch(SECRET),
  };
  return assertPublishes(files, ["a.png", "a.tsx", "all.world", "one.tmx", "two.tmj"]);
});
