import { expect, test } from "vitest";
import { optionsToPass } from "./options-to-pass.ts";

/** `codes` gives each path of the tree its refusal, or null. Paths that end alike are copies. */
function optionsFor(codes: Record<string, string | null>, more = {}) {
  const paths = Object.keys(codes);
  const nameAt = (path: string) => path.split("/").at(-1);
  return optionsToPass({
    source: "team",
    settings: { prefix: null, exclude: [] },
    onServer: [],
    tree: {
      outlines: paths.map((source) => ({ source, digest: nameAt(source) })),
      paths: new Map(paths.map((path) => [path, path])),
      named: new Map(paths.map((path) => [path, { name: nameAt(path) }])),
    },
    refused: paths.flatMap((source) => (codes[source] ? { source, code: codes[source] } : [])),
    ...more,
  });
}
const holding = (path: string) => ({ onServer: [{ name: path, path, status: "active" }] });

test("one line holds all that is needed, and repeats the remembered globs", () => {
  const settings = { prefix: null, exclude: ["drafts/**"] };
  const codes = { a: "stale", b: "in_use", "x/c": "invalid_skill" };

  expect(optionsFor(codes, { settings, wouldArchive: 7 })).toEqual([
    "--exclude 'drafts/**' --exclude x/c --force --on-used wait --archive-up-to 7",
  ]);
});

test("a prefix is offered to a new source only, and is never a reserved name", () => {
  const codes = { a: null, pdf: "name_taken" };

  expect(optionsFor(codes, { source: "anthropics/skills" })).toEqual([
    "--prefix from-anthropics",
    "--exclude /pdf",
  ]);
  expect(optionsFor(codes, holding("a"))).toEqual(["--exclude /pdf"]);
});

test("a source's name of one long word is cut to make a prefix", () => {
  const [prefix] = optionsFor({ a: null, pdf: "name_taken" }, { source: "x".repeat(26) });

  expect(prefix).toBe(`--prefix ${"x".repeat(20)}`);
});

test("a folder of refused skills is one glob, and a refused skill's copies go with it", () => {
  const codes = { a: null, "old/b": "invalid_skill", "old/c": "invalid_skill", "mirror/c": null };

  expect(optionsFor(codes)).toEqual(["--exclude /old --exclude mirror/c"]);
});

test("a folder's name stays text, for the shell and for the glob", () => {
  expect(optionsFor({ a: null, "x/it's $(b)*": "invalid_skill" })).toEqual([
    String.raw`--exclude 'x/it'\''s $(b)\*'`,
  ]);
});

test.for([
  ["would archive a synced skill", { a: "invalid_skill", b: null }, holding("a")],
  ["would leave no skill", { a: "invalid_skill" }, {}],
  ["would hide a passing failure", { a: "write_conflict", b: null }, {}],
])("nothing is offered that %s", ([, codes, more]) => {
  expect(optionsFor(codes, more)).toEqual([]);
});
