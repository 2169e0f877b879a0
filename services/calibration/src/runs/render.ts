import { asText, type Rendered, render, variablesIn } from "@skillplane/selector";

interface Described extends Omit<Rendered, "filled"> {
  original: string;
  detected: string[];
  filled: Record<string, string>;
}

export function describeRender(original: string, variables: Record<string, unknown>): Described {
  const { content, filled, unknown } = render(original, variables);
  return {
    original,
    content,
    detected: variablesIn(original),
    filled: Object.fromEntries(filled.map((name) => [name, asText(variables[name])])),
    unknown,
  };
}
