import type { Scenario } from "@skillplane/contracts";

export function expectationOf(scenario: Scenario): string {
  if (scenario.kind === "render") return "should render";
  return scenario.shouldSelect ? "should select" : "should not select";
}
