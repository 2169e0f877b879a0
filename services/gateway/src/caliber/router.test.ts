import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { routes } from "./router.ts";

// The end-to-end test of teams tries every write in this table, so none may be missing from it.
test("the manual's table has every route, under its method", () => {
  const page = readFileSync(new URL("../../../../docs/caliber.md", import.meta.url), "utf8");
  for (const { method, path } of routes) {
    const written = path.replace(":id", "{id}");
    const parent = written.slice(0, written.lastIndexOf("/"));
    const rows = page
      .split("\n")
      .filter((line) => line.startsWith(`| \`${method.toUpperCase()} ${parent}`));
    const last = written.slice(parent.length + 1);
    const isListed = rows.some(
      (row) => row.includes(`${written}\``) || row.includes(`\`${last}\``),
    );
    const isListedInFull = page.includes(`, \`${written}\``);
    expect.soft(isListed || (method === "get" && isListedInFull), `${method} ${path}`).toBe(true);
  }
});
