import { Problem } from "@skillplane/contracts";
import { expect, test } from "vitest";
import { Catalogue } from "./catalogue.ts";
import { resolveReference } from "./resolve.ts";

const name = "pdf-tools";
const digestOf = (number) => String(number).repeat(64);

const catalogue = new Catalogue();
for (const event of [
  { type: "SkillRegistered", data: { name, details: {} } },
  ...["1.0.0", "2.1.0", "2.1.0+3", "1.5.0", "3.0.0-beta.1"].map((semver, index) => ({
    type: "SkillVersioned",
    data: { name, number: index + 1, semver, digest: digestOf(index + 1) },
  })),
  { type: "SkillLabelled", data: { name, label: "current", number: 4 } },
  { type: "SkillLabelled", data: { name, label: "production", number: 2 } },
]) {
  catalogue.apply({ ...event, metadata: {} });
}

test.for([
  ["PDF Tools", 4],
  ["pdf-tools@3", 3],
  ["pdf-tools@2.1.0", 2],
  ["pdf_tools:2.1.0", 2],
  ["pdf-tools@2.1.0+3", 3],
  ["pdf-tools@^2", 3],
  ["pdf-tools@>=1", 3],
  ["pdf-tools@1.x", 4],
  ["pdf-tools@production", 2],
  ["pdf-tools@latest", 5],
  [`pdf-tools@sha256:${digestOf(2)}`, 2],
  [`pdf-tools@${digestOf(1)}`, 1],
  ["pdf-tools@0", "not_found"],
  ["pdf-tools@^4", "not_found"],
  ["pdf-tools@staging", "not_found"],
  ["other", "not_found"],
  ["pdf-tools@", "invalid_input"],
  ["@1", "invalid_input"],
])("%s gives %s", ([reference, expected]) => {
  const resolved = resolveReference(catalogue.skills, reference);

  expect(resolved instanceof Problem ? resolved.code : resolved.version.number).toBe(expected);
});
