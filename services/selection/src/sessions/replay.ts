import { CATALOGUE_CATEGORIES, type Catalogue, type CatalogueEvent } from "@skillplane/catalogue";
import { IndexedCatalogue } from "@skillplane/catalogue-index";
import { exactReference, Problem, selectionBudget, type TurnRequest } from "@skillplane/contracts";
import { SCORERS } from "@skillplane/selector";
import { type Handlers, numericCursor, type Platform, pageOf } from "@skillplane/service-kit";
import type { Live } from "../live/live.ts";
import type { Meaning } from "../meaning/meaning.ts";
import { plan } from "../selecting/plan.ts";
import { differences } from "./records.ts";
import { expiryCutoff, type SessionTables } from "./tables.ts";

const WITHOUT_ATTACHMENTS =
  "The message had attachments, which the record did not keep. Give them for a faithful replay.";

const CATALOGUE_LOST =
  "The catalogue of that selection was lost when the log went back. Replay on the current one.";

export function replayHandlers(
  { store, events, config }: Platform,
  live: Live,
  meaning: Meaning,
): Handlers<"listSelections" | "replaySelection"> {
  const records = store.db.withTables<SessionTables>().selectFrom("selection.records");

  function recordsOf(tenant: string): typeof records {
    return records.where("tenant", "=", tenant).where("time", ">=", expiryCutoff(config));
  }

  async function catalogueAsOf(tenant: string, eventId: string | null): Promise<IndexedCatalogue> {
    const past = new IndexedCatalogue(tenant, store.blobs);
    if (eventId === null) return past;
    let isLater = false;
    for await (const event of events.replay<CatalogueEvent>(CATALOGUE_CATEGORIES)) {
      const applies = !isLater || past.catalogue.isPurgedBy(event);
      if (event.metadata.tenant === tenant && applies) past.catalogue.apply(event);
      isLater ||= event.id === eventId;
    }
    if (!isLater) throw new Problem("not_found", CATALOGUE_LOST);
    await past.indexAll();
    return past;
  }

  return {
    listSelections: async ({ session, limit, cursor }, { tenant }) => {
      const rows = await recordsOf(tenant)
        .select(["number", "record"])
        .where("session", "=", session)
        .where("number", "<", String(numericCursor(cursor) ?? Number.MAX_SAFE_INTEGER))
        .orderBy("number", "desc")
        .limit(limit + 1)
        .execute();
      const { items, nextCursor } = pageOf(rows, limit, ({ number }) => number);
      return { selections: items.map(({ record }) => record), nextCursor };
    },

    replaySelection: async ({ id, catalogue, message: given, attachments, after }, { tenant }) => {
      const row = await recordsOf(tenant).select("record").where("id", "=", id).executeTakeFirst();
      if (!row) throw new Problem("not_found", `There is no selection ${id}, or it has expired.`);
      const { record } = row;
      const message = given ?? record.message;
      if (message === undefined) {
        throw new Problem("invalid_input", "message: the record kept none, so it must be given.");
      }

      const recorded = { ...record.request, budget: selectionBudget.parse(record.request.budget) };
      const [indexed, request] =
        catalogue === "current"
          ? [await live.at(tenant, after), onCurrentVersions(recorded)]
          : [await catalogueAsOf(tenant, record.catalogueEvent), recorded];
      const query = { message, attachments: attachments ?? record.attachments };
      const usesMeaning = request.mode === "auto" && record.scorer !== SCORERS.words;
      const vectors = usesMeaning ? meaning.forReplay(indexed, query) : undefined;
      const { selection } = await plan(indexed, { ...request, ...query, explain: [] }, vectors);
      const replayed = selection.plan;

      if (record.attachmentCount && !query.attachments) {
        replayed.warnings.push(WITHOUT_ATTACHMENTS);
      }
      replayed.warnings.push(...purgeWarnings(indexed.catalogue));
      const comparable = replayed.scorer === record.scorer;
      if (!comparable) replayed.warnings.push(notCompared(record.scorer, replayed.scorer));
      return {
        record,
        replayed,
        comparable,
        differences: comparable ? differences(record, replayed) : [],
      };
    },
  };
}

/** Labels point at a purged version only in a past catalogue. */
function purgeWarnings({ skills }: Catalogue): string[] {
  return [...skills.values()].flatMap(({ name, labels, versions }) =>
    [...new Set(labels.values())]
      .filter((number) => versions[number - 1]?.purged)
      .map(
        (number) =>
          `${exactReference(name, number)} was purged since, so the replay is without it.`,
      ),
  );
}

function notCompared(recorded: string | undefined, used: string): string {
  return (
    `The replay cannot use the record's scorer (${recorded ?? "that of 0.1.0"}). ` +
    `This answer is from ${used}, so it is not compared with the record.`
  );
}

/** Lets go of the versions that the session held, which would hide what has changed since. */
function onCurrentVersions(request: TurnRequest): TurnRequest {
  const carry = request.carry.map((ref) => ref.replace(/@\d+$/, ""));
  return { ...request, carry, kept: [] };
}
