import { Box, Group, Stack, Text } from "@mantine/core";
import {
  fieldsIn,
  type RunHead,
  skillLifecycle,
  termLines,
  triggerFields,
} from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useRead } from "../api/hooks.ts";
import { Competitors } from "../overlaps/competitors.tsx";
import { Bar } from "../ui/bar.tsx";
import { Card } from "../ui/card.tsx";
import { Facts } from "../ui/facts.tsx";
import { counted, Time } from "../ui/format.tsx";
import { Loaded } from "../ui/states.tsx";
import { Tags } from "../ui/tag.tsx";
import { describeOrigin } from "../versions/origin.ts";
import { describeTarget } from "./bindings.tsx";
import { Findings } from "./findings.tsx";
import type { SkillProps } from "./skill.ts";

export function Overview({ skill }: SkillProps): ReactNode {
  const { name, team, source, version, triggers, findings } = skill;
  const overlaps = useRead("listOverlaps", { name, limit: 5 });
  const triggerFacts = fieldsIn(triggerFields).map(([field, { label, placeholder }]) => {
    const value = field === "glossary" ? termLines(triggers.glossary) : triggers[field];
    return [label, Array.isArray(value) ? lines(value) : (value ?? placeholder)];
  });
  return (
    <div className="columns">
      <Stack>
        <Card title="About">
          <Facts
            of={{
              Summary: skill.summary,
              Description: skill.description !== skill.summary && skill.description,
              "When to use": skill.whenToUse,
              Category: skill.category,
              Tags: skill.tags.length > 0 && <Tags values={skill.tags} />,
              Owner: skill.owner,
              Team: team && <Link to={`/skills?${new URLSearchParams({ team })}`}>{team}</Link>,
              Source: source && (
                <Link to={`/skills?${new URLSearchParams({ source })}`}>{source}</Link>
              ),
              Version: (
                <>
                  {version.number}, by {version.author} on <Time at={version.createdAt} />
                </>
              ),
              Labels: version.labels.length > 0 && <Tags values={version.labels} tone="accent" />,
              From: version.origin && describeOrigin(version.origin),
              Digest: <code>{version.digest}</code>,
            }}
          />
        </Card>
        <Card title="Triggers">
          <Facts
            of={{
              Selected: skill.implicit
                ? "When its score reaches the threshold"
                : "Only when it is named",
              ...Object.fromEntries(triggerFacts),
            }}
          />
        </Card>
        {findings.length > 0 && (
          <Card title="Findings" flush>
            <div className="rows">
              <Findings findings={findings} />
            </div>
          </Card>
        )}
      </Stack>
      <Stack>
        <Card title="Workspace">
          <Workspace name={name} />
        </Card>
        <Card title="Competes with" flush>
          <Loaded query={overlaps}>
            {({ overlaps }) => <Competitors name={name} overlaps={overlaps} />}
          </Loaded>
        </Card>
      </Stack>
    </div>
  );
}

function lines(texts: string[]): ReactNode {
  return texts.length > 0 && <Text style={{ whiteSpace: "pre-line" }}>{texts.join("\n")}</Text>;
}

function Workspace({ name }: { name: string }): ReactNode {
  const runLink = (run: RunHead | null): ReactNode =>
    run ? (
      <Link to={`/skills/${name}/scenarios?run=${run.id}`}>
        {run.passed} of {run.total} passed
      </Link>
    ) : (
      "None"
    );

  return (
    <Loaded query={useRead("getWorkspace", { name })}>
      {({ lifecycle, scenarios, latestRun, baseline, boundTo }) => (
        <Stack>
          <Group gap={4} wrap="nowrap" align="start">
            {skillLifecycle.options.map((stage, index, stages) => (
              <Box key={stage} flex="1 1 auto" aria-current={stage === lifecycle && "step"}>
                <Bar value={Number(index <= stages.indexOf(lifecycle))} max={1} />
                <Text
                  size="xs"
                  mt={6}
                  fw={stage === lifecycle ? 600 : 400}
                  c={stage === lifecycle ? undefined : "dimmed"}
                >
                  {stage}
                </Text>
              </Box>
            ))}
          </Group>
          <Facts
            of={{
              Scenarios: (
                <Link to={`/skills/${name}/scenarios`}>{counted(scenarios, "scenario")}</Link>
              ),
              "Latest run": runLink(latestRun),
              Baseline: runLink(baseline),
              "Bound to": boundTo ? describeTarget(boundTo) : "Nothing",
            }}
          />
        </Stack>
      )}
    </Loaded>
  );
}
