import { Stack, Text } from "@mantine/core";
import {
  type Candidate,
  fieldsIn,
  type JobResult,
  type PassCounts,
  type SkillChange,
  type Triggers,
  termLines,
  triggerFields,
} from "@skillplane/contracts";
import type { ReactNode } from "react";
import { CaseResults } from "../scenarios/impact.tsx";
import { Bar } from "../ui/bar.tsx";
import { Card } from "../ui/card.tsx";
import { Facts } from "../ui/facts.tsx";
import { Hint } from "../ui/hint.tsx";
import { SkillLink } from "../ui/links.tsx";
import { Notices } from "../ui/notice.tsx";
import { Scorer } from "../ui/scorer.tsx";
import { ValueChange } from "../versions/side-by-side.tsx";
import { SideEffects } from "./side-effects.tsx";

export function JobFindings({
  result: { outcome, faults, remarks, scorer },
}: {
  result: JobResult;
}): ReactNode {
  const candidate = outcome.offered ? outcome.candidate : outcome.rejected;
  const failing = faults.flatMap(({ missed, misfired, stolen }) => [
    ...missed,
    ...misfired,
    ...stolen,
  ]);
  // One skill's miss may also be listed as what another stole.
  const distinct = new Map(
    failing.map((result) => [`${result.scenario.skill} ${result.scenario.id}`, result]),
  );
  return (
    <>
      <Notices of={remarks} tone="plain" />
      {candidate && <CandidateReview candidate={candidate} isOffered={outcome.offered} />}
      {distinct.size > 0 && (
        <Card title="What fell short before" flush>
          <CaseResults rows={[...distinct.values()].map((after) => ({ after }))} />
        </Card>
      )}
      <Scorer of={{ scorer }} />
    </>
  );
}

function CandidateReview({
  candidate: { seen, unseen, losses, changes, purpose, noSkill },
  isOffered,
}: {
  candidate: Candidate;
  isOffered: boolean;
}): ReactNode {
  return (
    <>
      <div className="columns even">
        <Counts
          title="Unseen scenarios"
          about="Each tried on a change that was made without it"
          counts={unseen}
        />
        <Counts title="Seen scenarios" about="Those that the change was made from" counts={seen} />
      </div>
      <Hint mt={-8}>The counts cover the scenarios of every skill, since skills compete.</Hint>
      <SideEffects purpose={purpose} noSkill={noSkill} />
      {losses.length > 0 && (
        <Card title="What the candidate breaks" flush>
          <CaseResults rows={losses.map((loss) => ({ ...loss, kind: "regression" }))} />
        </Card>
      )}
      {changes.map((change) => (
        <Card
          key={change.skill}
          title={`${isOffered ? "Candidate" : "Tried"} for ${change.skill}`}
          flush
          aside={<SkillLink to={change.from} />}
        >
          <Change {...change} />
        </Card>
      ))}
    </>
  );
}

function Counts({
  title,
  about,
  counts: { total, before, after, loaded },
}: {
  title: string;
  about: string;
  counts: PassCounts;
}): ReactNode {
  const passing = (
    count: number,
    loads: number | undefined,
    tone: "plain" | "good" | "bad",
  ): ReactNode => (
    <Stack gap={4}>
      <Text>
        <b>{count}</b> of {total} pass
        {loads !== undefined && (
          <>
            , and <b>{loads}</b> load their skill
          </>
        )}
      </Text>
      <Bar value={count} max={total} tone={tone} />
    </Stack>
  );
  return (
    <Card title={title} aside={<Hint>{about}</Hint>}>
      <Facts
        of={{
          Before: passing(before, loaded?.before, "plain"),
          After: passing(after, loaded?.after, after < before ? "bad" : "good"),
        }}
      />
    </Card>
  );
}

function Change({ before, after }: SkillChange): ReactNode {
  const tuned = { ...before, ...after };
  return (
    <>
      <ValueChange title="Summary" before={before.summary} after={tuned.summary} />
      {fieldsIn(triggerFields).map(([name, { label }]) => (
        <ValueChange
          key={name}
          title={label}
          before={shown(before.triggers, name)}
          after={shown(tuned.triggers, name)}
        />
      ))}
      <ValueChange title="Content" before={before.content} after={tuned.content} />
    </>
  );
}

function shown(triggers: Triggers | undefined, name: keyof Triggers): unknown {
  return name === "glossary" ? termLines(triggers?.glossary) : triggers?.[name];
}
