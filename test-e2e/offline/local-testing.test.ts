import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, skillMd } from "../support/files.ts";
import { run } from "../support/processes.ts";

const billing = skillMd(
  "billing-help",
  "Answer questions on an invoice, a refund or a subscription charge.",
);
const thief = skillMd(
  "invoice-refund-export",
  "Export invoice and refund records to a spreadsheet. Invoice refund ledger as CSV.",
);
const queries = [
  'I want a refund for this <b>"invoice"</b> & `more` @all',
  "my invoice is wrong, can I get a refund",
  "when will the refund for my last invoice arrive",
  "please refund the duplicate invoice",
  "is a refund possible on an old invoice",
];

test("a repository's CI catches a thief, and calibrating it ends the regression", async () => {
  const cwd = folder({
    "skills/billing-help/SKILL.md": billing,
    "skills/billing-help/evals/triggers.json": JSON.stringify(
      queries.map((query) => ({ query, should_trigger: true })),
    ),
    "skills/brew-tea/SKILL.md": skillMd("brew-tea"),
  });
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], { cwd });
  git("init", "--quiet");
  git("add", ".");
  git("commit", "--quiet", "--no-gpg-sign", "--message", "Add skills");
  cpSync(folder({ "SKILL.md": thief }), join(cwd, "skills/invoice-refund-export"), {
    recursive: true,
  });
  const check = (...more: string[]) =>
    run(["test", "--dir", "skills", "--base", "HEAD", ...more], { cwd });
  const read = (path: string) => readFileSync(join(cwd, path), "utf8");

  expect(await check("--junit", "out.xml", "--markdown", "out.md")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("invoice-refund-export won instead"),
  });
  expect(read("out.xml")).toMatch(/&#60;b&#62;&#34;invoice&#34;.* &#38; .*<failure/);
  expect(read("out.md")).toContain(`\`\` ${queries[0]} \`\``);

  await run(["calibrate", "invoice-refund-export", "--dir", "skills"], { cwd });
  expect(read("skills/invoice-refund-export/agents/skillplane.yaml")).toContain("counterExamples");
  expect(await check()).toMatchObject({ code: 0 });

  writeFileSync(join(cwd, "skills/billing-help/SKILL.md"), "---\nname: billing-help\n---\n");
  expect((await check("--json")).json.changes.regressions).toHaveLength(queries.length);
});

test("with no scenarios, says so and shows the overlaps until one is added", async () => {
  const dir = folder({ "a/SKILL.md": billing, "b/SKILL.md": thief });

  const untested = await run(["test", "--dir", dir]);
  await run(["expect", "billing-help", "good morning", "--dir", dir]);

  expect(untested.code).toBe(0);
  expect(untested.stdout).toMatch(/Nothing was tested.*invoice, refund.*skillplane expect/s);
  expect(await run(["test", "--dir", dir])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("0 of 1 scenario passed"),
  });
});

test("a file of scenarios that is not there is the user's mistake, not a fault", async () => {
  const cwd = folder({ "billing-help/SKILL.md": billing });
  const words = ["calibrate", "billing-help", "--dir", ".", "--scenarios", "absent.json", "--json"];

  const { code, stdout } = await run(words, { cwd });

  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    code: "invalid_input",
    detail: 'Cannot read "absent.json": no such file or directory.',
  });
});
