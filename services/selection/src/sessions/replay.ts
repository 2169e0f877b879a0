import type { Catalogue } from "@skillplane/catalogue";
import type { IndexedCatalogue } from "@skillplane/catalogue-index";
import { exactReference, Problem, selectionBudget, type TurnRequest } from "@skillplane/contracts";
import { SCORERS } from "@skillplane/selector";
import type { Handlers, Platform } from "@skillplane/service-kit";
import type { LiveIndex } from "../live/live-index.ts";
import type { VectorProvider } from "../meaning/vector-provider.ts";
import { type PlanResult, plan } from "../selecting/plan.ts";
import { recordsOf } from "./listing.ts";
import { PastCatalogues } from "./past-catalogues.ts";
import { differences } from "./records.ts";

const WITHOUT_ATTACHMENTS =
  "The message had attachments, which the record did not keep. Give them for a faithful replay.";

interface Replanned extends PlanResult {
  indexed: IndexedCatalogue;
}

export function replayHandlers(
  platform: Platform,
  live: LiveIndex,
  vectorProvider: VectorProvider,
): Handlers<"replaySelection"> {
  const { store, config } = platform;
  const pastCatalogues = new PastCatalogues(platform);

  /** Uses the live index if it stays at that event throughout, and else rebuilds the past one. */
  async function planAsOf(
    present: IndexedCatalogue,
    eventId: string | null,
    planOn: (indexed: IndexedCatalogue) => Promise<Replanned>,
  ): Promise<Replanned> {
    if (present.catalogue.lastEvent?.id === eventId) {
      const planned = await planOn(present);
      if (planned.lastEvent?.id === eventId) return planned;
    }
    return planOn(await pastCatalogues.asOf(present, eventId));
  }

  return {
    replaySelection: async ({ id, catalogue, message: given, attachments, after }, { tenant }) => {
      const records = recordsOf(store.db.withTables(), config, tenant);
      const row = await records.select("record").where("id", "=", id).executeTakeFirst();
      if (!row) throw new Problem("not_found", `There is no selection ${id}, or it has expired.`);
      const { record } = row;
      const message = given ?? record.message;
      if (message === undefined) {
        throw new Problem("invalid_input", "message: the record kept none, so it must be given.");
      }

      const recorded = { ...record.request, budget: selectionBudget.parse(record.request.budget) };
      const request = catalogue === "current" ? onCurrentVersions(recorded) : recorded;
      const query = { message, attachments: attachments ?? record.attachments };
      const usesMeaning = request.mode === "auto" && record.scorer !== SCORERS.words;
      const planOn = async (indexed: IndexedCatalogue): Promise<Replanned> => {
        const vectors = usesMeaning ? vectorProvider.forReplay(indexed, query) : undefined;
        const planned = await plan(indexed, { ...request, ...query, explain: [] }, vectors);
        return { ...planned, indexed };
      };
      const present = await live.at(tenant, after);
      const { selection, indexed } = await (catalogue === "current"
        ? planOn(present)
        : planAsOf(present, record.catalogueEvent, planOn));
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

/** Drops the session's exact versions, which would hide what has changed since. */
function onCurrentVersions(request: TurnRequest): TurnRequest {
  const carry = request.carry.map((ref) => ref.replace(/@\d+$/, ""));
  return { ...request, carry, kept: [] };
}
