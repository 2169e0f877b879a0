import { limits } from "@skillplane/contracts";
import type { Bus } from "../bus.ts";
import { toMessage } from "./cloud-event.ts";
import type { EventSink, Publisher } from "./events.ts";

/** Hands each event to the bus's subscribers once, and stores nothing. */
export function localSink(publish: Bus["publish"]): EventSink {
  const publishers = new Map<string, Publisher>();
  return {
    open({ stream }): Publisher {
      const publisher = publishers.get(stream.name) ?? localPublisher(publish);
      publishers.set(stream.name, publisher);
      return publisher;
    },
  };
}

function localPublisher(publish: Bus["publish"]): Publisher {
  let published = "";
  return {
    position: async () => published,
    // There is nothing to search. When the log goes back, the process makes a new bus.
    forget(): void {},
    async publish(page): Promise<"published"> {
      for (const event of page.events) {
        if (event.position <= published) continue;
        publish(event.subject, toMessage(event, limits.busMessageBytes));
        published = event.position;
      }
      if (page.position > published) published = page.position;
      return "published";
    },
  };
}
