import { type Catalogue, type Resolved, skillArchived } from "@skillplane/catalogue";
import {
  exactReference,
  orRefuse,
  Problem,
  parseReference,
  type ReceivedOffer,
} from "@skillplane/contracts";
import { type Handlers, type Platform, pageOf, requireScope } from "@skillplane/service-kit";
import { offload } from "../offload/offload.ts";
import { detailsWith } from "../skills/details.ts";
import { outcomeOf } from "../skills/publishing.ts";
import type { Skills } from "../skills/skills.ts";
import { inheritOwnMetadata } from "../skills/uploads.ts";
import { describeOffer, keyOf, Offers } from "./offers.ts";
import { adopt, offer, withdraw } from "./rules.ts";
import { shareable } from "./shareable.ts";

export async function startOffers(
  { events, store }: Platform,
  skills: Skills,
): Promise<
  Handlers<
    "getOffer" | "offerSkill" | "withdrawOffer" | "listOffersMade" | "listOffers" | "adoptSkill"
  >
> {
  const offers = new Offers(events);
  await offers.follower.catchUp();

  /** Every refusal reads the same, so that a caller learns nothing about other tenants. */
  async function offeredTo(tenant: string, from: string, ref: string): Promise<Resolved> {
    const { name } = orRefuse(parseReference(ref));
    const made = await offers.madeTo(tenant);
    const isOffered = made.some((standing) => standing.from === from && standing.name === name);
    const version = isOffered && shareable(await skills.catalogue(from), ref);
    if (version) return version;
    throw new Problem("not_found", `No offer from "${from}" to this tenant matches "${ref}".`);
  }

  return {
    getOffer: async ({ name }, { tenant }) => {
      await skills.named(tenant, name);
      const made = (await offers.madeBy(tenant)).find((standing) => standing.name === name);
      return describeOffer(name, made?.to ?? []);
    },

    offerSkill: async ({ name, to, etag }, caller) => {
      if ((await skills.named(caller.tenant, name)).archived) throw skillArchived(name);
      if (to.includes(caller.tenant)) {
        throw new Problem("invalid_input", `to: "${caller.tenant}" is this tenant. Name another.`);
      }
      return offers.change(caller, { name, etag }, (recipients) => offer(recipients, name, to));
    },

    withdrawOffer: async ({ name, to, etag }, caller) => {
      await skills.named(caller.tenant, name);
      return offers.change(caller, { name, etag }, (recipients) => withdraw(recipients, name, to));
    },

    listOffersMade: async ({ limit, cursor = "" }, { tenant }) => {
      const following = (await offers.madeBy(tenant)).filter(({ name }) => name > cursor);
      const { items, nextCursor } = pageOf(following, limit, ({ name }) => name);
      return { offers: items.map(({ name, to }) => describeOffer(name, to)), nextCursor };
    },

    listOffers: async ({ limit, cursor = "" }, { tenant }) => {
      const following = (await offers.madeTo(tenant)).filter((made) => keyOf(made) > cursor);
      const catalogues = new Map<string, Catalogue>();
      const received: ReceivedOffer[] = [];
      for (const { from, name } of following) {
        const catalogue = catalogues.get(from) ?? (await skills.catalogue(from));
        catalogues.set(from, catalogue);
        const current = shareable(catalogue, name);
        if (current) received.push(describe(from, current));
        if (received.length > limit) break;
      }
      const { items, nextCursor } = pageOf(received, limit, keyOf);
      return { offers: items, nextCursor };
    },

    adoptSkill: async ({ from, ref, as, merge, allowSecrets }, caller) => {
      if (merge) requireScope(caller, "admin", "Merging");
      const { skill: theirs, version } = await offeredTo(caller.tenant, from, ref);
      const name = as ?? theirs.name;
      const { number, semver, digest } = version;
      const origin = {
        kind: "tenant",
        tenant: from,
        name: theirs.name,
        number,
        semver,
        digest,
      } as const;

      const stored = await store.blobs.withBytes(from, version.files);
      const { naming } = version;
      const files = naming ? await offload(caller.tenant, "writeNames", stored, naming) : stored;
      const renamed =
        name === theirs.name ? files : await offload(caller.tenant, "editSkill", files, { name });
      const copy = await offload(caller.tenant, "prepare", renamed, "adopt", name);
      const changed = await skills.change(caller, name, async (skill) => {
        const { draft, blobs } = await inheritOwnMetadata(copy, skill, store.blobs, caller.tenant);
        // The owner names a person in the other tenant, so it is not copied.
        const details = {
          ...detailsWith(theirs, version.statedDetails),
          owner: null,
          metadata: undefined,
        };
        return {
          proposal: adopt(skill, { draft: { ...draft, origin }, details, merge }),
          blobs,
          allowSecrets,
        };
      });
      return { ...changed.skill, outcome: outcomeOf(changed) };
    },
  };
}

function describe(from: string, { skill: { name }, version }: Resolved): ReceivedOffer {
  const { number, semver, digest, fields } = version;
  return { from, name, ref: exactReference(name, number), semver, digest, summary: fields.summary };
}
