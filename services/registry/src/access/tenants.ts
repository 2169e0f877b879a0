import { type AccessEvent, isProblem } from "@skillplane/contracts";
import type { Actor, Events } from "@skillplane/service-kit";

export async function ensureTenant(events: Events, actor: Actor, tenant: string): Promise<void> {
  try {
    await events.run<AccessEvent>({
      stream: `tenant/${tenant}`,
      actor: { ...actor, tenant, command: undefined },
      decide: (history) =>
        history.length > 0 ? [] : [{ type: "TenantCreated", data: { tenant } }],
    });
  } catch (error) {
    // Whoever won the race created it.
    if (!isProblem(error, "write_conflict")) throw error;
  }
}
