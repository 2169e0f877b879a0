import { hash, randomUUID } from "node:crypto";
import {
  type Catalogue,
  type Resolved,
  resolveActive,
  resolveAgent,
  type Version,
} from "@skillplane/catalogue";
import {
  deriveName,
  type Execution,
  type FinishReport,
  isBareName,
  limits,
  orRefuse,
  Problem,
  parseAgentReference,
  parseReference,
  type StartReport,
  traceIdOf,
} from "@skillplane/contracts";
import type { Actor, Events } from "@skillplane/service-kit";
import { validateFor } from "../contracts/checking.ts";
import { readPolicy } from "../governance/policy.ts";
import type { Skills } from "../skills/skills.ts";
import type { Executions } from "./executions.ts";
import type { Payloads } from "./payloads.ts";
import { finish, repeatStart, start } from "./rules.ts";
import { contractFaults, NOT_EVALUATED, validateOutcome } from "./validation.ts";

/** Where a report is split to: ids and numbers go to `executions`, and all else to `payloads`. */
export interface Recorder {
  executions: Executions;
  payloads: Payloads;
  /** The main log, which has the tenant's policy. */
  events: Events;
  skills: Skills;
}

export function recordStart(
  { executions, payloads }: Recorder,
  actor: Actor,
  catalogue: Catalogue,
  report: StartReport,
): Promise<Execution> {
  const executionId = report.executionId ?? newId(actor);
  return executions.open(actor, executionId, async (execution) => {
    if (execution) return repeatStart(execution, orRefuse(parseReference(report.ref)).name);

    const resolved = orRefuse(resolveActive(catalogue.skills, boundReference(catalogue, report)));
    await checkInputs(actor, resolved, report);

    const { inputs, context } = report;
    const owner = { tenant: actor.tenant, executionId };
    const payloadId = randomUUID();
    const storedAt = await payloads.put(owner, payloadId, { inputs, context });
    const ids = {
      executionId,
      agent: agentOf(report, actor),
      traceId: traceIdOf(actor.trace.traceparent),
    };
    return start(resolved, { ...report, ...ids }, { now: new Date(), payloadId, storedAt });
  });
}

export async function recordFinish(
  { executions, payloads, events, skills }: Recorder,
  actor: Actor,
  known: Catalogue,
  report: FinishReport,
): Promise<Execution> {
  const finished = await executions.change(actor, report.executionId, async (execution) => {
    if (execution.outcome) return [];

    // This replica may have yet to read the version that another one started.
    const catalogue = versionOf(execution, known) ? known : await skills.catalogue(actor.tenant);
    const version = versionOf(execution, catalogue);
    const { result, violations } = version
      ? await validateOutcome({
          fields: version.fields,
          report,
          skills: catalogue.skills,
          policy: () => readPolicy(events, actor.tenant),
          validate: validateFor(actor.tenant),
        })
      : NOT_EVALUATED;

    const { outputs, modelCalls, toolCalls, artifacts, error } = report;
    const payload = { outputs, modelCalls, toolCalls, artifacts, error, violations };
    const payloadId = randomUUID();
    if (!execution.erased) await payloads.put(execution, payloadId, payload);
    return finish(execution, report, result, { now: new Date(), payloadId });
  });
  // An erasure during this write may have run before the payloads were stored.
  if (finished.erased) await payloads.erase(finished);
  return finished;
}

/** The log may have gone back and lost the version, and given its number to another. */
function versionOf({ skill, version }: Execution, { skills }: Catalogue): Version | undefined {
  const found = skills.get(skill)?.versions[version.number - 1];
  return found?.digest === version.digest ? found : undefined;
}

/** A retry with the same Idempotency-Key has to reach the same stream. */
function newId({ command }: Actor): string {
  return command ? hash("sha256", command.id).slice(0, 32) : randomUUID();
}

/** For an agent of the catalogue, a bare name means the version that it is bound to. */
function boundReference({ agents }: Catalogue, { ref, agent }: StartReport): string {
  if (!agent || !agents.has(parseAgentReference(agent).name) || !isBareName(ref)) return ref;
  const { name } = orRefuse(parseReference(ref));
  const bindings = orRefuse(resolveAgent(agents, agent)).skills;
  return bindings.find((binding) => binding.name === name)?.reference ?? ref;
}

function agentOf({ agent }: StartReport, actor: Actor): string {
  if (agent) return parseAgentReference(agent).name;
  return [...deriveName(actor.name)].slice(0, limits.nameCharacters).join("");
}

async function checkInputs(
  { tenant }: Actor,
  { skill, version }: Resolved,
  { inputs }: StartReport,
): Promise<void> {
  const contract = version.fields.contract?.input;
  if (!contract) return;
  const faults = await contractFaults(validateFor(tenant), "inputs", contract, inputs ?? {});
  if (faults.length === 0) return;
  throw new Problem(
    "invalid_input",
    `The inputs break the contract of ${skill.name}@${version.number}: ${faults.join("; ")}.`,
  );
}
