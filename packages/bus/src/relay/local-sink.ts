import { limits } from "@skillplane/contracts";
import type { Bus } from "../bus.ts";
import { toMessage } from "./cloud-event.ts";
import type { EventSink, Outlet } from "./events.ts";

/** Hands each event to the bus's subscribers once, and stores nothing. */
export function localSink(publish: Bus["publish"]): EventSink {
  const outlets = new Map<string, Outlet>();
  return {
    open({ stream }): Outlet {
      const outlet = outlets.get(stream.name) ?? localOutlet(publish);
      outlets.set(stream.name, outlet);
      return outlet;
    },
  };
}

function localOutlet(publish: Bus["publish"]): Outlet {
  let reached = "";
  return {
    position: async () => reached,
    // Nothing is stored to look in. The bus is made anew, with the services of its process.
    forget(): void {},
    async publish(page): Promise<"published"> {
      for (const event of page.events) {
        if (event.position <= reached) continue;
        publish(event.subject, toMessage(event, limits.busMessageBytes));
        reached = event.position;
      }
      if (page.position > reached) reached = page.position;
      return "published";
    },
  };
}
