import { type AlsoFiring, extentOfFiring } from "@skillplane/contracts";
import { count } from "../../terminal/output.ts";
import { subjectOf } from "./findings.ts";

export const ALSO_FIRES = "Also fires";
export const HOW_TO_NARROW =
  "Narrow its description or give it counter-examples. Where it is right to fire, add the message to its own scenarios.";

/** An over-broad skill can fire on thousands of messages, and a few are enough to show it. */
export const MESSAGES_SHOWN = 5;
/** How many skills the warning names. The list above it has them all. */
export const SKILLS_NAMED = 3;

export function alsoFiresSummary({ length }: AlsoFiring[]): string {
  return `${count(length, "skill")} now also ${length === 1 ? "fires" : "fire"} on others' messages`;
}

export function describeAlsoFires(alsoFires: AlsoFiring[]): string | false {
  const lines = alsoFires.flatMap((firing) => {
    const shown = firing.results.slice(0, MESSAGES_SHOWN);
    const more = firing.results.length - shown.length;
    return [
      `  ${firing.skill} ${extentOfFiring(firing)}`,
      ...shown.map(({ scenario }) => `    "${subjectOf(scenario)}", meant for ${scenario.skill}`),
      ...(more > 0 ? [`    --json lists ${more} more.`] : []),
    ];
  });
  return lines.length > 0 && [ALSO_FIRES, ...lines].join("\n");
}

export function alsoFiresWarning(
  alsoFires: AlsoFiring[],
  severity: "warning" | "error",
): string | false {
  const lines = alsoFires
    .slice(0, SKILLS_NAMED)
    .map((firing) => `${severity}: ${firing.skill} ${extentOfFiring(firing)}.`);
  return lines.length > 0 && [...lines, HOW_TO_NARROW].join("\n");
}
