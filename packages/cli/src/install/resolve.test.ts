import { Problem } from "@skillplane/contracts";
import maxSatisfying from "semver/ranges/max-satisfying.js";
import { expect, test } from "vitest";
import type { Lock } from "./lock-file.ts";
import { outdated } from "./outdated.ts";
import type { Registry } from "./registry.ts";
import { resolve } from "./resolve.ts";

/** Each version, such as `a@1.0.0`, with its dependencies. A skill's last released one is current. */
type Catalogue = Record<string, string[]>;

function registryWith(catalogue: Catalogue, { archived = [], gated = [] } = {}): Registry {
  const skills = Object.entries(catalogue).map(([ref, dependsOn], index) => {
    const [name, semver] = ref.split("@");
    const whyGated = gated.includes(ref) ? "waits at the release gate" : undefined;
    const version = { number: index + 1, semver, digest: ref, gated: Boolean(whyGated), whyGated };
    return {
      name,
      ref,
      dependsOn,
      version,
      status: archived.includes(name) ? "archived" : "active",
    };
  });
  const named = (name: string) => skills.filter((skill) => skill.name === name);
  return {
    async find(ref) {
      const [name, selector] = ref.split("@");
      const released = named(name).filter(({ version }) => !version.gated);
      const semvers = released.map(({ version }) => version.semver);
      const semver = selector ? maxSatisfying(semvers, selector) : semvers.at(-1);
      const found = /^\d+$/.test(selector)
        ? skills[Number(selector) - 1]
        : named(name).find(({ version }) => [selector, semver].includes(version.semver));
      return found ?? new Problem("not_found", `Nothing matches "${ref}".`);
    },
    versions: async (name) => named(name).map(({ version }) => version),
  } as Registry;
}

/** Each locked version, with the reference that a person asked for, if any. */
function lockWith(catalogue: Catalogue, entries: Record<string, string | undefined>): Lock {
  return new Map(
    Object.entries(entries).map(([ref, requested]) => {
      const [name, semver] = ref.split("@");
      return [name, { requested, semver, digest: `sha256:${ref}`, dependsOn: catalogue[ref] }];
    }),
  );
}

async function resolved(catalogue: Catalogue, refs: string[], locked = {}, states = {}) {
  const lock = lockWith(catalogue, locked);
  const resolutions = await resolve(registryWith(catalogue, states), lock, refs);
  return [...resolutions].map(([name, each]) =>
    each.status === "resolved" ? each.skill.ref : `${name}: ${each.detail ?? each.status}`,
  );
}

const B = { "b@1.0.0": [], "b@1.1.0": [], "b@1.2.0": [], "b@2.0.0": [] };

test("dependencies come at their highest version in range, through a cycle", async () => {
  const catalogue = { "a@1.0.0": ["b@^1", "c"], ...B, "c@1.0.0": ["a", "c", "b"] };

  expect(await resolved(catalogue, ["a"])).toEqual(["a@1.0.0", "b@1.2.0", "c@1.0.0"]);
});

test("ranges meet below the highest version of each", async () => {
  const catalogue = { "a@1.0.0": ["b@<1.2 || 2.x"], "c@1.0.0": ["b@^1"], ...B };

  expect(await resolved(catalogue, ["a", "c"])).toContain("b@1.1.0");
});

test("a version that is passed over brings neither its dependencies nor its conflicts", async () => {
  const catalogue = {
    "a@1.0.0": [],
    "a@2.0.0": ["b@^2", "extra"],
    "c@1.0.0": ["a@^1", "b@^1"],
    "extra@1.0.0": [],
    ...B,
  };

  expect(await resolved(catalogue, ["a", "c"])).toEqual(["a@1.0.0", "c@1.0.0", "b@1.2.0"]);
});

test("a conflict names who needs what, also among the skills that are installed", async () => {
  const catalogue = { "a@1.0.0": ["b@^1"], "c@1.0.0": ["b@^2"], ...B };
  const locked = { "a@1.0.0": "a", "b@1.0.0": undefined };

  expect(await resolved(catalogue, ["a", "c"])).toContain(
    'b: No version of "b" fits: a needs b@^1, and c needs b@^2.',
  );
  expect(await resolved(catalogue, ["b@^2"], locked)).toEqual([
    'b: No version of "b" fits: you asked for b@^2, and a needs b@^1.',
  ]);
});

test("versions that each ask for another end as a conflict", async () => {
  const catalogue = {
    "a@1.0.0": ["b@1.0.0"],
    "a@2.0.0": ["b@2.0.0"],
    "b@1.0.0": ["a@2.0.0"],
    "b@2.0.0": ["a@1.0.0"],
  };

  expect((await resolved(catalogue, ["a"])).join()).toContain(
    "each leads through its dependencies",
  );
});

test.each([
  ["b@^1", "b: locked"],
  ["b@>=1.1", "b@1.2.0"],
])("a locked skill moves only if it must, and within its own range: %s", async (need, result) => {
  const catalogue = { "a@1.0.0": [need], ...B };

  expect(await resolved(catalogue, ["a"], { "b@1.0.0": "b@^1" })).toEqual(["a@1.0.0", result]);
});

test("a dependency that is on its way out holds nothing back", async () => {
  const catalogue = { "a@1.0.0": ["old"], "a@2.0.0": ["b@^2"], "old@1.0.0": ["b@^1"], ...B };
  const locked = { "a@1.0.0": "a", "old@1.0.0": undefined, "b@1.0.0": undefined };

  expect(await resolved(catalogue, ["a"], locked)).toEqual(["a@2.0.0", "b@2.0.0"]);
});

test("only a person can ask for a version at the gate", async () => {
  const catalogue = { "a@1.0.0": ["b@2.0.0"], ...B };
  const states = { gated: ["b@2.0.0"] };

  expect((await resolved(catalogue, ["a"], {}, states))[1]).toContain(
    "b@2.0.0 waits at the release",
  );
  expect(await resolved(catalogue, ["a", "b@2.0.0"], {}, states)).toEqual(["a@1.0.0", "b@2.0.0"]);
});

test("`outdated` tells what an update would do with each skill", async () => {
  const catalogue = {
    "a@1.0.0": ["old"],
    "a@1.1.0": ["new", "never-written"],
    ...B,
    "fine@1.0.0": [],
    "new@1.0.0": [],
    "old@1.0.0": [],
    "shelved@1.0.0": ["fine"],
  };
  const lock = lockWith(catalogue, {
    "a@1.0.0": "a",
    "b@1.2.0": "b@^1",
    "fine@1.0.0": undefined,
    "gone@1.0.0": "gone",
    "old@1.0.0": undefined,
    "shelved@1.0.0": "shelved",
  });

  expect(await outdated(registryWith(catalogue, { archived: ["shelved"] }), lock)).toMatchObject([
    { name: "a", status: "outdated", locked: "1.0.0", wanted: "1.1.0" },
    { name: "b", status: "pinned", requested: "b@^1", wanted: "1.2.0", current: "2.0.0" },
    { name: "gone", status: "unavailable" },
    { name: "new", status: "missing", locked: null, neededBy: ["a"] },
    { name: "old", status: "unneeded" },
    { name: "shelved", status: "archived" },
  ]);
});
