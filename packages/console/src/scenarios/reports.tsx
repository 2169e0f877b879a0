import { Group, Stack, Text, Textarea } from "@mantine/core";
import { useMap } from "@mantine/hooks";
import type { MessageReport } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { usePages } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { ShowMore } from "../ui/data-table.tsx";
import { counted } from "../ui/format.tsx";
import { ConfirmButton, WriteButton } from "../ui/write.tsx";

/** What runtimes say the skill got wrong, waiting to become scenarios. */
export function Reports({ name }: { name: string }): ReactNode {
  const pages = usePages("listReports", { name, limit: 20 }, (page) => page.reports);
  // Kept here, since newer reports may push one that is being edited onto the next page.
  const edits = useMap<string, string>();
  if (!pages.data?.length) return null;
  return (
    <Card title="Reported by runtimes" flush>
      <div className="rows">
        {pages.data.map((report) => (
          <Report
            key={report.id}
            {...report}
            message={edits.get(report.id) ?? report.message}
            onEdit={(message) => edits.set(report.id, message)}
          />
        ))}
      </div>
      <ShowMore pages={pages} />
    </Card>
  );
}

interface ReportProps extends MessageReport {
  onEdit: (message: string) => void;
}

function Report({ id, message, shouldSelect, times, onEdit }: ReportProps): ReactNode {
  return (
    <Stack gap="xs">
      <Textarea
        aria-label="Reported message"
        autosize
        value={message}
        onChange={({ target }) => onEdit(target.value)}
      />
      <Group gap="xs">
        <Text c="dimmed" flex={1}>
          Should {shouldSelect ? "" : "not "}select · {counted(times, "report")}
        </Text>
        <ConfirmButton
          variant="subtle"
          operation="dismissReport"
          input={{ id }}
          question="Dismiss this report?"
          consequence="Its message is erased. It comes back only if it is reported again."
        >
          Dismiss
        </ConfirmButton>
        <WriteButton variant="default" operation="acceptReport" input={{ id, message }}>
          Accept
        </WriteButton>
      </Group>
    </Stack>
  );
}
