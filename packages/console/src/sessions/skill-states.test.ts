import { expect, test } from "vitest";
import { skillStates } from "./skill-states.ts";

test("each skill has the state that decides its next turn, also one that is no longer active", () => {
  const names = ["plain", "on", "in-prompt", "brew-tea", "scored", "banned"];
  const states = skillStates({
    skills: names.map((name) => ({ name, description: "Active." })),
    session: {
      enabled: ["on", "in-prompt", "gone"],
      loaded: ["in-prompt"],
      pinned: ["Brew Tea@2", "banned"],
      carried: ["scored@1", "brew-tea@2"],
      disabled: ["banned"],
    },
  });

  expect(states.map(({ name, status, isOn }) => [name, status, isOn])).toEqual([
    ["plain", "available", false],
    ["on", "enabled", true],
    ["in-prompt", "loaded", true],
    ["brew-tea", "pinned", true],
    ["scored", "carried", false],
    ["banned", "disabled", false],
    ["gone", "enabled", true],
  ]);
  expect(states.at(-1).description).toBeUndefined();
});
