import { Problem } from "@skillplane/contracts";
import { nameIn } from "@skillplane/skill-format";
import { describeGated } from "../terminal/gated.ts";
import { dependentsOf, describeNeed, needsIn } from "./dependency-graph.ts";
import { skillFolder } from "./folders.ts";
import {
  applyInstallation,
  type Installation,
  lockEntryOf,
  planInstallation,
} from "./installation.ts";
import { type Lock, writeLock } from "./lock-file.ts";
import { checkHasSkills, lockedEntry, openProject, type Project } from "./project.ts";
import type { Registry } from "./registry.ts";
import { applyRemoval, planRemoval, type Removal } from "./removal.ts";
import { checkNoRefusals, describeLocked, type Report, type SkillReport } from "./report.ts";
import { resolve } from "./resolve.ts";

interface InstallOptions {
  root: string;
  frozen?: boolean;
  force?: boolean;
  deps?: boolean;
}

interface Plan {
  /** The lock file as it will be. */
  lock: Lock;
  steps: { name: string; installation?: Installation; status: SkillReport["status"] }[];
  removals: Removal[];
  refusals: string[];
  warnings: string[];
}

/** Checks every reference and every folder first, and writes nothing if one is refused. */
export async function install(
  registry: Registry,
  refs: string[],
  options: InstallOptions,
): Promise<Report> {
  const project = await openProject(options.root);
  const { root, lockFile } = project;
  if (refs.length === 0) checkHasSkills(project);
  const plan = options.frozen
    ? await planFrozen(registry, project, options)
    : await planResolved(registry, project, refs, options);
  checkNoRefusals("Nothing was installed.", plan.refusals);

  const needs = await needsIn(plan.lock);
  const skills: SkillReport[] = [];
  for (const { name, installation, status } of plan.steps) {
    const neededBy = dependentsOf(name, needs.get(name));
    if (!installation) {
      skills.push({ ...describeLocked(project, name), status, neededBy });
      continue;
    }
    await applyInstallation(root, installation);
    const { ref, version } = installation.skill;
    if (version.whyGated) plan.warnings.push(describeGated([{ ...version, ref }]));
    const path = skillFolder(root, name);
    skills.push({ name, ref, digest: version.digest, path, status, neededBy });
  }
  for (const removal of plan.removals) skills.push(await applyRemoval(project, removal));
  if (!options.frozen) await writeLock(lockFile, plan.lock);
  return { skills, lockFile, warnings: plan.warnings };
}

/** A lock file is reproduced even if its skills have since been archived. */
async function planFrozen(
  registry: Registry,
  project: Project,
  { force }: InstallOptions,
): Promise<Plan> {
  const plan = emptyPlan(project);
  for (const name of project.lock.keys()) {
    const installation = await planLocked(registry, project, name, force);
    if (installation instanceof Problem) plan.refusals.push(installation.message);
    else plan.steps.push({ name, installation, status: installation.status });
  }
  return plan;
}

async function planResolved(
  registry: Registry,
  project: Project,
  refs: string[],
  { force, deps }: InstallOptions,
): Promise<Plan> {
  const plan = emptyPlan(project);
  const named = new Map(refs.map((ref) => [nameIn(ref) ?? ref, ref]));

  for (const [name, resolution] of await resolve(registry, project.lock, refs, { deps })) {
    const locked = project.lock.get(name);
    const requested = named.get(name) ?? locked?.requested;
    const { status, detail = "", needs } = resolution;
    if (resolution.status === "resolved") {
      const installation = await planInstallation(registry, project, resolution.skill, force);
      if (installation instanceof Problem) {
        plan.refusals.push(installation.message);
        continue;
      }
      plan.steps.push({ name, installation, status: installation.status });
      plan.lock.set(name, lockEntryOf(installation, requested));
      if (detail) plan.warnings.push(detail);
    } else if (status === "conflict") {
      plan.refusals.push(`${detail} Ask for versions that agree, or pass --no-deps.`);
    } else if (named.has(name)) {
      plan.refusals.push(status === "archived" ? `${detail} Restore it, or leave it out.` : detail);
    } else if (!locked) {
      const why = needs.map(describeNeed).join(", and ");
      plan.warnings.push(`${why}, which is not installed. ${detail}`);
    } else {
      // It stays at its locked version, so whatever is wrong with it need not stop the others.
      const found = await planLocked(registry, project, name, force);
      const installation = found instanceof Problem ? undefined : found;
      const shown = status === "archived" || status === "unavailable" ? status : undefined;
      plan.steps.push({ name, installation, status: shown ?? installation?.status ?? "unchanged" });
      if (installation) plan.lock.set(name, lockEntryOf(installation, requested));
      if (detail) plan.warnings.push(`${detail} The installed copy stays at ${locked.semver}.`);
      if (found instanceof Problem && found.message !== detail) plan.warnings.push(found.message);
    }
  }
  if (plan.refusals.length === 0) await planRemovals(registry, project, plan, force);
  return plan;
}

/** Takes out the dependencies that the new versions no longer have. */
async function planRemovals(
  registry: Registry,
  project: Project,
  plan: Plan,
  force: boolean | undefined,
): Promise<void> {
  const needs = await needsIn(plan.lock);
  for (const name of [...plan.lock.keys()].filter((each) => !needs.has(each))) {
    const removal = await planRemoval(registry, project, name, force);
    if (removal instanceof Problem)
      plan.refusals.push(`Nothing needs ${name} any more. ${removal.message}`);
    else plan.removals.push(removal);
    plan.lock.delete(name);
  }
}

async function planLocked(
  registry: Registry,
  project: Project,
  name: string,
  force: boolean | undefined,
): Promise<Installation | Problem> {
  const skill = await registry.find(`${name}@${lockedEntry(project, name).digest}`);
  return skill instanceof Problem ? skill : planInstallation(registry, project, skill, force);
}

function emptyPlan({ lock }: Project): Plan {
  return { lock: new Map(lock), steps: [], removals: [], refusals: [], warnings: [] };
}
