import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { expect } from "vitest";
import { caliber } from "../support/caliber.ts";
import { skillMd } from "../support/files.ts";
import { furnishOwned, TARGET } from "../support/owned-skill.ts";
import { test } from "../support/test.ts";

/** Each route that needs more than a viewer. A unit test keeps the table equal to the router. */
function documentedWrites() {
  const page = readFileSync(new URL("../../docs/caliber.md", import.meta.url), "utf8");
  const rows = [...page.matchAll(/^\| `(POST|PATCH|PUT|DELETE) (.+?)` \| (?!viewer)/gm)];
  return rows.flatMap(([, method, listed]) => {
    const [first, ...siblings] = listed.split("`, `");
    const paths = [first, ...siblings.map((last) => first.replace(/[^/]+$/, last))];
    return paths.map((path) => `${method} ${path}`);
  });
}

test("no CALIBER route lets another team's operator change a skill", async ({ tenant }) => {
  const { ids, state } = await furnishOwned(tenant);
  const api = caliber(await tenant.member("intern", ["marketing"]));
  const [{ skill_id }] = (await api.get("/skills")).data;
  const zip = new FormData();
  zip.set("file", new File([zipSync({ "SKILL.md": strToU8(skillMd(TARGET)) })], "target.zip"));
  const results = [{ name: "case", verdict: "pass", score: 1 }];
  const team = { status: 403, detail: expect.stringContaining('the team "finance"') };
  const admins = { status: 403, detail: expect.stringContaining("needs the admin scope") };
  const taken = { status: 409, detail: expect.stringContaining("already has the name") };
  const attempts = {
    "POST /skills": [{ name: TARGET, summary: "Mine.", content: "Mine.", owner: "intern" }, taken],
    "PATCH /skills/{id}": [{ content: "Up to 5,000." }, admins],
    "POST /skills/{id}/rollback": [{}, admins],
    "POST /skills/import-package": [
      { files: [{ path: "SKILL.md", content: skillMd(TARGET) }], owner: "intern" },
      taken,
    ],
    "POST /skills/import-package.zip": [zip, taken],
    "POST /skills/test-runs": [{ skill_id, results }, team],
    "POST /skills/{id}/baseline": [{ test_run_id: `SKR-${ids.run}` }, team],
    "POST /skills/{id}/bind": [{ kind: "standalone" }, { status: 200 }],
    "POST /skills/{id}/calibrate": [{}, team],
    "POST /jobs/{id}/apply": [{}, team],
    "POST /jobs/{id}/request-changes": [{ notes: "Again." }, team],
    "POST /jobs/{id}/quality-reviews": [{ decision: "no_go", rationale: "Not for us." }, team],
  };
  expect(Object.keys(attempts).sort()).toEqual(documentedWrites().sort());
  const before = await state();

  for (const [route, [body, answer]] of Object.entries(attempts)) {
    const [method, path] = route.split(" ");
    const id = path.startsWith("/jobs") ? `RFN-${ids.job}` : skill_id;
    expect
      .soft(await api.send(method, path.replace("{id}", id), body), route)
      .toMatchObject(answer);
  }

  expect(await state()).toEqual(before);
});
