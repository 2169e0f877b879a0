import { isUtf8 } from "node:buffer";
import { findingsFrom, isAgentMetadata, operations } from "@skillplane/contracts";
import { SKILL_MD } from "@skillplane/skill-format";
import { skillAt } from "./ids.ts";
import type { Answer, Exchange, Route } from "./route.ts";
import { RESOURCE_FOLDER } from "./skill-input.ts";

export const packageRoutes: Route[] = [
  {
    method: "get",
    path: "/skills/:id/package",
    operation: operations.exportSkill,
    answer: preview,
  },
  {
    method: "get",
    path: "/skills/:id/package.zip",
    operation: operations.exportArchive,
    answer: download,
  },
];

async function preview({ client, id }: Exchange): Promise<Answer> {
  const { name, ref, findings } = await client.getSkill({ ref: (await skillAt(client, id)).ref });
  const exported = await client.exportSkill({ ref });
  const files = exported.files.map(({ path, data }) => {
    const bytes = Buffer.from(data, "base64");
    const content = isUtf8(bytes) ? bytes.toString() : "";
    return { path: `${name}/${path}`, kind: kindOf(path), content, size_bytes: bytes.length };
  });
  const count = (wanted: string): number => files.filter(({ kind }) => kind === wanted).length;
  const warnings = findingsFrom("warning", findings).map(
    ({ file, message }) => `${file}: ${message}`,
  );
  const data = {
    root: name,
    format: "openai-skill",
    files,
    resource_counts: {
      scripts: count("script"),
      references: count("reference"),
      assets: count("asset"),
    },
    warnings,
    is_valid: warnings.length === 0,
  };
  return { data };
}

function kindOf(path: string): string {
  if (path === SKILL_MD) return "skill";
  if (isAgentMetadata(path)) return "agent-metadata";
  return RESOURCE_FOLDER.exec(path)?.[1] ?? "asset";
}

async function download({ client, id }: Exchange): Promise<Answer> {
  // An export takes a gated version only by its number.
  const { ref } = await client.getSkill({ ref: (await skillAt(client, id)).ref });
  return { zip: await client.exportArchive({ ref }) };
}
