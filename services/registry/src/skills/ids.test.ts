import { expect, test } from "vitest";
import { SkillIds } from "./ids.ts";

/** In the tenant `acme`, the hashes of these names start with the same eight digits. */
const [older, newer] = ["skill-45042", "skill-105133"];

test("a skill whose id is taken gets another, and the older skill keeps its own", () => {
  const alone = new SkillIds();
  alone.assign("acme", newer);
  const ids = new SkillIds();
  ids.assign("acme", older);
  ids.assign("acme", newer);

  expect(ids.idOf("acme", older)).toBe(alone.idOf("acme", newer));
  for (const name of [older, newer]) {
    expect(ids.nameOf("acme", ids.idOf("acme", name) ?? "")).toBe(name);
  }
});
