import { filesToBuildOn, latestVersion, type Skill } from "@skillplane/catalogue";
import {
  exactReference,
  limits,
  nameUsedTwice,
  type Operations,
  type ParsedInput,
  Problem,
  type Scenario,
  type Triggers,
} from "@skillplane/contracts";
import type { LoadedSkill } from "@skillplane/selector";
import {
  fromWire,
  isScenarioFile,
  OWN_METADATA_PATH,
  readPackageScenarios,
  readSkill,
  type SkillFile,
} from "@skillplane/skill-format";
import { movedTo } from "../scenarios/scenario-edits.ts";
import type { WorkingCopy } from "../worker/working-copy.ts";
import { gunzipper } from "./gunzipper.ts";

type PreviewInput = ParsedInput<Operations["previewChange"]>;
type Upload = PreviewInput["skills"][number];

/** An uploaded skill, as the catalogue would hold it. */
export interface Draft {
  skill: LoadedSkill;
  /** Its name in the catalogue now, which differs only if it is renamed. */
  formerName: string;
  scenarios: Scenario[];
  /** Its scenario files that cannot be read. */
  problems: string[];
}

export async function readUploads(
  copy: WorkingCopy,
  { skills, gzip }: Pick<PreviewInput, "skills" | "gzip">,
): Promise<Draft[]> {
  const drafts = new Map<string, Draft>();
  const unpack = gzip ? gunzipper(limits.previewBytes) : (file: SkillFile): SkillFile => file;
  let scenarios = 0;
  for (const upload of skills) {
    const draft = await readUpload(copy, upload, upload.files.map(fromWire).map(unpack));
    const { name } = draft.skill;
    if (drafts.has(name)) throw nameUsedTwice(name, "an earlier upload");
    drafts.set(name, draft);

    scenarios += draft.scenarios.length;
    if (scenarios > limits.previewScenarios) {
      const detail = `The changed skills are past the limit of ${limits.previewScenarios} scenarios in one preview. Change fewer at once.`;
      throw new Problem("limit_exceeded", detail);
    }
  }
  return [...drafts.values()];
}

/** As in a sync, an upload without triggers or scenarios of its own keeps the skill's. */
async function readUpload(copy: WorkingCopy, upload: Upload, given: SkillFile[]): Promise<Draft> {
  const { name, fields, content, files } = readSkill(given, upload);
  const formerName = upload.renamedFrom ?? name;
  const former = copy.catalogue.skills.get(formerName);

  const triggers = (hasOwnMetadata(files) ? undefined : storedTriggers(former)) ?? fields.triggers;
  const number = (copy.catalogue.skills.get(name)?.versions.length ?? 0) + 1;
  const ref = exactReference(name, number);

  const keepsScenarios = former && !files.some(isScenarioFile);
  const packaged = keepsScenarios
    ? { ...(await copy.scenarios.packaged(former)), problems: [] }
    : readPackageScenarios(files, name, upload.naming);
  // What operators added or removed is kept under the former name, and by ids that depend on it.
  const edited = await copy.scenarios.withPackaged(
    formerName,
    packaged.scenarios.map((scenario) => movedTo(formerName, scenario)),
  );

  return {
    skill: { ...fields, name, ref, content, triggers, files: [] },
    formerName,
    scenarios: edited.map((scenario) => movedTo(name, scenario)),
    problems: packaged.problems.map((problem) => `${name}: ${problem}`),
  };
}

function storedTriggers(skill: Skill | undefined): Triggers | undefined {
  const latest = skill && latestVersion(skill);
  return latest && hasOwnMetadata(filesToBuildOn(latest)) ? latest.fields.triggers : undefined;
}

function hasOwnMetadata(files: readonly { path: string }[]): boolean {
  return files.some(({ path }) => path === OWN_METADATA_PATH);
}
