import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { readJson, root } from "./checkout/root.js";

const manual = readdirSync(join(root, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

/** A page without its code blocks, whose comments would pass for headings. */
function proseOf(path: string) {
  return readFileSync(join(root, path), "utf8").replace(/^```[\s\S]*?^```/gm, "");
}

function linksOf(page: string) {
  return Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)]+)\)/g), ([, link]) => link);
}

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page: string) {
  return Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test.each(["README.md", "CONTRIBUTING.md", "SECURITY.md", "CHANGELOG.md", ...manual])(
  "the links in %s lead to files and headings that exist",
  (page) => {
    const broken = linksOf(page).filter((link) => {
      const [path, anchor] = link.split("#");
      const target = path ? join(dirname(page), path) : page;
      if (!existsSync(join(root, target))) return true;
      return anchor !== undefined && !anchorsOf(target).includes(anchor);
    });

    expect(broken).toEqual([]);
  },
);

test("the README links to every page", () => {
  expect(linksOf("README.md")).toEqual(expect.arrayContaining(manual));
});

test("each integration takes ten lines or fewer", () => {
  const page = readFileSync(join(root, "docs/integrations.md"), "utf8");

  const snippets = Array.from(page.matchAll(/^```\w+\n(.*?)\n```/gms), ([, code]) => code);

  expect(snippets).not.toEqual([]);
  expect(snippets.filter((code) => code.split("\n").length > 10)).toEqual([]);
});

test("CONTRIBUTING.md lists each script once, and no other", () => {
  const indirect = /^(build:|pre(install|pare|pack)$)/;
  const scripts = Object.keys(readJson("package.json").scripts).filter(
    (name) => !indirect.test(name),
  );

  const rows = proseOf("CONTRIBUTING.md").match(/^\| `npm [^|]+/gm);
  const listed = rows.join("").match(/(?<=`npm (run )?)[\w:-]+(?=`)/g);

  expect(listed.sort()).toEqual(scripts.sort());
});
