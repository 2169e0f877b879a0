import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { modelFolder } from "@skillplane/encoder/testing";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { LONG_POLL } from "../support/calibration.ts";
import { folder, skillMd } from "../support/files.ts";
import { readMetric } from "../support/metrics.ts";
import { run } from "../support/processes.ts";
import { asks, bike, bread, createSkills, namesOf, tea } from "../support/skills.ts";
import { startEmbedded } from "../support/systems.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";

const hybrid = { scorer: expect.stringMatching(/^hybrid/), warnings: [] };
const fromWords = (why: string) => ({
  scorer: expect.stringMatching(/^words/),
  warnings: [expect.stringContaining(why)],
});

let SKILLPLANE_ENCODER: string;
beforeAll(async () => {
  SKILLPLANE_ENCODER = await modelFolder();
}, 600_000);

describe("a server with the real model", { timeout: 180_000 }, () => {
  let system: Awaited<ReturnType<typeof startEmbedded>>;
  let tenant: Tenant;
  const metric = (series: string) => readMetric(system.address, `skillplane_encoder_${series}`);

  /** An answer is degraded, and warns, while the encoder starts or the machine is busy. */
  async function firstLike(wanted: object, ask: () => Promise<object>) {
    let reply: object;
    await expect.poll(async () => (reply = await ask()), LONG_POLL).toMatchObject(wanted);
    return reply;
  }
  const byMeaning = (ask: () => Promise<object>) => firstLike(hybrid, ask);
  const select = (fields = {}) => tenant.client.select({ message: asks.tea, ...fields });

  beforeAll(async () => {
    system = await startEmbedded({ SKILLPLANE_ENCODER });
    tenant = await createTenant(system.address);
    await createSkills(tenant.client);
    await tenant.client.pinToAgent({ agent: "cook", refs: [tea.name] });
    await tenant.client.reviseSkill({ name: tea.name, summary: `${tea.summary} Also matcha.` });
  });
  afterAll(() => system.stop());

  test("selects, searches and replays by meaning, also for an agent", async () => {
    const reply = await byMeaning(() => select({ session: "s", agent: "cook" }));
    const found = await byMeaning(() => tenant.client.search({ query: "oolong", agent: "cook" }));
    const replay = await tenant.client.replaySelection({
      id: reply.selectionId,
      message: asks.tea,
    });

    expect(reply.selected).toMatchObject([{ ref: "brew-tea@1" }]);
    expect(found.skills).toMatchObject([{ ref: "brew-tea@1" }]);
    expect(replay).toMatchObject({ comparable: true, differences: [], replayed: hybrid });
  });

  test("search finds a skill that shares no word with the query", async () => {
    const { skills } = await byMeaning(() =>
      tenant.client.search({ query: "Fahrradreifen flicken" }),
    );

    expect(skills[0]).toMatchObject({ name: bike.name });
  });

  test("encodes no message outside the mode auto", async () => {
    const before = await metric('texts_total{kind="message"}');

    const replies = [await select({ mode: "manual" }), await select({ mode: "off" })];

    expect(replies).toMatchObject([{ warnings: [] }, { warnings: [] }]);
    expect(await metric('texts_total{kind="message"}')).toBe(before);
  });

  test("answers from words when the encoder dies", async () => {
    await byMeaning(select);
    const child = execFileSync("pgrep", ["-P", String(system.server().child.pid)]);

    process.kill(Number(child), "SIGKILL");
    const reply = await select();

    expect(reply).toMatchObject(fromWords("words alone"));
    expect(namesOf(reply)).toEqual([tea.name]);
    await byMeaning(select);
  });

  test("a start with no model answers from words, and the next encodes no skill again", async () => {
    const restartWith = async (model: string) => {
      await system.server().stop();
      system.env.SKILLPLANE_ENCODER = model;
      await system.restart();
    };
    const replay = ({ selectionId: id }) =>
      tenant.client.replaySelection({ id, message: asks.tea });
    const before = await byMeaning(select);
    const withModel = await byMeaning(() => select({ session: "s" }));
    await expect.poll(() => metric("pending_texts"), LONG_POLL).toBe(0);

    await restartWith(folder());
    const withNone = await firstLike(fromWords("not been downloaded"), () =>
      select({ session: "s" }),
    );
    expect(await tenant.client.search({ query: "oolong" })).toMatchObject(fromWords("downloaded"));
    expect(await metric('fallbacks_total{reason="absent"}')).toBeGreaterThanOrEqual(2);
    expect(await replay(withModel)).toMatchObject({
      comparable: false,
      differences: [],
      replayed: { warnings: expect.arrayContaining([expect.stringContaining("scorer (hybrid")]) },
    });

    await restartWith(SKILLPLANE_ENCODER);
    expect(await byMeaning(select)).toEqual(before);
    expect(await metric('texts_total{kind="skill"}')).toBe(0);
    expect(await replay(withNone)).toMatchObject({
      comparable: true,
      differences: [],
      replayed: { scorer: withNone.scorer },
    });
  });
});

