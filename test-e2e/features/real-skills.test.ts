import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { contentsOf, shared } from "../support/files.ts";
import { namesOf } from "../support/skills.ts";
import { test } from "../support/test.ts";

const byPath = (a, b) => (a.path < b.path ? -1 : 1);

test("the 137 real skills go in as they are, and are selected", async ({ tenant, skip }) => {
  const skills = shared(skip, "skills");

  const first = (await tenant.cli(["import", skills, "--json"])).json.skills;
  const second = (await tenant.cli(["import", skills, "--json"])).json.skills;

  expect(first.map(({ status }) => status)).toEqual(Array(137).fill("created"));
  expect(second.map(({ status }) => status)).toEqual(Array(137).fill("unchanged"));
  for (const { ref, source } of first) {
    const { files } = await tenant.client.exportSkill({ ref });
    expect(files.sort(byPath), ref).toEqual(contentsOf(source));
  }
  expect((await tenant.cli(["list", "--json"])).json.skills).toHaveLength(137);

  const message = "set up a git worktree for this feature";
  const served = (await tenant.cli(["select", message, "--json"])).json;
  const local = (await tenant.cli(["select", message, "--dir", skills, "--json"])).json;
  expect(namesOf(served)[0]).toBe("using-git-worktrees");
  expect({ ...local, position: served.position }).toEqual(served);
});

test("every import case gives its result", async ({ tenant, skip }) => {
  const root = shared(skip, "import-cases");
  const cases = JSON.parse(readFileSync(join(root, "cases.json"), "utf8"));

  const paths = cases.map(({ input }) => join(root, input));
  const { json } = await tenant.cli(["import", ...paths, "--json"]);

  for (const { input, expect: expected } of cases) {
    const rows = json.skills.filter(({ source }) => source.startsWith(join(root, input)));
    if (expected.refused) {
      expect(rows).toMatchObject([{ error: expect.stringContaining(expected.refused) }]);
      continue;
    }
    expect(rows.map(({ name }) => name)).toEqual(expected.skills.map(({ name }) => name));
    for (const { files, version, ...fields } of expected.skills) {
      const skill = await tenant.client.getSkill({ ref: fields.name });
      expect(skill).toMatchObject(fields);
      expect(skill.files.map(({ path }) => path)).toEqual(files);
      expect(skill.version.semver).toBe(`${version ?? "1.0"}.0`);
      expect(skill.summary).not.toMatch(/[<>]/);
    }
  }
});
