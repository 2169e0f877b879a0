import type { ReactNode } from "react";
import { usePages } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { ShowMore } from "../ui/data-table.tsx";
import { Hint } from "../ui/hint.tsx";
import { Notices } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { Scorer } from "../ui/scorer.tsx";
import { SkillPicker } from "../ui/skill-picker.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useParam } from "../ui/use-param.ts";
import { ArcDiagram } from "./arc-diagram.tsx";
import { Competitors } from "./competitors.tsx";

export function OverlapsPage(): ReactNode {
  const [name, setName] = useParam("skill");
  const pages = usePages("listOverlaps", { name: name || undefined, limit: 30 }, (page) => [page]);
  const overlaps = pages.data?.flatMap((page) => page.overlaps) ?? [];
  const latest = pages.data?.at(-1);
  return (
    <Page
      title="Overlaps"
      about="Skills that compete for the same messages, by their words or their meaning."
      actions={
        <SkillPicker
          aria-label="Only the pairs with one skill"
          placeholder="Any skill"
          value={name}
          onChange={setName}
        />
      }
    >
      <Notices of={latest?.warnings ?? []} />
      <Loaded query={pages}>
        {() =>
          overlaps.length === 0 ? (
            <Card>
              <Empty title="No skills compete">
                No two summaries are close enough to be mistaken for each other.
              </Empty>
            </Card>
          ) : (
            <div className="columns even">
              <Card title="Who competes" aside={<Hint>A thicker line is a closer pair</Hint>}>
                <ArcDiagram overlaps={overlaps} />
              </Card>
              <Card title="Pairs, closest first" flush aside={latest && <Scorer of={latest} />}>
                <Competitors overlaps={overlaps} />
                <ShowMore pages={pages} />
              </Card>
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