describe("with no server", { timeout: 180_000 }, () => {
  const skillsIn = (skills) =>
    folder(
      Object.fromEntries(
        skills.map((s) => [`${s.name}/SKILL.md`, skillMd(s.name, s.summary, "", s.content)]),
      ),
    );
  const filesIn = (path: string) =>
    readdirSync(path, { recursive: true, withFileTypes: true }).filter((one) => one.isFile())
      .length;
  const input = JSON.stringify({ prompt: asks.tea });

  test("select and the hook use the encoder, and cache the skills' vectors alone", async () => {
    const dir = skillsIn([tea, bike, bread]);
    const env = { SKILLPLANE_ENCODER, XDG_CACHE_HOME: folder() };

    const { json } = await run(["select", asks.bike, "--dir", dir, "--json"], { env });
    const cached = filesIn(env.XDG_CACHE_HOME);
    const hook = await run(["hook", "--dir", dir, "--timeout", "100000"], { env, input });

    expect(json).toMatchObject({ ...hybrid, selected: [{ name: bike.name }] });
    expect(hook).toMatchObject({ stdout: expect.stringContaining(tea.content), stderr: "" });
    expect(cached).toBeGreaterThan(0);
    expect(filesIn(env.XDG_CACHE_HOME)).toBe(cached);
  });

  test("the hook answers from words while another process makes the vectors", async () => {
    // More than the hook would try to encode within its timeout.
    const gardens = Array.from({ length: 100 }, (_, number) => ({
      name: `garden-${number}`,
      summary: `Weeds plot ${number}.`,
      content: "Dig.",
    }));
    const dir = skillsIn([tea, ...gardens]);
    const env = { SKILLPLANE_ENCODER, XDG_CACHE_HOME: folder() };

    const first = await run(["hook", "--dir", dir, "--timeout", "20000"], { env, input });
    expect(first.stdout).toContain(tea.content);
    expect(first.stderr).toContain("still being made");

    const longer = { timeout: 120_000 };
    await expect
      .poll(() => filesIn(env.XDG_CACHE_HOME), longer)
      .toBeGreaterThan(gardens.length + 1);
    const later = await run(["hook", "--dir", dir, "--timeout", "100000"], { env, input });

    expect(later).toMatchObject({ stdout: expect.stringContaining(tea.content), stderr: "" });
  });

  test("with no model both answer from words, and the hook asks the hub for nothing", async () => {
    const dir = skillsIn([tea]);
    let requests = 0;
    const hub = createServer((_, response) => {
      requests++;
      response.writeHead(404).end();
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void hub.close());
    await once(hub, "listening");
    const env = {
      SKILLPLANE_ENCODER: "",
      XDG_CACHE_HOME: folder(),
      HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}`,
      HF_HUB_OFFLINE: "",
      no_proxy: "127.0.0.1",
    };

    const hook = await run(["hook", "--dir", dir, "--timeout", "100000"], { env, input });
    expect(hook.stdout).toContain(tea.content);
    expect(hook.stderr).toContain("words alone");
    expect(requests).toBe(0);

    const { json } = await run(["select", asks.tea, "--dir", dir, "--json"], { env });
    expect(json).toMatchObject({ ...fromWords("encoder pull"), selected: [{ name: tea.name }] });
    expect(requests).toBeGreaterThan(0);
  });
});
