import { createHash } from "node:crypto";
import { Session } from "node:inspector/promises";
import { gatedVersions } from "@skillplane/catalogue";
import { IndexedCatalogue } from "@skillplane/catalogue-index";
import { selectionBudget } from "@skillplane/contracts";
import {
  DIMENSIONS,
  Encoder,
  EncoderProblem,
  encoderSettings,
  VectorCache,
} from "@skillplane/encoder";
import { plainSkill, SCORERS } from "@skillplane/selector";
import { Lifecycle } from "@skillplane/service-kit";
import { expect, onTestFinished, test } from "vitest";
import { plan } from "../selecting/plan.ts";
import { VectorProvider } from "./vector-provider.ts";

const MESSAGE = "a private message about tea";
const lists = { explicit: [], pinned: [], carry: [], kept: [], disabled: [], explain: [] };
const REQUEST = { ...lists, mode: "auto", message: MESSAGE, budget: selectionBudget.parse({}) };
const logger = { warn: () => {} };

function vectorOf(text) {
  const bytes = createHash("shake256", { outputLength: DIMENSIONS }).update(text).digest();
  return Float32Array.from(bytes, (byte) => (byte < 128 ? -1 : 1) / Math.sqrt(DIMENSIONS));
}

/** A store of vectors that can be switched off, or kept from answering one tenant. */
function createStore() {
  const rows = new Map();
  const store = {
    rows,
    isUp: true,
    stalled: new Map(),
    stall(tenant) {
      let resume: () => void;
      store.stalled.set(tenant, new Promise((resolve) => (resume = resolve)));
      return resume;
    },
    async read(tenant, digests) {
      await store.stalled.get(tenant);
      if (!store.isUp) throw new Error("The database is down.");
      const found = digests.filter((digest) => rows.has(`${tenant}/${digest}`));
      return new Map(found.map((digest) => [digest, rows.get(`${tenant}/${digest}`).slice()]));
    },
    async write(tenant, vectors) {
      for (const [digest, vector] of vectors) rows.set(`${tenant}/${digest}`, vector.slice());
      return vectors;
    },
  };
  return store;
}

/** One selection process, with the real encoder around an engine that only hashes its texts. */
async function startProcess(store = createStore(), env = {}) {
  const engine = { encoded: [], failure: undefined, crash: () => {} };
  const encoder = new Encoder(encoderSettings(env), {
    startEngine: () => {
      if (engine.failure) throw engine.failure;
      const ended = new Promise((resolve) => {
        engine.crash = () => resolve(new EncoderProblem("crashed", "it was killed"));
      });
      const encode = async (text) => {
        engine.encoded.push(text);
        return vectorOf(text);
      };
      return { ready: Promise.resolve(), ended, encode, stop: engine.crash };
    },
  });
  const lifecycle = new Lifecycle(logger);
  onTestFinished(async () => {
    await lifecycle.stop();
    await encoder.close();
  });
  const vectorProvider = new VectorProvider({
    encoder,
    vectors: new VectorCache(encoder, store),
    lifecycle,
    logger,
  });
  await encoder.ready().catch(() => {});

  function tenant(name = "acme") {
    const indexed = new IndexedCatalogue(name, {
      withBytes: async (_, entries) =>
        entries.map((entry) => ({ ...entry, bytes: Buffer.from("Steps.") })),
    });
    vectorProvider.follow(indexed);
    let count = 0;
    const apply = (...events) =>
      indexed.apply(
        events.flat().map((event) => ({ ...event, id: String(++count), metadata: {} })),
      );
    async function select(fields = {}) {
      const request = { ...REQUEST, ...fields };
      const { selection, fallback } = await plan(
        indexed,
        request,
        vectorProvider.forRequest(indexed, request),
      );
      return { ...selection.plan, reason: fallback?.reason };
    }
    return { indexed, apply, select };
  }

  const timesEncoded = (part) => engine.encoded.filter((text) => text.includes(part)).length;
  return { store, engine, encoder, vectorProvider, tenant, timesEncoded };
}

function versioned(name, number, summary, label = "current") {
  const details = { description: "", tags: [], category: null, owner: null };
  const fields = plainSkill({ name, summary });
  const version = { name, number, semver: `${number}.0.0`, fields, files: [], contentDigest: "d" };
  return [
    ...(number === 1 ? [{ type: "SkillRegistered", data: { name, details } }] : []),
    { type: "SkillVersioned", data: version },
    { type: "SkillLabelled", data: { name, label, number } },
  ];
}

