import { limits } from "@skillplane/contracts";
import { render } from "@skillplane/selector";
import { encode } from "@skillplane/service-kit/json-tasks";

type Variables = Record<string, unknown>;

const SHORT_TEMPLATE_CHARACTERS = 64 * 1024;
const SHORT_TEXT_CHARACTERS = 512 * 1024;

/** Whether the render is too small to hold up other requests, even if each variable took every value. */
export function isSmallRender(template: string, variables: Variables): boolean {
  if (template.length > SHORT_TEMPLATE_CHARACTERS) return false;
  const places = template.split("{{").length - 1;
  return places * JSON.stringify(variables).length <= SHORT_TEXT_CHARACTERS;
}

export function encodedRender(ref: string, template: string, variables: Variables): Uint8Array {
  return encode({ ref, ...render(template, variables) }, limits.renderBytes);
}
