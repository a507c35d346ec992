// Writes the README and the manual as pages of the site.

import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { Marked, type Token } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

const STYLE = `
  :root { color-scheme: dark; }
  body { max-width: 56em; margin: auto; padding: 1em; background: #1f182c; color: #f4efe8; font: 16px/1.55 system-ui, sans-serif; }
  a { color: #fcc84b; }
  img { max-width: 100%; image-rendering: pixelated; }
  pre, table { display: block; overflow-x: auto; }
  pre { padding: 1em; background: #17121f; }
  table { border-collapse: collapse; }
  td, th { padding: 0.3em 0.7em; border: 1px solid #473357; text-align: left; }`;

const pageOf = (source: string): string => source.replace(/README\.md\b/, "index.html").replace(/\.md\b/, ".html");

export function writeManual(repository: string, folder: string): void {
  const pages = readdirSync(join(repository, "docs")).filter((name) => name.endsWith(".md"));
  const sources = ["README.md", "CHANGELOG.md", ...pages.map((name) => `docs/${name}`)];
  mkdirSync(join(folder, "docs"), { recursive: true });
  cpSync(join(repository, "docs/pictures"), join(folder, "docs/pictures"), { recursive: true });

  for (const source of sources) {
    const walkTokens = (token: Token): void => {
      if (token.type !== "link" || /^(#|https?:)/.test(token.href)) return;
      const target = posix.join(posix.dirname(source), token.href.replace(/#.*/, ""));
      // The site does not hold the source code, so a link to that becomes its text.
      if (sources.includes(target)) token.href = pageOf(token.href);
      else Object.assign(token, { type: "text" });
    };
    const body = new Marked(gfmHeadingId(), { walkTokens }).parse(readFileSync(join(repository, source), "utf8"));
    const up = source.includes("/") ? "../" : "";
    const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Pixloom manual</title>`;
    const nav = `<nav><a href="${up}../index.html">Playground</a> · <a href="${up}index.html">Contents</a></nav>`;
    const icon = `<link rel="icon" href="${up}../icon.svg">`;
    writeFileSync(
      join(folder, pageOf(source)),
      `<!doctype html><html lang="en">${head}${icon}<style>${STYLE}</style>${nav}${body}`,
    );
  }
}
