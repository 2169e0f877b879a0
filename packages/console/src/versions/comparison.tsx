import { NativeSelect } from "@mantine/core";
import type { ReactNode } from "react";
import { useRead } from "../api/hooks.ts";
import type { SkillProps } from "../skill/skill.ts";
import { Card } from "../ui/card.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useParam } from "../ui/use-param.ts";
import { VersionChanges } from "./version-changes.tsx";

export function Comparison({ skill: { name, latest, version } }: SkillProps): ReactNode {
  // `latest` skips rejected versions, so the one shown may have a higher number.
  const last = Math.max(latest, version.number);
  const [chosenFrom, setFrom] = useParam("from");
  const [chosenTo, setTo] = useParam("to");
  const to = chosenTo || String(version.number);
  const diff = useRead(
    "diffVersions",
    // Unless one is chosen, the server takes the version before that has not been purged.
    { name, from: chosenFrom || undefined, to },
    { enabled: last > 1, keepPrevious: true },
  );
  const from = chosenFrom || String(diff.data?.from?.number ?? 1);
  if (last === 1) {
    return (
      <Card>
        <Empty title="Nothing to compare yet">The next version's changes will show here.</Empty>
      </Card>
    );
  }

  const data = Array.from({ length: last }, (_, index) => ({
    value: String(last - index),
    label: `Version ${last - index}`,
  }));
  return (
    <Card
      title="Changes"
      flush
      aside={
        <>
          <NativeSelect
            aria-label="Compare from"
            data={data}
            value={from}
            onChange={({ target }) => setFrom(target.value)}
          />
          to
          <NativeSelect
            aria-label="Compare to"
            data={data}
            value={to}
            onChange={({ target }) => setTo(target.value)}
          />
        </>
      }
    >
      <Loaded query={diff}>{(diff) => <VersionChanges diff={diff} />}</Loaded>
    </Card>
  );
}