const hybrid = { scorer: SCORERS.hybrid, warnings: [], reason: undefined };
const words = (reason, why) => ({
  scorer: SCORERS.words,
  warnings: [expect.stringContaining(why)],
  reason,
});

test("a request right after a write waits for the new skill's vectors", async () => {
  const acme = (await startProcess()).tenant();

  await acme.apply(versioned("tea", 1, "Brews oolong."));

  expect(await acme.select()).toMatchObject(hybrid);
});

test("with the encoder off, the answer is from words and has no warning", async () => {
  const { tenant, engine } = await startProcess(createStore(), { SKILLPLANE_ENCODER: "off" });
  const acme = tenant();
  await acme.apply(versioned("tea", 1, "Brews oolong."));

  expect(await acme.select()).toMatchObject({ scorer: SCORERS.words, warnings: [] });
  expect(engine.encoded).toEqual([]);
});

test("a tenant whose vectors are late gets words, and holds up no other", async () => {
  const { tenant, store } = await startProcess();
  const [slow, other] = [tenant("slow"), tenant("other")];
  const resume = store.stall("slow");

  await slow.apply(versioned("tea", 1, "Brews oolong."));
  await other.apply(versioned("tea", 1, "Brews oolong."));

  expect(await other.select()).toMatchObject(hybrid);
  expect(await slow.select()).toMatchObject(words("vectors-pending", "still being made"));
  resume();
  expect(await slow.select()).toMatchObject(hybrid);
});

test("a version that comes during a request is scored with its own vectors", async () => {
  const { tenant, store, timesEncoded } = await startProcess();
  const acme = tenant();
  const resume = store.stall("acme");
  await acme.apply(versioned("tea", 1, "Brews oolong."));

  const reply = acme.select({ explicit: ["tea"] });
  await acme.apply(versioned("tea", 2, "Brews sencha."));
  resume();

  expect(await reply).toMatchObject({ ...hybrid, selected: [{ ref: "tea@2" }] });
  expect(timesEncoded("sencha")).toBe(1);
});

test.each([
  ["a label", { label: "production" }],
  ["an agent", { agent: "cook" }],
  ["a session", { kept: ["tea@1"] }],
])("a version that only %s reaches gets its vectors", async (_, narrowing) => {
  const { tenant, timesEncoded } = await startProcess();
  const acme = tenant();
  const skills = [{ name: "tea", reference: "tea@^1" }];
  await acme.apply(
    versioned("tea", 1, "Brews oolong.", "production"),
    versioned("tea", 2, "Brews sencha."),
    { type: "AgentVersioned", data: { name: "cook", number: 1, skills } },
  );
  await acme.select();
  expect(timesEncoded("oolong")).toBe(0);

  const replies = await Promise.all([acme.select(narrowing), acme.select(narrowing)]);

  expect(replies).toMatchObject([hybrid, hybrid]);
  expect(timesEncoded("oolong")).toBe(1);
});

test("a version at the gate has its vectors by its release", async () => {
  const { tenant, vectorProvider, store } = await startProcess();
  const acme = tenant();
  const [made, released] = versioned("tea", 2, "Brews sencha.");
  await acme.apply(versioned("tea", 1, "Brews oolong."), {
    ...made,
    data: { ...made.data, gated: true },
  });
  await acme.select();
  const stored = store.rows.size;

  vectorProvider.prepare(acme.indexed, gatedVersions(acme.indexed.catalogue));
  await expect.poll(() => store.rows.size).toBeGreaterThan(stored);
  store.isUp = false;
  await acme.apply({ type: "SkillVersionReleased", data: { name: "tea", number: 2 } }, released);

  expect(await acme.select({ explicit: ["tea"] })).toMatchObject({
    ...hybrid,
    selected: [{ ref: "tea@2" }],
  });
});

