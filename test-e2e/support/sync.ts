import type { Tenant } from "./tenant.ts";

/** Syncs a folder as the source "team". `results` holds each skill's status and name, sorted. */
export async function syncing(tenant: Tenant, path: string, flags: string[] = [], env = {}) {
  const args = ["sync", path, "--source", "team", "--json", ...flags];
  const { json, code } = await tenant.cli(args, { env });
  return { code, ...json, results: json.skills.map((s) => `${s.status} ${s.name}`).sort() };
}
