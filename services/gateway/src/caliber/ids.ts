import type { Client } from "@skillplane/client";
import { LATEST, Problem } from "@skillplane/contracts";
import { inBatches } from "./paging.ts";

const PREFIXES = { skill: "SK-", run: "SKR-", job: "RFN-", item: "FB-" };
type Kind = keyof typeof PREFIXES;

export function publicId(kind: Kind, id: string): string {
  return PREFIXES[kind] + id;
}

/** Undefined for what is no id of this kind. */
function ownId(kind: Kind, written: string): string | undefined {
  const id = written.slice(PREFIXES[kind].length);
  return written === publicId(kind, id) && /^[0-9a-f]{8}$/.test(id) ? id : undefined;
}

export function requireId(kind: Kind, written: string): string {
  return ownId(kind, written) ?? refuseUnknown(kind, written);
}

export async function findSkillName(client: Client, written: string): Promise<string | undefined> {
  const id = ownId("skill", written);
  return id && (await client.identifySkills({ ids: [id] })).skills[0]?.name;
}

/** CALIBER shows what was last written, so `ref` is the newest version, released or not. */
export async function skillAt(client: Client, id: string): Promise<{ name: string; ref: string }> {
  const name = (await findSkillName(client, id)) ?? refuseUnknown("skill", id);
  return { name, ref: newestRef(name) };
}

export function newestRef(name: string): string {
  return `${name}@${LATEST}`;
}

/** The `SK-` ids of skills, by name. */
export async function skillIds(client: Client, names: string[]): Promise<Map<string, string>> {
  const found = await inBatches(
    [...new Set(names)],
    async (batch) => (await client.identifySkills({ names: batch })).skills,
  );
  return new Map(found.map(({ name, id }) => [name, publicId("skill", id)]));
}

function refuseUnknown(kind: Kind, written: string): never {
  throw new Problem("not_found", `There is no ${kind} "${written}".`);
}
