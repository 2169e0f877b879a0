import fc from "fast-check";
import { expect, test } from "vitest";
import { nameSkills } from "./name-skills.ts";

/** `mail/configure` is the skill `configure` of the plugin `mail`, and `/configure` of none. */
function at(source: string, more = {}) {
  const [plugin, writtenName] = source.split("/");
  return {
    source,
    plugin: plugin || undefined,
    writtenName,
    digest: source,
    dependsOn: [],
    ...more,
  };
}

const namesOf = (outlines, rules = {}) => {
  const names = nameSkills(outlines, rules);
  return outlines.map(({ source }) => names.get(source)).map((n) => (n.copyOf ? "copy" : n.name));
};

/** What a server would remember of a sync of these. */
const afterSyncOf = (outlines, earlier = []) => {
  const names = nameSkills(outlines, { earlier });
  const synced = outlines.filter(({ source }) => !names.get(source).copyOf);
  return synced.map(({ source, writtenName }) => ({
    source,
    writtenName,
    plugin: names.get(source).naming?.plugin,
  }));
};

const [mail, chat] = [at("mail/configure"), at("chat/configure")];

test("a skill that nothing renames has no naming, so its versions are as they always were", () => {
  const names = nameSkills([at("mail/send", { dependsOn: ["configure@^2"] }), mail]);

  expect(names.get("mail/send")).toEqual({ name: "send", dependsOn: ["configure@^2"] });
});

test("only a name that plugins share gets their names, after the prefix", () => {
  expect(namesOf([mail, chat, at("mail/send"), at("/configure")], { prefix: "acme" })).toEqual([
    "acme-mail-configure",
    "acme-chat-configure",
    "acme-send",
    "acme-configure",
  ]);
});

test("two skills of one plugin still clash", () => {
  expect(namesOf([mail, at("mail/configure/old")])).toEqual(["configure", "configure"]);
});

test("a skill keeps its plugin's name when the other leaves, also if its folder moves", () => {
  const earlier = afterSyncOf([mail, chat]);

  expect(namesOf([at("mail/configure/moved")], { earlier })).toEqual(["mail-configure"]);
});

test("a skill keeps its bare name when another plugin comes to share it", () => {
  const earlier = afterSyncOf([mail]);

  expect(namesOf([chat, mail], { earlier })).toEqual(["chat-configure", "configure"]);
});

test("identical copies are one skill, in a plugin or not", () => {
  const copies = ["/configure", "mail/configure", "post/configure"].map((source) =>
    at(source, { digest: "same" }),
  );

  expect(namesOf(copies)).toEqual(["copy", "configure", "copy"]);
  expect(namesOf([...copies, chat])).toEqual(["copy", "mail-configure", "copy", "chat-configure"]);
});

test("dependencies on siblings follow their names, and others stay as written", () => {
  const dependsOn = ["Configure@^2", "chat:configure", "login:1.2.0", "elsewhere", "constructor"];
  const outlines = [chat, mail, at("chat/login"), at("mail/send", { dependsOn })];

  expect(nameSkills(outlines, { prefix: "p" }).get("mail/send").dependsOn).toEqual([
    "p-mail-configure@^2",
    "p-chat-configure",
    "p-login:1.2.0",
    "elsewhere",
    "constructor",
  ]);
});

test("a name that grows too long is refused", () => {
  expect(nameSkills([mail], { prefix: "p".repeat(60) }).get(mail.source)).toMatchObject({
    message: expect.stringContaining("Shorten the prefix"),
  });
});

test("no skill's name changes because other plugins' skills come, go or change", () => {
  const sources = ["a", "b", "c"].flatMap((plugin) => [`${plugin}/x`, `${plugin}/y`]);
  const trees = fc
    .uniqueArray(fc.tuple(fc.constantFrom(...sources), fc.nat(2)), { selector: ([path]) => path })
    .map((skills) => skills.map(([source, digest]) => at(source, { digest: String(digest) })));

  fc.assert(
    fc.property(trees, trees, (first, second) => {
      const before = nameSkills(first);
      const after = nameSkills(second, { earlier: afterSyncOf(first) });

      const names = [...after.values()].flatMap((named) => named.name ?? []);
      expect(new Set(names).size).toBe(names.length);
      for (const [source, named] of before) {
        if (!named.copyOf && after.has(source)) expect(after.get(source).name).toBe(named.name);
      }
    }),
    { seed: 15, numRuns: 300 },
  );
});
