import { allPages, type Client } from "@skillplane/client";
import {
  exactReference,
  type Input,
  type Operations,
  operations,
  Problem,
  parseInput,
  skillStatus,
} from "@skillplane/contracts";
import { summarize } from "@skillplane/skill-format";
import { z } from "zod";
import { parseBody } from "./errors.ts";
import { newestRef, requireId, skillAt, skillIds } from "./ids.ts";
import { filter, paging, readVersions, rowsAt } from "./paging.ts";
import type { Answer, Exchange, Route } from "./route.ts";
import { detailsOf, fieldsOf, kebabName, owner, sharedInput } from "./skill-input.ts";
import { readResources, showSkill, skillOf } from "./skill-output.ts";

type Edit = Input<Operations["reviseSkill"]>;

export const skillRoutes: Route[] = [
  { method: "get", path: "/skills", operation: operations.listSkills, answer: list },
  { method: "post", path: "/skills", operation: operations.createSkill, answer: create },
  { method: "get", path: "/skills/:id", operation: operations.getSkill, answer: get },
  {
    method: "patch",
    path: "/skills/:id",
    operation: operations.reviseSkill,
    scope: "admin",
    answer: update,
  },
  {
    method: "get",
    path: "/skills/:id/versions",
    operation: operations.listVersions,
    answer: versions,
  },
  {
    method: "post",
    path: "/skills/:id/rollback",
    operation: operations.rollbackSkill,
    scope: "admin",
    answer: rollback,
  },
];

const listQuery = z.object({
  status: z.enum([...skillStatus.options, "all"]).default("active"),
  tag: filter,
  visibility: z.enum(["project", "user", "public"]).default("project"),
  ...paging,
});

const authored = sharedInput.extend({
  content: z.string().min(1),
  owner,
  description: z.string().max(2048).optional(),
  summary: z.string().max(1024).optional(),
});
const createBody = authored.extend({ name: kebabName });
const updateBody = authored.extend({ status: skillStatus }).partial();

async function list({ client, query }: Exchange): Promise<Answer> {
  const { status, tag, visibility, ...window } = parseInput(listQuery, query);
  // A tenant is one project, and every skill belongs to it.
  if (visibility !== "project") return { data: [] };

  const names = await rowsAt(window, async (page) => {
    const { skills, nextCursor } = await client.listSkills({ status, tag, ...page });
    // A skill whose every version is purged has no content to show.
    const readable = skills.filter(({ version }) => !version.purged);
    return { rows: readable.map(({ name }) => name), nextCursor };
  });
  const ids = await skillIds(client, names);
  const skills = await readVersions(client, names.map(newestRef));
  return { data: skills.map((skill) => skillOf(skill, ids.get(skill.name))) };
}

async function create({ client, user, body, writeOptions }: Exchange): Promise<Answer> {
  const input = parseBody(createBody, body);
  const { name, content, summary, description = "" } = input;
  const skill = {
    name,
    content,
    description,
    summary: summary?.trim() || fallbackSummary(name, description),
    owner: user,
    ...fieldsOf(input),
    ...detailsOf(input),
  };
  const { ref } = await client.createSkill(skill, writeOptions);
  return { status: 201, data: await showSkill(client, ref) };
}

async function get({ client, id }: Exchange): Promise<Answer> {
  const { ref } = await skillAt(client, id);
  return { data: await showSkill(client, ref) };
}

async function update({ client, id, body, writeOptions }: Exchange): Promise<Answer> {
  const input = parseBody(updateBody, body);
  if (Object.keys(input).length === 0) {
    throw new Problem("invalid_input", "The request changes nothing. Give at least one field.");
  }
  const { name } = await skillAt(client, id);
  const { content, summary, description, owner, status } = input;
  const edit = { name, content, summary, description, owner, status };
  const whole = await completed(client, { ...edit, ...fieldsOf(input), ...detailsOf(input) });
  const { ref } = await client.reviseSkill(whole, writeOptions);
  return { data: await showSkill(client, ref) };
}

/** Fills in the parts of an edit that depend on what the skill holds now. */
async function completed(client: Client, edit: Edit): Promise<Edit> {
  const { name, triggers, resources } = edit;
  const clearsSummary = edit.summary?.trim() === "";
  if (!triggers && !resources && !clearsSummary) return edit;

  const skill = await client.getSkill({ ref: newestRef(name) });
  const whole = { ...edit, baseVersion: skill.version.number };
  if (clearsSummary) whole.summary = fallbackSummary(name, edit.description ?? skill.description);
  // CALIBER knows two of the triggers. The others stay as they are.
  if (triggers) whole.triggers = { ...skill.triggers, ...triggers };
  if (resources) {
    const kept = new Set(resources.map(({ path }) => path));
    const gone = (await readResources(client, skill)).filter(({ path }) => !kept.has(path));
    whole.resources = [...resources, ...gone.map(({ path }) => ({ path, content: null }))];
  }
  return whole;
}

/** CALIBER lets a summary be empty, and SKILL.md does not. */
function fallbackSummary(name: string, description: string): string {
  return summarize(description.trim()) || name;
}

async function versions({ client, id }: Exchange): Promise<Answer> {
  const { name } = await skillAt(client, id);
  const pages = await allPages((cursor) => client.listVersions({ name, cursor }));
  const refs = pages
    .flatMap((page) => page.versions)
    .filter(({ purged }) => !purged)
    .map(({ number }) => exactReference(name, number));
  const data = (await readVersions(client, refs)).map(({ version, content, summary }) => ({
    skill_version_id: `SKV-${requireId("skill", id)}-${version.number}`,
    skill_id: id,
    version_number: version.number,
    content,
    summary,
    created_by: version.author,
    created_at: version.createdAt,
  }));
  return { data };
}

async function rollback({ client, id, writeOptions }: Exchange): Promise<Answer> {
  const { name } = await skillAt(client, id);
  const { ref } = await client.rollbackSkill({ name }, writeOptions);
  return { data: await showSkill(client, ref) };
}
