import type { Skill, SkillLookup, Version } from "@skillplane/catalogue";
import {
  exactReference,
  type Finding,
  type Operations,
  orRefuse,
  type ParsedInput,
  type SyncedSkill,
} from "@skillplane/contracts";
import { type Handlers, type Platform, requireScope } from "@skillplane/service-kit";
import { SKILL_MD } from "@skillplane/skill-format";
import type { Skills } from "../skills/skills.ts";
import { inheritOwnMetadata, prepareUpload } from "../skills/uploads.ts";
import { requireSource } from "./access.ts";
import { checkThenApply, type SyncItem } from "./check-then-apply.ts";
import { type Pruned, planPruning } from "./pruning.ts";
import { readPulled } from "./pulled.ts";
import { predecessorOf, triggerSource } from "./renames.ts";
import { rejectedVersionOf, retire, sync } from "./rules.ts";

type SyncInput = ParsedInput<Operations["syncSkills"]>;
type PruneInput = ParsedInput<Operations["pruneSource"]>;

export function sourceHandlers(
  platform: Platform,
  skills: Skills,
): Handlers<"syncSkills" | "pruneSource"> {
  function syncItem(
    upload: SyncInput["skills"][number],
    input: SyncInput,
    tenant: string,
    known: SkillLookup,
  ): SyncItem {
    const { path, renamedFrom } = upload;
    const { source, revision, moreToCome } = input;
    const origin = { kind: "source" as const, source, path, ...revision };

    return {
      path,
      read: async () => {
        const uploaded = await prepareUpload(tenant, upload, "sync");
        const treeFiles = uploaded.draft.files;
        return {
          name: uploaded.draft.name,
          remarks: (skill) =>
            remarksOnRejection(
              skill,
              rejectedVersionOf(skill, { draft: uploaded.draft, treeFiles }),
            ),
          propose: async (skill) => {
            const predecessor = orRefuse(predecessorOf(known, skill, { source, renamedFrom }));
            const tuned = triggerSource(known, predecessor ?? skill);
            const prepared = await inheritOwnMetadata(
              uploaded,
              tuned,
              platform.store.blobs,
              tenant,
            );
            const inherits = prepared !== uploaded && { inheritsTriggers: true as const };
            const draft = { ...prepared.draft, origin: { ...origin, ...inherits }, moreToCome };
            const pulled = await readPulled(platform, tenant, { skills: known, skill }, uploaded);
            const proposal = sync(skill, { ...input, draft, treeFiles, pulled, predecessor });
            return { proposal, blobs: prepared.blobs, allowSecrets: input.allowSecrets };
          },
        };
      },
    };
  }

  return {
    syncSkills: async (input, caller) => {
      requireSource(caller, input);
      if (input.takeOver) requireScope(caller, "admin", "Taking a skill over");
      if (input.allowReserved) requireScope(caller, "admin", "Allowing a reserved name");
      const { skills: known } = await skills.catalogue(caller.tenant);
      const items = input.skills.map((upload) => syncItem(upload, input, caller.tenant, known));
      return checkThenApply(skills, caller, items, input.dryRun);
    },

    pruneSource: async (input, caller) => {
      const { source, dryRun } = input;
      requireSource(caller, input);
      const kept = new Set(input.keep);
      await skills.checkRoomFor(caller.tenant, kept);

      const catalogue = await skills.catalogue(caller.tenant);
      const plan = orRefuse(planPruning(catalogue, input));
      const pruned = new Map(plan.map((one) => [one.skill.name, one]));
      // A repeat under an idempotency key also reports those that its first attempt archived.
      const isReported = ({ name, source: owner }: Skill): boolean =>
        caller.command && !dryRun ? owner === source && !kept.has(name) : pruned.has(name);
      const items = [...catalogue.skills.values()]
        .filter(isReported)
        .map((skill) => pruneItem(skill, pruned.get(skill.name), input));

      const report = await checkThenApply(skills, caller, items, dryRun);
      const rows = report.skills.map((row) => withReasonToStay(row, pruned.get(row.name)));
      return { ...report, skills: rows.filter(({ status }) => status !== "unchanged") };
    },
  };
}

function pruneItem(known: Skill, pruned: Pruned | undefined, input: PruneInput): SyncItem {
  const { source, force } = input;
  const later =
    pruned?.staysBecause === undefined
      ? undefined
      : { successor: pruned.successor, evenIfUsed: pruned.evenIfUsed };
  return {
    path: known.name,
    read: async () => ({
      name: known.name,
      propose: (skill = known) => ({
        proposal: retire(skill, { source, force, later, refusal: pruned?.refusal }),
      }),
    }),
  };
}

function remarksOnRejection({ name }: Skill, version: Version | undefined): Partial<SyncedSkill> {
  const rejection = version?.approval?.rejection;
  if (!rejection) return {};
  const ref = exactReference(name, version.number);
  const finding: Finding = {
    rule: "rejected",
    severity: "warning",
    message: `These files are ${ref}, which ${rejection.by} rejected: ${JSON.stringify(rejection.reason)}. Change them to ask again.`,
    file: SKILL_MD,
  };
  return { rejected: { ref, ...rejection }, findings: [finding] };
}

function withReasonToStay(row: SyncedSkill, pruned: Pruned | undefined): SyncedSkill {
  if (row.status === "refused" || pruned?.staysBecause === undefined) return row;
  const reason: Finding = {
    rule: "retiring",
    severity: "warning",
    message: `It stays active for now, since ${pruned.staysBecause}. The server then archives it.`,
    file: SKILL_MD,
  };
  return { ...row, status: "retiring", findings: [reason] };
}
