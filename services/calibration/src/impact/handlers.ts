import { isWaiting, latestVersion, needsCheck } from "@skillplane/catalogue";
import {
  exactReference,
  type ImpactCheck,
  isProblem,
  type Operations,
  type Output,
  Problem,
  type VersionImpact,
} from "@skillplane/contracts";
import { describeStatus } from "@skillplane/encoder";
import type { Handlers, Platform } from "@skillplane/service-kit";
import { getDocument } from "../documents.ts";
import { isEncoderRefusal } from "../encoding.ts";
import { versionOf } from "../lookup.ts";
import { newestFirst } from "../paging.ts";
import type { Tenants } from "../tenants.ts";
import { WorkerThread } from "../worker/worker-thread.ts";
import type { RecordedCheck } from "./check-tracker.ts";
import { whyNotCheckable } from "./checking.ts";

/** The checks of 0.1.0 did not look for skills that also fire. */
type StoredImpact = Omit<VersionImpact, "alsoFires"> & Partial<VersionImpact>;

export function impactHandlers(
  platform: Platform,
  tenants: Tenants,
  thread: WorkerThread,
): Handlers<
  | "previewDraft"
  | "previewChange"
  | "listOverlaps"
  | "getImpact"
  | "listImpactChecks"
  | "getImpactCheck"
> {
  // A whole tree can take minutes, for which no author's preview or run should wait.
  // They are also rare and large, so the thread gives its memory back as soon as none waits.
  const changesThread = new WorkerThread(platform, tenants, { idleMs: 0 });

  async function findingsOf(tenant: string, { details }: RecordedCheck): Promise<VersionImpact[]> {
    const stored = await getDocument<StoredImpact[]>(platform, tenant, details);
    return stored.map(({ alsoFires = [], ...version }) => ({ ...version, alsoFires }));
  }

  return {
    previewDraft: (input, { tenant, name }) => {
      const topic = JSON.stringify([name, input.name, input.impact]);
      return thread.run(tenant, "previewDraft", input, { topic });
    },

    previewChange: (input, { tenant }) => {
      const { state } = platform.encoder.status;
      const lacksEncoder = state === "fetching" || state === "unavailable";
      return changesThread.run(tenant, "previewChange", { ...input, lacksEncoder });
    },

    // Overlaps are only advice, so unlike test results they may fall back to words.
    listOverlaps: async (input, { tenant }) => {
      const list = async (whyWords?: string): Promise<Output<Operations["listOverlaps"]>> => ({
        ...(await thread.run(tenant, "listOverlaps", {
          ...input,
          wordsOnly: whyWords !== undefined,
        })),
        warnings: whyWords ? [`Only words were compared. ${whyWords}`] : [],
      });
      const { status } = platform.encoder;
      if (status.state === "fetching") return list(describeStatus(status));
      return list().catch((error: unknown) => {
        if (!isProblem(error) || !isEncoderRefusal(error)) throw error;
        return list(error.message);
      });
    },

    getImpact: async (input, { tenant }) => {
      const known = await tenants.fresh(tenant);
      const { skill, version } = versionOf(known, input.ref, latestVersion);
      const { number, gated } = version;
      const subject = {
        ref: exactReference(skill.name, number),
        gated,
        needsCheck: gated && needsCheck(version),
      };
      const verdict = known.checks.verdictOf(skill.name, number);
      if (!verdict) {
        const isDue = gated
          ? isWaiting({ skill, version })
          : known.checks.isPending(skill.name, number);
        const status = isDue && !skill.archived ? "pending" : "unchecked";
        const why = status === "pending" ? await whyNotCheckable(platform, known) : undefined;
        return { ...subject, status, why, check: null, regressions: [], fixes: [], alsoFires: [] };
      }

      // A bulk import's findings are large, and most of its versions have none.
      const findings = verdict.changesAnyResult ? await findingsOf(tenant, verdict.check) : [];
      const own = findings.find((found) => found.name === skill.name && found.number === number);
      const { regressions = [], fixes = [], alsoFires = [] } = own ?? {};
      const status = verdict.passed ? "passed" : "failed";
      return { ...subject, status, check: describe(verdict.check), regressions, fixes, alsoFires };
    },

    listImpactChecks: async (request, { tenant }) => {
      const { checks } = await tenants.fresh(tenant);
      const { items, nextCursor } = newestFirst([...checks.byId.values()], request);
      return { checks: items.map(describe), nextCursor };
    },

    getImpactCheck: async ({ id }, { tenant }) => {
      const check = (await tenants.fresh(tenant)).checks.byId.get(id);
      if (!check) throw new Problem("not_found", `There is no impact check "${id}".`);
      return { ...describe(check), versions: await findingsOf(tenant, check) };
    },
  };
}

function describe({ details, scenarioEvent, ...check }: RecordedCheck): ImpactCheck {
  return check;
}
