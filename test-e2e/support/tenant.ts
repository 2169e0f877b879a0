import { randomUUID } from "node:crypto";
import { createClient } from "@skillplane/client";
import type { Scope } from "@skillplane/contracts";
import { type RunOptions, run } from "./processes.ts";
import type { Address } from "./systems.ts";

export type Tenant = Awaited<ReturnType<typeof createTenant>>;

/** A new, empty tenant, with an admin's ways to reach it. */
export async function createTenant({ url, ownerToken, natsUrl }: Address) {
  const name = `t-${randomUUID().slice(0, 8)}`;
  const owner = createClient({ url, token: ownerToken });
  const tokenFor = async (scope: Scope) => (await owner.createToken({ scope, tenant: name })).token;
  const token = await tokenFor("admin");
  const env = { SKILLPLANE_URL: url, SKILLPLANE_TOKEN: token };

  /** An operator of these teams. The owner creates it, so it is not the admin's own token. */
  async function member(person: string, teams: string[], more: { source?: string } = {}) {
    const request = { scope: "operator", tenant: name, name: person, teams, ...more } as const;
    const { token: own } = await owner.createToken(request);
    return {
      url,
      token: own,
      client: createClient({ url, token: own }),
      cli: (args: string[]) => run(args, { env: { ...env, SKILLPLANE_TOKEN: own } }),
    };
  }

  return {
    name,
    url,
    natsUrl,
    token,
    env,
    tokenFor,
    member,
    client: createClient({ url, token }),
    clientFor: async (scope: Scope) => createClient({ url, token: await tokenFor(scope) }),
    cli: (args: string[], options: RunOptions = {}) =>
      run(args, { ...options, env: { ...env, ...options.env } }),
    /** A plain REST call. A body that is not text or bytes is sent as JSON. */
    rest: (method: string, path: string, body?: unknown, headers: Record<string, string> = {}) =>
      fetch(`${url}/api/v1${path}`, {
        method,
        headers: { authorization: `Bearer ${token}`, ...headers },
        body: typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body),
      }),
  };
}
