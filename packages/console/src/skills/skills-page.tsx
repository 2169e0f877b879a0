import { Button } from "@mantine/core";
import { Plus } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Link, useSearchParams } from "react-router";
import { useCan, usePages, useRead } from "../api/hooks.ts";
import { ImportButton } from "../importing/import-button.tsx";
import { Card } from "../ui/card.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Failure, Loaded } from "../ui/states.tsx";
import { FilterBar, useFilter } from "./filter-bar.tsx";
import { SkillList } from "./skill-list.tsx";

const PAGE_SIZE = 200;

export function SkillsPage(): ReactNode {
  const can = useCan();
  const filter = useFilter();
  const { query, lifecycle, ...byServer } = filter;
  const shared = { ...byServer, limit: PAGE_SIZE };
  const listed = usePages("listSkills", shared, (page) => page.skills, {
    enabled: !query,
    keepPrevious: true,
  });
  const found = usePages("search", { query, ...shared }, (page) => page.skills, {
    enabled: !!query,
    keepPrevious: true,
  });
  const pages = query && !found.isPending ? found : listed;

  // Lifecycles are the calibration service's, so the list is shown even when that is down.
  const lifecycles = useRead("listLifecycles", {});
  const lifecycleOf = useMemo(
    () => new Map(lifecycles.data?.skills.map((skill) => [skill.name, skill.lifecycle])),
    [lifecycles.data],
  );
  const stages = [...lifecycleOf.values()];

  return (
    <Page
      title="Skills"
      actions={
        can("createSkill") && (
          <>
            <ImportButton />
            <Button component={Link} to="/new-skill" leftSection={<Plus />}>
              New skill
            </Button>
          </>
        )
      }
    >
      <FilterBar lifecycles={stages} />
      {lifecycle && <Failure error={lifecycles.error} />}
      <Card flush>
        <Loaded query={lifecycle && lifecycles.isPending ? { ...pages, data: undefined } : pages}>
          {(all) => {
            const skills = lifecycle
              ? all.filter(({ name }) => lifecycleOf.get(name) === lifecycle)
              : all;
            const mostToFind = lifecycle
              ? stages.filter((stage) => stage === lifecycle).length
              : Infinity;
            const hasMore = pages.hasNextPage && skills.length < mostToFind;
            if (skills.length > 0 || hasMore) {
              return (
                <SkillList
                  // Other results start at their top.
                  key={JSON.stringify(filter)}
                  skills={skills}
                  pages={pages}
                  hasMore={hasMore}
                  lifecycleOf={lifecycleOf}
                />
              );
            }
            return <NoSkills />;
          }}
        </Loaded>
      </Card>
    </Page>
  );
}

function NoSkills(): ReactNode {
  const can = useCan();
  const [params] = useSearchParams();
  const { status, ...others } = useFilter();
  if (status !== "archived" && !Object.values(others).some(Boolean)) {
    return (
      <Empty title="No skills yet">
        {can("createSkill") && "Drop a ZIP or a folder of skills on this page, or write one."}
      </Empty>
    );
  }
  const inArchived = new URLSearchParams({ ...Object.fromEntries(params), status: "archived" });
  return (
    <Empty title="No skill matches">
      {status === "active" && (
        <>
          <Link to={`?${inArchived}`}>Look among the archived skills</Link>
          <br />
        </>
      )}
      <Link to="/skills">Clear the search and filters</Link>
    </Empty>
  );
}
