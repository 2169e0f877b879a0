// The registry owns skills, versions, labels, agents, policy, tokens and executions. Each folder is
// a feature, mostly with pure rules and the handlers that call them. To follow an edit, read
// `reviseSkill` in skills/authoring.ts, `revise` in skills/rules.ts, and `change` in
// skills/skills.ts.

import { migrate } from "@skillplane/event-store";
import type { Platform } from "@skillplane/service-kit";
import { managementHandlers } from "./access/management.ts";
import { tokenHandlers } from "./access/tokens.ts";
import { bindingHandlers } from "./agents/bindings.ts";
import { agentHandlers } from "./agents/handlers.ts";
import { approvalHandlers } from "./approval/handlers.ts";
import { startAudit } from "./audit/audit.ts";
import { backupHandlers } from "./backup/handlers.ts";
import { seedBuiltIns } from "./built-in/seed.ts";
import { exampleHandlers } from "./examples/handlers.ts";
import { startExecutions } from "./executions/index.ts";
import { releaseOnPassingChecks } from "./gate/releasing.ts";
import { ValidChecks } from "./gate/valid-checks.ts";
import { policyHandlers } from "./governance/policy.ts";
import { historyHandlers } from "./history/handlers.ts";
import { labelHandlers } from "./labels/handlers.ts";
import { glossaryHandlers } from "./listing/glossary.ts";
import { listingHandlers } from "./listing/handlers.ts";
import { startMaintenance } from "./maintenance/handlers.ts";
import { migrations } from "./migrations.ts";
import { startOffers } from "./offers/handlers.ts";
import { startPurging } from "./purge/handlers.ts";
import { registerHandlers } from "./register/handlers.ts";
import { authoringHandlers } from "./skills/authoring.ts";
import { idHandlers, SkillIds } from "./skills/ids.ts";
import { publishingHandlers } from "./skills/publishing.ts";
import { readingHandlers } from "./skills/reading.ts";
import { Skills } from "./skills/skills.ts";
import { sourceHandlers } from "./sources/handlers.ts";
import { ScheduledArchivals } from "./sources/scheduled-archivals.ts";
import { serverEditHandlers } from "./sources/server-edits.ts";
import { settingsHandlers } from "./sources/settings.ts";
import { teamHandlers } from "./teams/handlers.ts";

export { acceptAdminToken, createFirstOwner } from "./access/first-owner.ts";
export { revokeAgain } from "./access/revocation.ts";
export { restoreBackup } from "./backup/restore.ts";

export interface Registry {
  seed(): Promise<void>;
}

export async function startRegistry(platform: Platform): Promise<Registry> {
  await migrate(platform.store.db, "registry", migrations);
  const validChecks = new ValidChecks();
  const ids = new SkillIds();
  const archivals = new ScheduledArchivals();
  const skills = new Skills(platform, [ids, validChecks, archivals]);
  await skills.follower.catchUp();
  releaseOnPassingChecks(platform.events, skills, validChecks);
  archivals.start(platform, skills);

  await platform.serve("registry", {
    ...tokenHandlers(platform),
    ...managementHandlers(platform),
    ...agentHandlers(platform, skills),
    ...bindingHandlers(platform, skills),
    ...policyHandlers(platform),
    ...authoringHandlers(platform, skills),
    ...exampleHandlers(platform, skills),
    ...publishingHandlers(platform, skills),
    ...registerHandlers(platform, skills),
    ...sourceHandlers(platform, skills),
    ...settingsHandlers(platform, skills),
    ...serverEditHandlers(platform, skills),
    ...readingHandlers(platform, skills),
    ...idHandlers(skills, ids),
    ...labelHandlers(skills),
    ...teamHandlers(skills),
    ...approvalHandlers(platform, skills),
    ...historyHandlers(platform, skills),
    ...(await startPurging(platform, skills)),
    ...listingHandlers(skills),
    ...glossaryHandlers(skills),
    ...backupHandlers(platform),
    ...startMaintenance(platform, skills),
    ...startAudit(platform, skills),
    ...(await startOffers(platform, skills)),
    ...startExecutions(platform, skills),
  });
  return { seed: () => seedBuiltIns(skills) };
}
