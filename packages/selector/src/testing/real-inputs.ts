import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { readSkill, SKILL_MD, summarize } from "@skillplane/skill-format";
import { plainSkill } from "../planning/local.ts";
import { indexed } from "./ranking.ts";

const shared = fileURLToPath(new URL("../../../../../shared", import.meta.url));

export function needRealInputs({ skip }) {
  skip(!existsSync(join(shared, "selection")), "the real inputs at ../shared are absent");
}

export function realSkills() {
  const root = join(shared, "skills");
  return readdirSync(root, { recursive: true })
    .filter((path) => basename(path) === SKILL_MD)
    .sort()
    .map((path) => {
      const file = { path: SKILL_MD, bytes: readFileSync(join(root, path)), executable: false };
      const { name, fields, content } = readSkill([file], { folder: basename(dirname(path)) });
      return plainSkill({ name, content, ...fields });
    });
}

export function devSkills(set) {
  return rows(set, "skills").map(({ name, description, content }) =>
    indexed(name, summarize(description), { content }),
  );
}

export function devQueries(set, file = "queries") {
  return rows(set, file);
}

function rows(set, file) {
  const text = readFileSync(join(shared, "selection", set, `${file}.jsonl`), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
