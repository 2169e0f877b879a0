import type { AccessEvent } from "@skillplane/contracts";
import { type Actor, type Events, retryOnConflict } from "@skillplane/service-kit";

export async function ensureTenant(events: Events, actor: Actor, tenant: string): Promise<void> {
  await retryOnConflict(() =>
    events.run<AccessEvent>({
      stream: `tenant/${tenant}`,
      actor: { ...actor, tenant, command: undefined },
      decide: (history) =>
        history.length > 0 ? [] : [{ type: "TenantCreated", data: { tenant } }],
    }),
  );
}
