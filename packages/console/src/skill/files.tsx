import "./files.css";
import { NavLink } from "@mantine/core";
import { formatBytes } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { useRead } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { counted } from "../ui/format.tsx";
import { PlainText } from "../ui/plain-text.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useParam } from "../ui/use-param.ts";
import type { SkillProps } from "./skill.ts";

/** A link may have led to a file far down the list. */
function reveal(item: HTMLElement | null): void {
  item?.scrollIntoView({ block: "nearest" });
}

/** A file is only ever shown as text, so that HTML and SVG do nothing. */
export function Files({ skill: { ref, files } }: SkillProps): ReactNode {
  const [chosen, choose] = useParam("file");
  const shown = chosen || "SKILL.md";
  const file = useRead("readSkillResource", { ref, path: shown });

  return (
    <div className="columns with-list">
      <Card title={counted(files.length, "file")} flush>
        <div className="file-list">
          {files.map(({ path, size, executable }) => (
            <NavLink
              key={path}
              ref={path === shown ? reveal : undefined}
              component="button"
              label={path}
              description={formatBytes(size) + (executable ? " · executable" : "")}
              active={path === shown}
              aria-pressed={path === shown}
              px="md"
              py={4}
              onClick={() => choose(path)}
            />
          ))}
        </div>
      </Card>
      <Card title={shown} flush>
        <Loaded query={file}>
          {({ encoding, content }) =>
            encoding === "utf-8" ? (
              <PlainText>{content}</PlainText>
            ) : (
              <Empty title="This file is not text">Download the skill to open it.</Empty>
            )
          }
        </Loaded>
      </Card>
    </div>
  );
}
