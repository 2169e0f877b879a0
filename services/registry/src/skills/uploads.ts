import {
  filesToBuildOn,
  isUnapproved,
  latestVersion,
  type Skill,
  unapprovedAuthorIds,
} from "@skillplane/catalogue";
import type { Naming, VersionCause, WireFile } from "@skillplane/contracts";
import type { Blobs } from "@skillplane/event-store";
import { transferable } from "@skillplane/service-kit";
import { fromWire, OWN_METADATA_PATH } from "@skillplane/skill-format";
import { offload } from "../offload/offload.ts";
import type { Prepared } from "./prepare.ts";

export function prepareUpload(
  tenant: string,
  upload: { files: WireFile[]; folder?: string | undefined; naming?: Naming | undefined },
  cause: VersionCause,
): Promise<Prepared> {
  const files = upload.files.map(fromWire);
  for (const { bytes } of files) transferable(bytes);
  return offload(tenant, "prepare", files, cause, upload.folder, upload.naming);
}

/**
 * An upload with no `agents/skillplane.yaml` keeps that of the previous version, so that updating a
 * third-party skill does not drop the triggers that were tuned here.
 */
export async function inheritOwnMetadata(
  prepared: Prepared,
  skill: Skill | undefined,
  blobs: Blobs,
  tenant: string,
): Promise<Prepared> {
  if (!skill) return prepared;
  const previous = filesToBuildOn(latestVersion(skill));
  const entry = previous.find(({ path }) => path === OWN_METADATA_PATH);
  if (!entry || prepared.files.some(({ path }) => path === OWN_METADATA_PATH)) return prepared;

  const inherited = await blobs.withBytes(tenant, [entry]);
  const { cause, name, naming } = prepared.draft;
  const files = [...prepared.files, ...inherited];
  const completed = await offload(tenant, "prepare", files, cause, name, naming);
  const inheritsUnapproved = !skill.versions.some(
    (version) =>
      !isUnapproved(version) && version.files.some(({ digest }) => digest === entry.digest),
  );
  // Under the same name, the versions that the new one builds on already tell who wrote the file.
  const carried = inheritsUnapproved &&
    skill.name !== name && { coauthorIds: unapprovedAuthorIds(skill, latestVersion(skill)) };
  return { ...completed, draft: { ...completed.draft, inheritsUnapproved, ...carried } };
}
