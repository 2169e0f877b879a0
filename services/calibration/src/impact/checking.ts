import { gatedVersions } from "@skillplane/catalogue";
import { IMPACT_CATEGORY, type ImpactEvent } from "@skillplane/contracts";
import { batches } from "@skillplane/event-store";
import { type Actor, type Platform, systemActor } from "@skillplane/service-kit";
import { putDocument } from "../documents.ts";
import { encoderRefusal, scorerOn } from "../encoding.ts";
import { processBacklog } from "../queue/backlog.ts";
import { runRetrying, shortId } from "../streams.ts";
import type { TenantState, Tenants } from "../tenants.ts";
import { WorkerThread } from "../worker/worker-thread.ts";
import type { CheckFindings } from "./check.ts";
import type { CheckPlan } from "./check-tracker.ts";

const VERSIONS_PER_EVENT = 2000;
const ID_DIGITS = 16;
/** Checks share one thread. Several run so that one waiting for vectors blocks no other. */
const TENANTS_AT_ONCE = 32;

/** Checks each tenant's new and gated versions, once its changes have paused. */
export function startChecking(platform: Platform, tenants: Tenants): void {
  const thread = new WorkerThread(platform, tenants);
  processBacklog(platform, {
    name: "checks",
    concurrency: TENANTS_AT_ONCE,
    due: () => tenants.all().flatMap(([name, { checks }]) => (checks.due() ? name : [])),
    work: async (name, signal, trace) => {
      const tenant = await tenants.fresh(name);
      const plan = tenant.checks.due();
      // The check stays due, so it is offered again. The encoder has logged its own trouble.
      if (!plan || (await whyNotCheckable(platform, tenant))) return;
      const findings = tenant.scenarios.mayHaveAny(tenant.catalogue)
        ? await thread.run(name, "checkVersions", plan, { signal })
        : nothingToBreak(tenant, plan, scorerOn(platform));
      await record(platform, { ...systemActor(name), trace }, findings);
    },
  });
}

/** Says why the tenant's checks stay pending, if they need an encoder that cannot be had. */
export async function whyNotCheckable(
  platform: Platform,
  { catalogue, scenarios }: TenantState,
): Promise<string | undefined> {
  const refusal = encoderRefusal(platform);
  if (!refusal) return undefined;
  const active = await scenarios.ofActive(catalogue, gatedVersions(catalogue));
  return active.some(({ kind }) => kind === "selection") ? refusal.message : undefined;
}

function nothingToBreak(
  { catalogue, scenarios }: TenantState,
  plan: CheckPlan,
  scorer: string,
): CheckFindings {
  return {
    catalogueEvent: catalogue.lastEvent?.id ?? null,
    scenarioEvent: scenarios.lastEvent,
    scorer,
    versions: [...plan.released, ...plan.gated].map(({ name, number }) => ({
      name,
      number,
      passed: true,
      regressions: [],
      fixes: [],
      alsoFires: [],
    })),
  };
}

/** The id comes from the findings, so two workers that did the same check record it once. */
async function record(platform: Platform, actor: Actor, findings: CheckFindings): Promise<void> {
  const { tenant } = actor;
  const { catalogueEvent, scenarioEvent, scorer } = findings;
  const details = await putDocument(platform, tenant, findings.versions);
  const id = shortId([catalogueEvent, scenarioEvent, scorer, details], ID_DIGITS);
  const counted = findings.versions.map(({ regressions, fixes, alsoFires, ...version }) => ({
    ...version,
    regressions: regressions.length,
    fixes: fixes.length,
    ...(alsoFires.length > 0 && { alsoFires: alsoFires.length }),
  }));
  const events = Array.from(
    batches(counted, { maxItems: VERSIONS_PER_EVENT }),
    (versions): ImpactEvent => ({
      type: "ImpactChecked",
      data: { id, catalogueEvent, scenarioEvent, scorer, details, versions },
    }),
  );
  await runRetrying<ImpactEvent>(platform, {
    stream: `${IMPACT_CATEGORY}/${tenant}/${id}`,
    actor,
    decide: (history) => (history.length === 0 ? events : []),
  });
}
