import { Problem, type TokenListing } from "@skillplane/contracts";
import {
  type Handlers,
  type Platform,
  pageOf,
  requireScope,
  type TokenRecord,
} from "@skillplane/service-kit";
import { changeToken, revoke } from "./revocation.ts";

export function managementHandlers(
  platform: Platform,
): Handlers<"listTokens" | "revokeToken" | "listTenants"> {
  const { tokens } = platform;

  function describe(record: TokenRecord): TokenListing {
    return { ...record, status: tokens.statusOf(record) };
  }

  return {
    listTokens: async (input, caller) => {
      const { tenant = caller.tenant, status, limit, cursor = "" } = input;
      if (tenant !== caller.tenant) requireScope(caller, "owner", "Acting for another tenant");
      await tokens.follower.catchUp();
      const following = tokens
        .all()
        .filter((record) => record.tenant === tenant && cursorOf(record) > cursor)
        .filter((record) => status === "all" || tokens.statusOf(record) === status)
        .sort((a, b) => (cursorOf(a) < cursorOf(b) ? -1 : 1));
      const { items, nextCursor } = pageOf(following, limit, cursorOf);
      return { tokens: items.map(describe), nextCursor };
    },

    revokeToken: async ({ id }, caller) => {
      function visible(): TokenRecord {
        const token = tokens.all().find((record) => record.id === id);
        if (token && (token.tenant === caller.tenant || caller.scope === "owner")) return token;
        throw new Problem(
          "not_found",
          "There is no token with this id. The token list has the ids.",
        );
      }

      await tokens.follower.catchUp();
      const token = visible();
      const { scope, tenant } = token;
      requireScope(caller, scope, `Revoking a token with the ${scope} scope`);
      await changeToken(platform, { ...caller, tenant }, token, (all) => revoke(all, id));
      return describe(visible());
    },

    listTenants: async ({ limit, cursor = "" }) => {
      await tokens.follower.catchUp();
      const following = tokens
        .tenants()
        .filter(({ name }) => name > cursor)
        .sort((a, b) => (a.name < b.name ? -1 : 1));
      const { items, nextCursor } = pageOf(following, limit, ({ name }) => name);
      return { tenants: items, nextCursor };
    },
  };
}

function cursorOf({ createdAt, id }: TokenRecord): string {
  return `${createdAt} ${id}`;
}
