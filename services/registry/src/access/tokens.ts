import { randomUUID } from "node:crypto";
import { type AccessEvent, Problem } from "@skillplane/contracts";
import {
  type Actor,
  type Events,
  type Grant,
  generateToken,
  type Handlers,
  hashToken,
  type Platform,
  requireScope,
  retryOnConflict,
} from "@skillplane/service-kit";

export function tokenHandlers({ events, tokens }: Platform): Handlers<"createToken" | "whoAmI"> {
  return {
    createToken: async (input, caller) => {
      const { scope, source, skillsOnly, tenant = caller.tenant } = input;
      requireScope(caller, scope, `Creating a token with the ${scope} scope`);
      if (tenant !== caller.tenant) requireScope(caller, "owner", "Acting for another tenant");
      if (source !== undefined && scope !== "operator" && scope !== "viewer") {
        throw new Problem(
          "invalid_input",
          "source: only an operator token can be bound to one, or for dry runs a viewer token.",
        );
      }
      if (skillsOnly && scope !== "viewer") {
        throw new Problem("invalid_input", "skillsOnly: only a viewer token can be limited so.");
      }
      if (input.expiresAt !== undefined && tokens.hasPassed(input.expiresAt)) {
        throw new Problem("invalid_input", "expiresAt: must be in the future.");
      }

      // A retry must find its first attempt, so the id follows from the idempotency key.
      const seed = caller.command ? `${caller.tokenId}/${caller.command.id}` : randomUUID();
      const id = hashToken(seed).slice(0, 16);
      const expiresAt = expiryOf(input.expiresAt, caller.expiresAt);
      const teams = input.teams?.length ? [...new Set(input.teams)] : undefined;
      const grant = {
        id,
        name: input.name ?? `${scope}-${id.slice(0, 6)}`,
        tenant,
        scope,
        teams,
        source,
        skillsOnly,
        expiresAt,
      };
      const token = generateToken();
      if (!(await recordToken(events, caller, grant, token))) {
        throw new Problem(
          "name_taken",
          `This Idempotency-Key already created the token ${id}, whose secret is shown only once.`,
        );
      }
      return { ...grant, token };
    },

    whoAmI: (_, { tokenId, name, tenant, scope, teams, source, skillsOnly, expiresAt }) => ({
      id: tokenId,
      name,
      tenant,
      scope,
      teams,
      source,
      skillsOnly,
      expiresAt,
    }),
  };
}

/** Caps a new token's expiry at its creator's, or a token could renew itself for ever. */
function expiryOf(asked: string | undefined, creators: string | undefined): string | undefined {
  if (asked === undefined) return creators;
  const time = Date.parse(asked);
  return creators && Date.parse(creators) < time ? creators : new Date(time).toISOString();
}

/** False when the grant's id already belongs to another secret. */
export async function recordToken(
  events: Events,
  actor: Actor,
  grant: Grant,
  token: string,
): Promise<boolean> {
  await ensureTenant(events, actor, grant.tenant);
  const hash = hashToken(token);
  const { history } = await events.run<AccessEvent>({
    stream: `token/${grant.id}`,
    actor: { ...actor, tenant: grant.tenant },
    decide: (past) => (past.length > 0 ? [] : [{ type: "TokenCreated", data: { ...grant, hash } }]),
  });
  return history.some((event) => event.type === "TokenCreated" && event.data.hash === hash);
}

async function ensureTenant(events: Events, actor: Actor, tenant: string): Promise<void> {
  await retryOnConflict(() =>
    events.run<AccessEvent>({
      stream: `tenant/${tenant}`,
      actor: { ...actor, tenant, command: undefined },
      decide: (history) =>
        history.length > 0 ? [] : [{ type: "TenantCreated", data: { tenant } }],
    }),
  );
}
