import { etagOf, unlessStale } from "@skillplane/catalogue";
import { EVERY_TENANT, type MadeOffer, type OfferEvent } from "@skillplane/contracts";
import type { Follower } from "@skillplane/event-store";
import {
  type Actor,
  CATCH_UP_MS,
  type Decision,
  type Events,
  within,
} from "@skillplane/service-kit";
import { evolveRecipients, type Recipients } from "./rules.ts";

interface Offer {
  from: string;
  name: string;
  to: Recipients;
}

/** The standing offers of every tenant. */
export class Offers {
  readonly #events: Events;
  readonly #byKey = new Map<string, Offer>();
  readonly follower: Follower;

  constructor(events: Events) {
    this.#events = events;
    this.follower = events.follow<OfferEvent>({
      name: "registry.offers",
      categories: ["offer"],
      apply: (page) => {
        for (const event of page) this.#apply(event.metadata.tenant, event);
      },
    });
  }

  madeBy(tenant: string): Promise<Offer[]> {
    return this.#where(({ from }) => from === tenant);
  }

  madeTo(tenant: string): Promise<Offer[]> {
    return this.#where(
      ({ from, to }) => from !== tenant && (to.includes(tenant) || to.includes(EVERY_TENANT)),
    );
  }

  async change(
    actor: Actor,
    { name, etag }: { name: string; etag?: string },
    decide: (recipients: Recipients) => Decision<OfferEvent>,
  ): Promise<MadeOffer & { position: string }> {
    const { history, position } = await this.#events.run<OfferEvent>({
      stream: `offer/${actor.tenant}/${name}`,
      actor,
      decide: (past) => {
        const recipients = past.reduce(evolveRecipients, []);
        const what = `the offer of "${name}"`;
        return unlessStale(decide(recipients), {
          expected: etag,
          actual: etagOf(recipients),
          what,
        });
      },
    });
    return { ...describeOffer(name, history.reduce(evolveRecipients, [])), position };
  }

  async #where(test: (offer: Offer) => boolean): Promise<Offer[]> {
    await within(CATCH_UP_MS, this.follower.catchUp());
    return [...this.#byKey.values()].filter(test).sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  }

  #apply(from: string, event: OfferEvent): void {
    const name = event.data.skill;
    const key = keyOf({ from, name });
    const to = evolveRecipients(this.#byKey.get(key)?.to ?? [], event);
    if (to.length > 0) this.#byKey.set(key, { from, name, to });
    else this.#byKey.delete(key);
  }
}

export function describeOffer(name: string, to: Recipients): MadeOffer {
  return { name, to: [...to], etag: etagOf(to) };
}

export function keyOf({ from, name }: { from: string; name: string }): string {
  return `${from}/${name}`;
}
