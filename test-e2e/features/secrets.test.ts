import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject } from "vitest";
import { caliber, refusal } from "../support/caliber.ts";
import { folder, skillMd } from "../support/files.ts";
import { repository } from "../support/git.ts";
import { tea } from "../support/skills.ts";
import { storedBy } from "../support/stored.ts";
import { createTenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

const keyFor = (seed) => `skp_${createHash("sha256").update(seed).digest("base64url")}`;
const KEY = keyFor("one");
const OTHER_KEY = keyFor("another");
const { name } = tea;
const leaky = { ...tea, content: `Log in.\n\nUse ${KEY}.` };
const leakyTree = () =>
  folder({ "tea/SKILL.md": skillMd(name), "tea/scripts/run.sh": `#!/bin/sh\nTOKEN=${KEY}\n` });
const definition = { skillId: name, version: "1.0.0", description: "Tea.", content: leaky.content };
const refusalOf = (attempt) =>
  attempt.then(
    () => undefined,
    (problem) => problem.toJSON(),
  );

test("every way in refuses a key by file and line, and stores nothing of it", async ({
  tenant,
}) => {
  const { client } = tenant;
  await client.createSkill({ ...tea, name: "clean" });
  const file = join(folder({ "tea.json": JSON.stringify(definition) }), "tea.json");
  const commands = [
    [["import", leakyTree()], "scripts/run.sh:2"],
    [["sync", leakyTree(), "--source", "team"], "scripts/run.sh:2"],
    [["register", file], "SKILL.md:"],
  ];
  for (const [args, place] of commands) {
    const { code, stdout, stderr } = await tenant.cli(args);
    expect(code).toBe(1);
    expect(stdout + stderr).toContain(place);
    expect(stdout + stderr).not.toContain(KEY.slice(4, 14));
  }

  const resources = [{ path: "references/a.md", content: `\n\n${KEY}` }];
  const refusals = await Promise.all(
    [
      client.createSkill(leaky),
      client.reviseSkill({ name: "clean", resources }),
      client.reviseSkill({ name: "clean", metadata: { note: `Use:\n${KEY}` } }),
      client.createSkill({ ...tea, name: "described", description: KEY }),
    ].map(refusalOf),
  );
  expect(refusals.map(({ code }) => code)).toEqual(Array(4).fill("secret_found"));
  expect(refusals[1].detail).toContain(
    "references/a.md:3 holds what looks like a Skillplane token",
  );
  expect(JSON.stringify(refusals)).not.toContain(KEY.slice(4, 14));

  expect(await caliber(tenant).post("/skills", { ...leaky, owner: "ada" })).toMatchObject(
    refusal(400, "SKILL.md:"),
  );

  expect((await client.listSkills()).skills).toMatchObject([{ ref: "clean@1" }]);
  const stored = await storedBy(inject("system"), tenant.name);
  expect(stored).toContain(tea.content);
  expect(stored).not.toContain(KEY);
});

test("only an admin lets a false alarm through, and the audit shows it", async ({ tenant }) => {
  const operator = await tenant.clientFor("operator");
  const refused = await refusalOf(operator.createSkill({ ...leaky, allowSecrets: true }));
  expect(refused.code).toBe("forbidden");

  expect((await tenant.cli(["import", leakyTree(), "--allow-secrets"])).code).toBe(0);
  const sync = ["sync", leakyTree(), "--source", "team", "--allow-secrets"];
  const other = await createTenant(inject("system"));
  expect((await other.cli(sync)).code).toBe(0);
  await other.client.registerSkill({ ...definition, skillId: "defined", allowSecrets: true });

  expect((await tenant.cli(["audit", "--json"])).stdout).toMatch(/"secretsAllowed": ?true/);
});

test("a skill that holds a key is edited and rolled back, but takes no other", async ({
  tenant,
}) => {
  const operator = await tenant.clientFor("operator");
  await tenant.client.createSkill({ ...leaky, allowSecrets: true });

  await operator.reviseSkill({ name, content: `First, boil water.\n${leaky.content}` });
  await operator.reviseSkill({ name, triggers: { examples: ["a cuppa, please"] } });
  const added = operator.reviseSkill({ name, content: `${leaky.content} Or ${OTHER_KEY}.` });
  expect((await refusalOf(added)).secrets).toHaveLength(1);

  await operator.reviseSkill({ name, content: tea.content });
  expect((await operator.rollbackSkill({ name, to: 1 })).ref).toBe(`${name}@5`);
});

test("another tenant's false alarm is adopted only by an admin who says so", async ({ tenant }) => {
  const other = await createTenant(inject("system"));
  await tenant.client.createSkill({ ...leaky, allowSecrets: true });
  await tenant.client.offerSkill({ name, to: [other.name] });
  const offer = { from: tenant.name, ref: name };

  expect((await refusalOf(other.client.adoptSkill(offer))).code).toBe("secret_found");
  const adopted = await other.client.adoptSkill({ ...offer, allowSecrets: true });
  expect(adopted.outcome).toBe("created");
});

test("lint, import and sync read nothing that Git ignores", async ({ tenant }) => {
  const { root, git } = repository({
    ".gitignore": ".env\n*.log\n",
    "skills/tea/SKILL.md": skillMd(name),
    "skills/tea/.env": `TOKEN=${KEY}`,
  });
  const skills = join(root, "skills");
  writeFileSync(join(skills, "tea/tracked.log"), "Kept on purpose.");
  git("add", "--force", "skills/tea/tracked.log");

  for (const args of [["lint"], ["sync", "--source", "team"], ["import"]]) {
    expect(await tenant.cli([...args, skills])).toMatchObject({ code: 0 });
  }
  const { files } = await tenant.client.getSkill({ ref: name });
  expect(files.map(({ path }) => path)).toEqual(["SKILL.md", "tracked.log"]);
});
