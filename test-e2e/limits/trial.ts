import type pg from "pg";
import { expect } from "vitest";
import { skillMd } from "../support/files.ts";
import type { Tenant } from "../support/tenant.ts";
import { type Packed, packed, zipOf } from "./bombs.ts";

/** By limit. The tenant has the skill `tea`. The database fills in for thousands of requests. */
export type Trials = Record<
  string,
  (tenant: Tenant, database: pg.Client, newTenant: () => Promise<Tenant>) => Promise<unknown>
>;

export const x = (count: number) => "x".repeat(count);
export const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

/** The refusal has to name the limit, in figures or as a size. */
export async function refuses(attempt: Promise<unknown>, limit: number | string) {
  await expect(attempt).rejects.toMatchObject({
    status: expect.toBeOneOf([400, 413]),
    message: expect.stringContaining(String(limit)),
  });
}

export async function refusesBody(reply: Promise<Response>, limit: string) {
  expect(await (await reply).json()).toMatchObject({
    status: 413,
    detail: expect.stringContaining(limit),
  });
}

export async function importZip({ rest }: Tenant, entries: Record<string, Packed>) {
  const zip = zipOf({ "big/SKILL.md": packed(skillMd("big")), ...entries });
  return (await (await rest("POST", "/imports/zip?onConflict=merge", zip)).json()).skills;
}

export async function refusesZip(tenant: Tenant, entries: Record<string, Packed>, limit: string) {
  expect(await importZip(tenant, entries)).toMatchObject([
    { status: "refused", code: "limit_exceeded", error: expect.stringContaining(limit) },
  ]);
}
