import { Group, NativeSelect } from "@mantine/core";
import { executionStatus, traceId } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { OwnershipSelects, useOwnershipFilter } from "../skills/ownership.tsx";
import { Card } from "../ui/card.tsx";
import { Page } from "../ui/page.tsx";
import { SearchInput } from "../ui/search-input.tsx";
import { SkillPicker } from "../ui/skill-picker.tsx";
import { Empty } from "../ui/states.tsx";
import { useParam, useTypedParam } from "../ui/use-param.ts";
import { ExecutionTable } from "./execution-table.tsx";

export function ExecutionsPage(): ReactNode {
  const [typed, type, settled] = useTypedParam("traceId");
  const [skill, setSkill] = useParam("skill");
  const [status, setStatus] = useParam("status");
  const ownership = useOwnershipFilter();
  const trace = traceId.optional().safeParse(settled.trim().toLowerCase() || undefined);

  return (
    <Page title="Executions" about="Which version of which skill ran, and how it went.">
      <Group gap="xs">
        <SearchInput label="Find by trace id" value={typed} onChange={type} />
        <OwnershipSelects />
        <SkillPicker
          aria-label="Filter by skill"
          placeholder="Any skill"
          within={ownership}
          value={skill}
          onChange={setSkill}
        />
        <NativeSelect
          aria-label="Filter by status"
          data={[{ value: "", label: "Any status" }, ...executionStatus.options]}
          value={status}
          onChange={({ target }) => setStatus(target.value)}
        />
      </Group>
      <Card flush>
        {trace.success ? (
          <ExecutionTable
            filter={{
              traceId: trace.data,
              skill: skill || undefined,
              status: executionStatus.safeParse(status).data,
              ...ownership,
              limit: 50,
            }}
          />
        ) : (
          <Empty title="That is not a trace id">A trace id is 32 hexadecimal digits.</Empty>
        )}
      </Card>
    </Page>
  );
}
