import { expect, test } from "vitest";
import { expandShorthand } from "./shorthand.ts";
import { parseWebPage } from "./web-page.ts";

test.for([
  ["github.com/a/b/tree/main/skills/pdf/", "github.com/a/b", "main/skills/pdf"],
  ["github.com/a/b/blob/v1/SKILL.md?plain=1#L4", "github.com/a/b", "v1/SKILL.md"],
  ["github.com/a/b/tree/fix%2F1/green%20tea", "github.com/a/b", "fix/1/green tea"],
  ["github.com/a/b/tree/main/100%", "github.com/a/b", "main/100%"],
  ["github.com/a/b/releases/tag/v1", "github.com/a/b", "v1"],
  ["github.com/a/b?tab=readme-ov-file#install", "github.com/a/b", "HEAD"],
  ["github.com/tree/blob/tree/main", "github.com/tree/blob", "main"],
  ["raw.githubusercontent.com/a/b/refs/heads/v/x?token=t", "github.com/a/b", "refs/heads/v/x"],
  ["ada:pw@git.example:8443/a/b/tree/main", "ada:pw@git.example:8443/a/b", "main"],
  ["gitlab.example/a/b/c/-/tree/main/x?ref_type=heads", "gitlab.example/a/b/c", "main/x"],
  ["codeberg.org/a/b/src/branch/main/x", "codeberg.org/a/b", "main/x"],
  ["bitbucket.org/a/b/src/main/x/", "bitbucket.org/a/b", "main/x"],
  ["dev.azure.com/o/p/_git/b?path=/x&version=GBfix/1", "dev.azure.com/o/p/_git/b", "fix/1/x"],
])("reads the page %s", ([page, repository, names]) => {
  expect(parseWebPage(`https://${page}`)).toEqual({
    url: `https://${repository}`,
    names: names?.split("/"),
  });
});

test.for([
  "https://github.com/a/b#main:skills/tree/x",
  "https://gitlab.example/a/b/src/tools",
  "https://git.example/a/b/tree/tools.git",
  "file:///a/b/tree/main",
])("%s is a repository's own URL", (url) => expect(parseWebPage(url)).toBeUndefined());

test.for([
  ["acme/kit", "https://github.com/acme/kit"],
  ["acme/kit.js#fix/1:skills", "https://github.com/acme/kit.js#fix/1:skills"],
  ["acme/kit/skills/pdf", "https://github.com/acme/kit#:skills/pdf"],
  ["gitlab.com/a/b/-/tree/main", "https://gitlab.com/a/b/-/tree/main"],
])("%s is short for %s", ([written = "", url]) => expect(expandShorthand(written)).toBe(url));

// The tests run at the top of this project, which has the folder `packages`.
test.for([
  "packages/cli",
  "packages/misspelt",
  "skills/pdf",
  "acme",
  "./acme/kit",
  "/acme/kit",
  "acme/..",
  "out/kit.zip",
])("%s is a path", (written) => expect(expandShorthand(written)).toBeUndefined());