test("a restart encodes no skill again, and no message is ever stored", async () => {
  const store = createStore();
  const events = versioned("tea", 1, "Brews oolong.");
  const first = (await startProcess(store)).tenant();
  await first.apply(events);
  const before = await first.select();
  const stored = store.rows.size;

  const restarted = await startProcess(store);
  const second = restarted.tenant();
  await second.apply(events);

  expect(await second.select()).toEqual(before);
  await second.select({ message: "another message" });
  expect(restarted.timesEncoded("oolong")).toBe(0);
  expect(store.rows.size).toBe(stored);
});

test("while the database is down, only a new text makes the answer come from words", async () => {
  const { tenant, store, timesEncoded } = await startProcess();
  const acme = tenant();
  await acme.apply(versioned("tea", 1, "Brews oolong."));
  await acme.select();
  store.isUp = false;

  await acme.apply(versioned("tea", 2, "Brews oolong."));
  expect(await acme.select({ kept: ["tea@1"] })).toMatchObject(hybrid);
  await acme.apply(versioned("tea", 3, "Brews sencha."));
  expect(await acme.select()).toMatchObject(words("vectors-pending", "still being made"));

  store.isUp = true;
  await expect.poll(() => timesEncoded("sencha")).toBe(1);
  expect(await acme.select()).toMatchObject(hybrid);
});

test("an encoder that has crashed gives words until it is back", async () => {
  const { tenant, engine, encoder, timesEncoded } = await startProcess();
  const acme = tenant();
  engine.failure = new EncoderProblem("crashed", "a test says so");
  engine.crash();
  await expect.poll(() => encoder.status.cause).toBe("crashed");
  await acme.apply(versioned("tea", 1, "Brews oolong."));

  expect(await acme.select()).toMatchObject(words("crashed", "has crashed"));

  engine.failure = undefined;
  await expect.poll(() => timesEncoded("oolong")).toBe(1);
  expect(await acme.select()).toMatchObject(hybrid);
});

test("memory lets go of an archived skill's vectors, and keeps the others'", async () => {
  const { tenant, store } = await startProcess();
  const handedOut = [];
  const { write } = store;
  store.write = (name, vectors) => {
    handedOut.push(...[...vectors.values()].map((vector) => new WeakRef(vector)));
    return write(name, vectors);
  };
  const acme = tenant();
  await acme.apply(versioned("tea", 1, "Brews oolong."));
  await acme.select();
  const ofTea = handedOut.splice(0);
  await acme.apply(versioned("bread", 1, "Bakes a loaf."), {
    type: "SkillArchived",
    data: { name: "tea" },
  });
  await acme.select();
  const inspector = new Session();
  inspector.connect();
  onTestFinished(() => inspector.disconnect());

  async function countAlive(vectors) {
    await inspector.post("HeapProfiler.collectGarbage");
    return vectors.filter((vector) => vector.deref()).length;
  }

  expect(ofTea).not.toEqual([]);
  await expect.poll(() => countAlive(ofTea)).toBe(0);
  store.isUp = false;
  expect(await acme.select()).toMatchObject(hybrid);
  expect(await countAlive(handedOut)).toBe(handedOut.length);
});

test("a request is encoded before the paste that came with it", async () => {
  const { engine, tenant } = await startProcess();
  const request = "Why does this fail?";
  const paste = `\`\`\`\n${"at brew (kettle.js:12)\n".repeat(30)}\`\`\``;

  await tenant().select({ message: `${request}\n\n${paste}` });

  expect(engine.encoded).toEqual([request, expect.stringContaining("kettle.js")]);
});

const manySkills = (number) =>
  Array.from({ length: 150 }, (_, n) => versioned(`tea-${n}`, number, `Brews tea ${n}.`)).flat();

test("a request right after a large write is by meaning, if no text is new", async () => {
  const acme = (await startProcess()).tenant();
  await acme.apply(manySkills(1));
  await expect.poll(acme.select).toMatchObject(hybrid);

  await acme.apply(manySkills(2));

  expect(await acme.select()).toMatchObject(hybrid);
});

test("once a large backlog has outlasted one wait, requests are not even encoded", async () => {
  const { store, tenant, timesEncoded } = await startProcess();
  const acme = tenant();
  onTestFinished(store.stall("acme"));
  await acme.apply(manySkills(1));

  const replies = [await acme.select(), await acme.select(), await acme.select()];

  for (const reply of replies) expect(reply).toMatchObject(words("vectors-pending", "being made"));
  expect(timesEncoded(MESSAGE)).toBeLessThan(replies.length);
});
