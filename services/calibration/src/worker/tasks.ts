import { checkVersions } from "../impact/check.ts";
import { listOverlaps } from "../impact/overlaps.ts";
import { previewDraft } from "../impact/preview.ts";
import { previewChange } from "../impact/preview-change.ts";
import { briefsForDrafting } from "../jobs/drafting/briefs.ts";
import { calibrateInStages } from "../jobs/task.ts";
import { groupReports } from "../reports/grouping.ts";
import { runVersion, testSelection } from "../runs/tasks.ts";

/** What a worker thread can do. Each takes a tenant's working copy and a cloneable input. */
export const tasks = {
  testSelection,
  runVersion,
  previewDraft,
  previewChange,
  listOverlaps,
  groupReports,
  checkVersions,
  briefsForDrafting,
  calibrateInStages,
  /** Does nothing itself. Running any task updates the working copy, which drops purged content. */
  catchUp: (): void => {},
};

export type TaskName = keyof typeof tasks;
export type TaskInput<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[1];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;
