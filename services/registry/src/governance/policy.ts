import { isDeepStrictEqual } from "node:util";
import { etagOf, unlessStale, withEtag } from "@skillplane/catalogue";
import {
  DEFAULT_POLICY,
  POLICY_CATEGORY,
  type Policy,
  type PolicyEvent,
} from "@skillplane/contracts";
import type { Events, Handlers, Platform } from "@skillplane/service-kit";

/** Read from the log itself, so that no replica can apply a policy that has been replaced. */
export async function readPolicy(events: Events, tenant: string): Promise<Policy> {
  return foldPolicy(await events.read<PolicyEvent>(streamOf(tenant)));
}

export function policyHandlers({ events }: Platform): Handlers<"getPolicy" | "setPolicy"> {
  return {
    getPolicy: async (_, { tenant }) => withEtag(await readPolicy(events, tenant)),

    setPolicy: async ({ etag, ...changes }, caller) => {
      const { history, position } = await events.run<PolicyEvent>({
        stream: streamOf(caller.tenant),
        actor: caller,
        decide: (past) => {
          const current = foldPolicy(past);
          const precondition = { expected: etag, actual: etagOf(current), what: "the policy" };
          return unlessStale(change(current, changes), precondition);
        },
      });
      return { ...withEtag(foldPolicy(history)), position };
    },
  };
}

function change(current: Policy, changes: Partial<Policy>): PolicyEvent[] {
  const policy = { ...current, ...changes };
  return isDeepStrictEqual(policy, current) ? [] : [{ type: "PolicySet", data: { policy } }];
}

function foldPolicy(history: PolicyEvent[]): Policy {
  return { ...DEFAULT_POLICY, ...history.at(-1)?.data.policy };
}

function streamOf(tenant: string): string {
  return `${POLICY_CATEGORY}/${tenant}`;
}
