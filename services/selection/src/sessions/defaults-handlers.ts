import { isDeepStrictEqual } from "node:util";
import { checkEtag, etagOf, resolveActive, withEtag } from "@skillplane/catalogue";
import {
  defaultsAfter,
  defaultsStream,
  operations,
  orRefuse,
  type SessionEvent,
} from "@skillplane/contracts";
import type { Handlers, Platform } from "@skillplane/service-kit";
import type { LiveIndex } from "../live/live-index.ts";
import type { KeptMessages } from "./kept-messages.ts";

export function defaultsHandlers(
  { events, call }: Platform,
  live: LiveIndex,
  keptMessages: KeptMessages,
): Handlers<"getSessionDefaults" | "setSessionDefaults"> {
  return {
    getSessionDefaults: async ({ after }, { tenant }) => {
      await live.reach(after);
      return withEtag(live.defaultsOf(tenant));
    },

    setSessionDefaults: async ({ enabled, keepMessages, etag, after }, caller) => {
      const { catalogue } = await live.at(caller.tenant, after);
      for (const name of enabled ?? []) orRefuse(resolveActive(catalogue.skills, name));

      const { history, position } = await events.run<SessionEvent>({
        stream: defaultsStream(caller.tenant),
        actor: caller,
        decide: (past) => {
          const before = defaultsAfter(past);
          const data = {
            enabled: [...new Set(enabled ?? before.enabled)],
            keepMessages: keepMessages ?? before.keepMessages,
          };
          if (isDeepStrictEqual(data, before)) return [];
          const what = "the set of session defaults";
          const stale = checkEtag({ expected: etag, actual: etagOf(before), what });
          return stale ?? [{ type: "SessionDefaultsChanged", data }];
        },
      });
      await keptMessages.eraseIfUnwanted(caller.tenant);
      // Also if it was off already, so that a repeat finishes what an outage cut short.
      if (keepMessages === false && history.some(({ data }) => data.keepMessages)) {
        await call(operations.eraseMisses, {}, caller);
      }
      return { ...withEtag(defaultsAfter(history)), position };
    },
  };
}
