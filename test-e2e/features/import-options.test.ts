import { once } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import { folder, skillMd } from "../support/files.ts";
import { repository } from "../support/git.ts";
import { createSkills, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

const resultsOf = ({ json }) => json.skills.map(({ status, name }) => `${status} ${name}`);
const pathsOf = ({ files }) => files.map(({ path }) => path);

test("imports a Git URL at a ref, and nothing from outside the repository", async ({ tenant }) => {
  const { root, git, commit, first } = repository({ "skills/knots/SKILL.md": skillMd("knots") });
  git("tag", "v1");
  writeFileSync(join(root, "skills/knots/later.md"), "Later.");
  symlinkSync(folder({ "SKILL.md": skillMd("private") }), join(root, "private"));
  commit();
  const url = pathToFileURL(root).href;
  const places = [`${url}#v1`, `${url}#${first}:skills`, url, `${url}#absent`];

  const report = await tenant.cli(["import", ...places, "--json"]);

  expect(report.json.skills).toMatchObject([
    { status: "created", name: "knots" },
    { status: "unchanged", name: "knots" },
    { status: "refused", error: expect.stringContaining("links out") },
    { status: "refused", code: "name_taken" },
    { status: "refused", error: expect.stringContaining("Cannot fetch absent") },
  ]);
  const { version } = await tenant.client.getSkill({ ref: "knots" });
  expect(version.origin).toEqual({
    kind: "git",
    repository: url,
    path: "skills/knots",
    commit: first,
    author: "Ada",
  });
});

test("imports the addresses that people paste, and says what it leaves out", async ({ tenant }) => {
  const { root, git, commit } = repository({
    "SKILL.md": skillMd("kit"),
    "skills/knots/SKILL.md": skillMd("knots"),
    "skills/knots/references/bowline.md": "A loop.",
    "skills/fixtures/broken/SKILL.md": "No frontmatter.",
  });
  git("checkout", "--quiet", "-b", "fix/ABC-1");
  writeFileSync(join(root, "skills/knots/later.md"), "Later.");
  const fix = commit();
  git("checkout", "--quiet", "main");
  const site = "https://github.com/acme/kit";
  const env = {
    GIT_ALLOW_PROTOCOL: "file",
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.${pathToFileURL(root).href}.insteadOf`,
    GIT_CONFIG_VALUE_0: site,
  };
  const pages = ["tree/fix/ABC-1/skills/knots", `blob/${fix}/skills/knots/SKILL.md#L2`, "tree/a/b"];

  const whole = await tenant.cli(["import", "acme/kit", "--dry-run", "--json"], { env });
  const parts = await tenant.cli(["import", ...pages.map((page) => `${site}/${page}`), "--json"], {
    env,
  });

  expect(resultsOf(whole)).toEqual(["created knots", "created kit"]);
  expect(whole.stderr).toContain(`test fixtures: "${site}#HEAD:skills/fixtures/broken"`);
  expect(parts.json.skills).toMatchObject([
    { status: "created", source: `${site}#fix/ABC-1:skills/knots` },
    { status: "unchanged", source: `${site}#${fix}:skills/knots` },
    { status: "refused", error: expect.stringContaining("Cannot fetch a.") },
  ]);
  const { version } = await tenant.client.getSkill({ ref: "knots" });
  const exported = await tenant.client.exportSkill({ ref: "knots" });
  expect(pathsOf(exported)).toEqual(["SKILL.md", "later.md", "references/bowline.md"]);
  expect(version.origin).toMatchObject({ repository: site, path: "skills/knots", commit: fix });
});

test("a commit's ZIP keeps what is tracked, and its fixtures are reported", async ({ tenant }) => {
  const { root, git, commit } = repository({
    "skills/knots/SKILL.md": skillMd("knots"),
    "skills/knots/sample.log": "Tracked.",
    "tests/broken/SKILL.md": "No frontmatter.",
  });
  writeFileSync(join(root, ".gitignore"), "*.log");
  const zip = join(folder(), "kit.zip");
  git("archive", "--prefix=kit-main/", "--output", zip, commit());

  const local = await tenant.cli(["import", zip, "--json"]);
  const uploaded = await tenant.client.importArchive({ archive: readFileSync(zip, "base64") });

  expect(resultsOf(local)).toEqual(["created knots"]);
  expect(uploaded).toMatchObject({
    skills: [{ status: "unchanged" }],
    warnings: [expect.stringContaining('fixtures: "upload.zip/kit-main/tests/broken"')],
  });
});

test("a Git URL's credentials are used, and never printed", async ({ tenant }) => {
  const sent: unknown[] = [];
  const server = createServer((request, response) => {
    sent.push(request.headers.authorization);
    response.writeHead(401, { "www-authenticate": "Basic realm=git" }).end();
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const place = `127.0.0.1:${server.address().port}/skills.git`;
  const urls = [`http://ada:s3cret@${place}`, `http://s3cr%65t@${place}?key=s3cret`];
  const env = { HOME: folder(), GIT_CONFIG_NOSYSTEM: "1", GIT_ASKPASS: "", no_proxy: "*" };

  const { code, stdout, stderr } = await tenant.cli(["import", ...urls], { env });

  expect(code).toBe(1);
  expect(sent).toContain(`Basic ${btoa("ada:s3cret")}`);
  expect(stdout).toContain(place);
  expect(stdout + stderr).not.toContain("s3cr");
});

test("a dry run shows findings and conflicts, and writes nothing", async ({ tenant }) => {
  await createSkills(tenant.client, [tea]);
  const tree = folder({
    "a/SKILL.md": skillMd("a", "Use when: it is not quoted."),
    "b/SKILL.md": skillMd("a"),
    "tea/SKILL.md": skillMd(tea.name),
  });

  const report = await tenant.cli(["import", tree, "--dry-run", "--pin-to", "cook", "--json"]);

  expect(resultsOf(report)).toEqual(["created a", "refused a", "refused brew-tea"]);
  expect(report.json.skills[0].findings).toMatchObject([{ rule: "yaml-repaired" }]);
  expect((await tenant.client.listSkills()).skills).toHaveLength(1);
  expect((await tenant.client.listAgents()).agents).toEqual([]);
});

test("imports the text alone, and pins it by digest", async ({ tenant }) => {
  const tree = folder({
    "knots/SKILL.md": skillMd("knots"),
    "knots/notes.md": "A bowline.",
    "knots/scripts/tie.py": "print(1)",
    "knots/tie": Buffer.from("\x7fELF\x02\x01\x01".padEnd(64, "\0"), "latin1"),
  });

  const { json } = await tenant.cli([
    "import",
    tree,
    "--text-only",
    "--pin-to",
    "sailor",
    "--json",
  ]);

  expect(json.skills[0].findings.map(({ file }) => file)).toEqual(["scripts/tie.py", "tie"]);
  const skill = await tenant.client.getSkill({ ref: "knots" });
  expect(pathsOf(skill)).toEqual(["SKILL.md", "notes.md"]);
  const agent = await tenant.client.getAgent({ agent: "sailor" });
  expect(agent.skills).toMatchObject([{ reference: `knots@sha256:${skill.version.digest}` }]);
});

test("providers run only when asked for, and a broken one stops no other", async ({ tenant }) => {
  const sdk = new URL("../../dist/client.js", import.meta.url);
  const cwd = folder({
    "own.mjs": `import { defineSkill } from "${sdk}";
      console.log("loading");
      export const getSkills = async () => [
        defineSkill({ ...${JSON.stringify(tea)}, tags: ["drinks"], files: { "a/b.md": "B" } }),
        { name: "half" },
      ];`,
    "broken.mjs": 'throw new Error("no database");',
    "node_modules/@acme/skills/package.json": '{ "skillplane": { "skills": "./skills.cjs" } }',
    "node_modules/@acme/skills/skills.cjs":
      'module.exports = { getSkills: () => [{ name: "knots", summary: "Knots.", content: "" }] };',
    "plain/SKILL.md": skillMd("plain"),
  });
  const importing = (...args: string[]) => tenant.cli(["import", "--json", ...args], { cwd });

  expect(resultsOf(await importing("."))).toEqual(["created plain"]);
  const { json } = await importing("--provider", "broken.mjs", "own.mjs", "--installed-providers");

  expect(json.skills).toMatchObject([
    { status: "refused", error: expect.stringContaining("no database") },
    { status: "created", name: tea.name },
    { status: "refused", error: expect.stringContaining("summary") },
    { status: "created", name: "knots" },
  ]);
  const skill = await tenant.client.getSkill({ ref: tea.name });
  expect(skill).toMatchObject({ summary: tea.summary, tags: ["drinks"] });
  expect(pathsOf(skill)).toContain("a/b.md");
});
