import "./inbox.css";
import type { ReactNode } from "react";
import { usePages } from "../api/hooks.ts";
import { OwnershipSelects, useOwnershipFilter } from "../skills/ownership.tsx";
import { ShowMore } from "../ui/data-table.tsx";
import { Notices } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { SkillPicker } from "../ui/skill-picker.tsx";
import { Loaded } from "../ui/states.tsx";
import { useParam } from "../ui/use-param.ts";
import { Arrivals } from "./arrivals.tsx";
import { Groups } from "./groups.tsx";

export function InboxPage(): ReactNode {
  const [name, setName] = useParam("skill");
  const ownership = useOwnershipFilter();
  const request = { name: name || undefined, ...ownership, limit: 50 };
  const pages = usePages("listReportGroups", request, (page) => [page]);
  // Groups shift between two pages' reads, so one may be on both.
  const listed = pages.data?.flatMap((page) => page.groups) ?? [];
  const groups = [...new Map(listed.map((group) => [group.id, group])).values()];

  return (
    <Page
      title="Inbox"
      about="Messages that selection got wrong, or that no skill covers. Accepting makes them scenarios."
      actions={
        <>
          <OwnershipSelects />
          <SkillPicker
            aria-label="Only the reports that name one skill"
            placeholder="Any skill"
            within={ownership}
            value={name}
            onChange={setName}
          />
        </>
      }
    >
      <Arrivals key={JSON.stringify(request)} request={request} pages={pages} />
      <Notices of={pages.data?.at(-1)?.warnings ?? []} />
      <Loaded query={pages}>
        {() => (
          <Groups key={JSON.stringify(request)} listed={groups} listedAt={pages.dataUpdatedAt} />
        )}
      </Loaded>
      <ShowMore pages={pages} />
    </Page>
  );
}
