import { limits, type Operations, type Output } from "@skillplane/contracts";
import { asText, render, variablesIn } from "@skillplane/selector";
import { encode } from "@skillplane/service-kit/json-tasks";

export function encodedTestRender(
  version: { ref: string; summary: string; original: string },
  variables: Record<string, unknown>,
): Uint8Array {
  const { content, filled, unknown } = render(version.original, variables);
  const output: Output<Operations["testRender"]> = {
    ...version,
    content,
    detected: variablesIn(version.original),
    filled: Object.fromEntries(filled.map((name) => [name, asText(variables[name])])),
    unknown,
  };
  return encode(output, limits.renderBytes);
}
