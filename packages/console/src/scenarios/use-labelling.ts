import { notifications } from "@mantine/notifications";
import { useWriteEach } from "../api/write-each.ts";
import { expectationOf } from "./describe.ts";

/** By skill, whether a message should select it. */
export type Labels = Record<string, boolean>;

interface Labelling {
  save: (message: string, labels: Labels) => void;
  isPending: boolean;
}

/** Saves a message as a scenario of several skills. Another team's skill may refuse its own. */
export function useLabelling(onSaved?: () => void): Labelling {
  const write = useWriteEach("addScenarios", ({ done, refused }) => {
    const saved = done
      .flatMap(({ scenarios }) => scenarios)
      .map((scenario) => `${expectationOf(scenario)} ${scenario.skill}`);
    if (saved.length > 0) {
      const what = saved.length === 1 ? "a scenario" : "scenarios";
      notifications.show({ message: `Saved as ${what}: this message ${saved.join(", and ")}.` });
    }
    for (const { input, error } of refused) {
      const message = `No scenario was saved for ${input.name}. ${error.message}`;
      notifications.show({ color: "red", message, autoClose: false });
    }
    if (refused.length === 0) onSaved?.();
  });

  function save(message: string, labels: Labels): void {
    write.send(
      Object.entries(labels).map(([name, shouldSelect]) => ({
        name,
        scenarios: [{ kind: "selection", message, shouldSelect }],
      })),
    );
  }
  return { save, isPending: write.isPending };
}
