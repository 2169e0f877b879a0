import type { Triggers } from "@skillplane/contracts";
import type { Definition } from "../read/definition.ts";

/** What is undefined stays as it is. */
export interface SkillEdit extends Definition {
  name?: string;
  /** The frontmatter's `description`. */
  summary?: string;
  content?: string;
  allowedTools?: string[];
  requiredTools?: string[];
  optionalTools?: string[];
  /** Null removes the limit. */
  maxToolCalls?: number | null;
  dependsOn?: string[];
  implicit?: boolean;
  /** A null threshold removes it. */
  triggers?: Partial<Omit<Triggers, "threshold">> & { threshold?: number | null };
  version?: string;
  /** Text files to add or replace. A null content removes the file. */
  resources?: { path: string; content: string | null }[];
}
