import type { Bus } from "../bus.ts";
import { toMessage } from "./cloud-event.ts";
import type { EventSink, Outlet } from "./events.ts";

/** Hands each event to the bus's subscribers once, and stores nothing. */
export function localSink(publish: Bus["publish"]): EventSink {
  let reached = "";
  const outlet: Outlet = {
    position: async () => reached,
    async publish(page): Promise<"published"> {
      for (const event of page.events) {
        if (event.position <= reached) continue;
        publish(event.subject, toMessage(event));
        reached = event.position;
      }
      if (page.position > reached) reached = page.position;
      return "published";
    },
  };
  return { open: () => outlet };
}
