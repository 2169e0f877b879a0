import { SegmentedControl, Text } from "@mantine/core";
import { type SelectionMode, selectionMode } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { useNavigate, useParams } from "react-router";
import { useCan, useRead, useWrite } from "../api/hooks.ts";
import { DialogButton } from "../ui/dialog-button.tsx";
import { counted } from "../ui/format.tsx";
import { Page } from "../ui/page.tsx";
import { Loaded } from "../ui/states.tsx";
import { Tag } from "../ui/tag.tsx";
import { WriteDialog } from "../ui/write.tsx";
import { type Area, useLiveArea } from "./live-area.ts";
import { Selections } from "./selections.tsx";
import { Toggles } from "./toggles.tsx";

const ABOUT: Record<SelectionMode, string> = {
  auto: "A skill that is switched on is loaded on the next turn, and stays in the prompt.",
  manual: "No message is scored. Only skills that are switched on or named are loaded.",
  off: "Selection is off. No skill is loaded, even one that is switched on.",
};

export function SessionPage(): ReactNode {
  const { session = "" } = useParams();
  const can = useCan();
  const live = useLiveArea(session);
  // A WebSocket cannot say why it was refused, and some proxies pass none.
  const read = useRead("getSkillsArea", { session }, { enabled: !live, poll: () => 3000 });
  const area = live ? { ...read, data: live, error: null } : read;
  const update = useWrite("updateSession");
  const info = area.data?.session;

  return (
    <Page
      title={session}
      tags={
        <>
          <Tag tone={live ? "good" : "warn"}>{live ? "live" : "connecting"}</Tag>
          {info?.updatedAt === null && <Tag>not used yet</Tag>}
        </>
      }
      about={info && ABOUT[info.mode]}
      actions={
        info && (
          <>
            <SegmentedControl
              aria-label="Mode"
              data={selectionMode.options}
              value={info.mode}
              onChange={(mode) => update.mutate({ session, mode: mode as SelectionMode })}
            />
            <DialogButton dialog={<EraseDialog session={session} />}>Erase</DialogButton>
          </>
        )
      }
    >
      <div className="columns even">
        <Loaded<Area> query={area}>{(area) => <Toggles key={session} {...area} />}</Loaded>
        {can("listSelections") && <Selections session={session} />}
      </div>
    </Page>
  );
}

function EraseDialog({ session }: { session: string }): ReactNode {
  const navigate = useNavigate();
  return (
    <WriteDialog
      title="Erase this session?"
      action="Erase for good"
      isDangerous
      operation="deleteSession"
      input={{ session }}
      done={({ records, reports, executions }) =>
        `Erased the session, ${counted(records, "selection")}, ${counted(reports, "report")} and the payloads of ${counted(executions, "execution")}.`
      }
      onSuccess={() => navigate("/sessions")}
    >
      <Text>
        This erases its settings, its past selections, the waiting reports of its likely misses, and
        the payloads of its executions. It cannot be undone.
      </Text>
      <Text c="dimmed">Accepted reports and earlier backups stay as they are.</Text>
    </WriteDialog>
  );
}
