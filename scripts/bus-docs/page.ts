import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../checkout/root.js";
import { sections } from "./sections.ts";

export const PAGE = join(root, "docs/bus.md");

const NOTICE = "<!-- Made by `npm run docs`, from packages/contracts and scripts/bus-docs. -->";

/** The page as the contracts now have it. */
export function renderPage(): string {
  const template = readFileSync(new URL("template.md", import.meta.url), "utf8");
  const filled = template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => {
    const section = sections[name];
    if (section === undefined) throw new Error(`No section is named ${name}.`);
    return section;
  });
  return `${NOTICE}\n\n${filled}`;
}
