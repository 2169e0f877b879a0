import { limits, Problem, type Scenario } from "@skillplane/contracts";
import { readPackageScenarios, readScenarios } from "@skillplane/skill-format";

/** The scenarios of an uploaded file. Their number is bounded before they leave a worker thread. */
export function readScenarioFile(path: string, base64: string, skill?: string): Scenario[] {
  const scenarios = readScenarios({ path, bytes: Buffer.from(base64, "base64") }, skill);
  if (scenarios.length <= limits.scenariosPerFile) return scenarios;
  const detail = `${path} is past the limit of ${limits.scenariosPerFile} scenarios in a file. Split it.`;
  throw new Problem("limit_exceeded", detail);
}

/** As JSON, since many objects would take longer to leave a worker thread. */
export function packageScenariosAsJson(...args: Parameters<typeof readPackageScenarios>): string {
  return JSON.stringify(readPackageScenarios(...args));
}
