import "./overlaps.css";
import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { usePages } from "../api/hooks.ts";
import { OwnershipSelects, useOwnershipFilter } from "../skills/ownership.tsx";
import { Card } from "../ui/card.tsx";
import { ShowMore } from "../ui/data-table.tsx";
import { counted } from "../ui/format.tsx";
import { Hint } from "../ui/hint.tsx";
import { Notices } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { Scorer } from "../ui/scorer.tsx";
import { SkillPicker } from "../ui/skill-picker.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useParam } from "../ui/use-param.ts";
import { ArcDiagram } from "./arc-diagram.tsx";
import { Competitors } from "./competitors.tsx";
import { ContestedPair } from "./contested-pair.tsx";

export function OverlapsPage(): ReactNode {
  const [name, setName] = useParam("skill");
  const filter = { name: name || undefined, ...useOwnershipFilter() };
  const pages = usePages("listOverlaps", { ...filter, contests: true, limit: 20 }, (page) => [
    page,
  ]);
  const overlaps = pages.data?.flatMap((page) => page.overlaps) ?? [];
  const latest = pages.data?.at(-1);
  const contested = overlaps.flatMap(({ contest, ...overlap }) =>
    contest?.contested ? { ...overlap, contest } : [],
  );
  const harmless = overlaps.filter(({ contest }) => !contest?.contested);

  return (
    <Page
      title="Overlaps"
      about="Skills that are alike in words or meaning. A pair needs action when one loads for the other's messages."
      actions={
        <>
          <OwnershipSelects />
          <SkillPicker
            within={filter}
            aria-label="Only the pairs with one skill"
            placeholder="Any skill"
            value={name}
            onChange={setName}
          />
        </>
      }
    >
      <Notices of={latest?.warnings ?? []} />
      <Loaded query={pages}>
        {() =>
          overlaps.length === 0 ? (
            <Card>
              <Empty title="No skills compete">
                {Object.values(filter).some(Boolean)
                  ? "No pair matches the filters."
                  : "No two summaries are close enough to be mistaken for each other."}
              </Empty>
            </Card>
          ) : (
            <div className="columns even">
              <Stack>
                <Card
                  title="Need action"
                  flush
                  aside={
                    <Hint>
                      {contested.length} of the {counted(overlaps.length, "closest pair")}
                    </Hint>
                  }
                >
                  <div className="rows">
                    {contested.length === 0 ? (
                      <Empty title="None of these pairs fights over a message" />
                    ) : (
                      <Hint>
                        Say which skill a message should select, and then calibrate. Or reword a
                        summary to say what sets it apart, or archive a duplicate.
                      </Hint>
                    )}
                    {contested.map((pair) => (
                      <ContestedPair key={pair.skills.join()} {...pair} />
                    ))}
                  </div>
                </Card>
                {harmless.length > 0 && (
                  <Card
                    title="Alike, but told apart"
                    flush
                    aside={<Hint>No message tried loads the other skill</Hint>}
                  >
                    <Competitors overlaps={harmless} />
                  </Card>
                )}
                <ShowMore pages={pages} />
              </Stack>
              <Card title="Who competes" aside={<Hint>A thicker line is a closer pair</Hint>}>
                <ArcDiagram overlaps={overlaps} />
                {latest && <Scorer of={latest} />}
              </Card>
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
