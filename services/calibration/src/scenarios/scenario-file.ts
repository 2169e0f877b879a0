import { limits, Problem, type Scenario } from "@skillplane/contracts";
import { readPackageScenarios, readScenarios } from "@skillplane/skill-format";

/** Parses an upload on a worker thread. The limit keeps the result cheap to send back. */
export function readScenarioFile(path: string, base64: string, skill?: string): Scenario[] {
  const scenarios = readScenarios({ path, bytes: Buffer.from(base64, "base64") }, skill);
  if (scenarios.length <= limits.scenariosPerFile) return scenarios;
  const detail = `${path} is past the limit of ${limits.scenariosPerFile} scenarios in a file. Split it.`;
  throw new Problem("limit_exceeded", detail);
}

/** Returns JSON, which crosses from a worker thread faster than many small objects. */
export function packageScenariosAsJson(...args: Parameters<typeof readPackageScenarios>): string {
  return JSON.stringify(readPackageScenarios(...args));
}
