import { Group } from "@mantine/core";
import { type CalibrationJob, exactReference, type ListedJob } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { SkillLink } from "../ui/links.tsx";
import { Notice } from "../ui/notice.tsx";
import { Status } from "../ui/tag.tsx";

/** A job whose versions the gate holds has changed no selection, so it is not shown as applied. */
export function JobStatus({ job: { status, gated } }: { job: ListedJob }): ReactNode {
  return <Status of={gated.length > 0 ? "gated" : status} />;
}

/** The versions that a job has made, and what keeps any of them from serving. */
export function Applied({ job: { applied, gated } }: { job: CalibrationJob }): ReactNode {
  if (!applied) return null;
  const held = new Set(gated.map(({ ref }) => ref));
  const released = applied.versions
    .map(({ name, number }) => exactReference(name, number))
    .filter((ref) => !held.has(ref));
  return (
    <>
      {gated.length > 0 && (
        <Notice tone="warn">
          Accepted by {applied.by}, but not in use:
          {gated.map(({ ref, whyGated }) => (
            <div key={ref}>
              <SkillLink to={ref} tab="versions" /> {whyGated}.
            </div>
          ))}
        </Notice>
      )}
      {released.length > 0 && (
        <Notice tone="good">
          <Group gap="xs">
            Applied by {applied.by} as
            {released.map((ref) => (
              <SkillLink key={ref} to={ref} tab="versions" />
            ))}
          </Group>
        </Notice>
      )}
    </>
  );
}
