import { Box, Group, Stack, Text } from "@mantine/core";
import {
  type CaseChange,
  type Impact as Changes,
  decidingResult,
  extentOfFiring,
  textOfScenario,
  whatChanged,
} from "@skillplane/contracts";
import type { ReactNode } from "react";
import { counted } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { Notice } from "../ui/notice.tsx";
import { Scorer } from "../ui/scorer.tsx";
import { Status } from "../ui/tag.tsx";
import { CaseOutcome } from "./case-outcome.tsx";
import { SavedByExample } from "./saved-by-example.tsx";

interface ImpactProps {
  changes: Changes;
  scorer: string | undefined;
}

export function Impact({ changes, scorer }: ImpactProps): ReactNode {
  const { regressions, fixes, alsoFires } = changes;
  const rows = [
    ...regressions.map((change) => ({ ...change, kind: "regression" as const })),
    ...fixes.map((change) => ({ ...change, kind: "fix" as const })),
  ];
  return (
    <Stack gap="sm">
      <Notice tone={regressions.length > 0 ? "bad" : "good"}>
        {rows.length === 0
          ? "No scenario of any skill changes for the better, or clearly for the worse."
          : `Breaks ${counted(regressions.length, "scenario")}, and fixes ${fixes.length}.`}
      </Notice>
      {rows.length > 0 && (
        <div className="card">
          <CaseResults rows={rows} />
        </div>
      )}
      {alsoFires.map((firing) => (
        <Stack key={firing.skill} gap="sm">
          <Notice tone="warn">{`${firing.skill} ${extentOfFiring(firing)}.`}</Notice>
          <div className="card">
            <CaseResults rows={firing.results.map((after) => ({ after }))} />
          </div>
        </Stack>
      ))}
      <Scorer of={{ scorer }} />
    </Stack>
  );
}

/** A result, or a change. A regression may still pass, so a change shows its kind, not its verdict. */
type ResultRow = Pick<CaseChange, "after"> & Partial<CaseChange> & { kind?: "regression" | "fix" };

export function CaseResults({ rows }: { rows: ResultRow[] }): ReactNode {
  return (
    <Box className="rows" mah="24rem" style={{ overflowY: "auto", outlineOffset: -2 }} tabIndex={0}>
      {rows.map(({ before, after, kind }) => {
        const { scenario, verdict } = after;
        const { why } = before ? decidingResult({ before, after }) : after;
        const what = before && whatChanged({ before, after });
        return (
          <Group key={`${scenario.skill} ${scenario.id}`} wrap="nowrap" align="start">
            <Box flex={1}>
              <Text lineClamp={3}>{textOfScenario(scenario)}</Text>
              <Hint>
                {scenario.skill} · <CaseOutcome of={after} />
              </Hint>
              <Hint>{[what, why].filter(Boolean).join(" · ")}</Hint>
            </Box>
            <SavedByExample of={after} />
            <Status of={kind ?? verdict} />
          </Group>
        );
      })}
    </Box>
  );
}
