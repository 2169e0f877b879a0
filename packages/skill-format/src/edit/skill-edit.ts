import type { AuthoredFiles } from "@skillplane/contracts";
import type { Definition } from "../read/definition.ts";

/** A field that is undefined stays as it is. Null removes a number, or a resource. */
export interface SkillEdit extends Partial<AuthoredFiles>, Definition {
  name?: string;
}
