import { posix } from "node:path";
import type { Client } from "@skillplane/client";
import {
  conflictStrategy,
  type ImportedSkill,
  operations,
  Problem,
  parseInput,
} from "@skillplane/contracts";
import { SKILL_MD } from "@skillplane/skill-format";
import { z } from "zod";
import { parseBody } from "./errors.ts";
import type { Answer, Exchange, Route } from "./route.ts";
import { detailsOf, fieldsOf, kebabName, owner, sharedInput, textFile } from "./skill-input.ts";
import { showSkill } from "./skill-output.ts";

export const importRoutes: Route[] = [
  {
    method: "post",
    path: "/skills/import-package",
    operation: operations.importSkills,
    answer: importFiles,
  },
  {
    method: "post",
    path: "/skills/import-package.zip",
    operation: operations.importArchive,
    answer: importZip,
  },
];

const filesBody = sharedInput.extend({ files: z.array(textFile.strict()).min(1), owner });

const zipForm = z.object({
  file: z
    .object({ name: z.string(), base64: z.string() }, "must be a file")
    .refine(({ name }) => /\.zip$/i.test(name), "must be named .zip"),
  conflict_strategy: conflictStrategy.default("reject"),
  rename_to: z.string().optional(),
});
const renaming = z.object({ rename_to: kebabName });

async function importFiles({ client, user, body, writeOptions }: Exchange): Promise<Answer> {
  const input = parseBody(filesBody, body);
  const root = rootOf(input.files.map(({ path }) => path));
  const files = input.files.map(({ path, content }) => ({
    path: path.slice(root.length),
    data: Buffer.from(content).toString("base64"),
  }));
  const skill = { files, folder: posix.basename(root) || undefined };
  const authored = { fields: fieldsOf(input), details: { ...detailsOf(input), owner: user } };
  const { skills } = await client.importSkills({ skills: [skill], authored }, writeOptions);
  return answerFor(client, skills, false);
}

async function importZip({ client, user, body, writeOptions }: Exchange): Promise<Answer> {
  const { file, conflict_strategy: onConflict } = parseInput(zipForm, body);
  const input = {
    archive: file.base64,
    onConflict,
    renameTo: onConflict === "rename" ? parseInput(renaming, body).rename_to : undefined,
    authored: { details: { owner: user } },
  };
  const { skills } = await client.importArchive(input, writeOptions);
  return answerFor(client, skills, onConflict === "merge");
}

/** The folder that starts every path in CALIBER's form of a package, and none in ours. */
function rootOf(paths: string[]): string {
  const [main, ...others] = paths.filter(
    (path) => posix.basename(path).toLowerCase() === SKILL_MD.toLowerCase(),
  );
  if (main === undefined || others.length > 0) {
    throw new Problem("invalid_input", `files: must hold exactly one ${SKILL_MD}.`);
  }
  const root = main.slice(0, -SKILL_MD.length);
  if (root.startsWith("/") || root.split("/").includes("..")) {
    throw new Problem("unsafe_package", `files: "${main}" must be relative, with no "..".`);
  }
  const stray = paths.find((path) => !path.startsWith(root));
  if (stray === undefined) return root;
  throw new Problem("invalid_input", `files: "${stray}" is outside the skill's folder, "${root}".`);
}

async function answerFor(
  client: Client,
  [imported]: ImportedSkill[],
  isMerge: boolean,
): Promise<Answer> {
  if (!imported?.ref) {
    const detail = imported?.error ?? `The package has no ${SKILL_MD}.`;
    throw new Problem(imported?.code ?? "invalid_skill", detail);
  }
  const { name, ref, status } = imported;
  if (status === "unchanged" && !isMerge) {
    throw new Problem("name_taken", `A skill with these files already has the name "${name}".`);
  }
  return { status: status === "created" ? 201 : 200, data: await showSkill(client, ref) };
}
