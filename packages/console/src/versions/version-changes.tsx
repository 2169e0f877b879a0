import type { VersionDiff } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Empty } from "../ui/states.tsx";
import { Status } from "../ui/tag.tsx";
import { SideBySide, ValueChange } from "./side-by-side.tsx";

export function VersionChanges({
  diff: { summary, content, fields, files },
}: {
  diff: VersionDiff;
}): ReactNode {
  if (files.length === 0) return <Empty title="These versions have the same files" />;

  const texts = Object.entries({ Summary: summary, Content: content }).filter(
    ([, { hunks, omitted }]) => hunks.length > 0 || omitted,
  );
  const otherFields = fields.filter(({ path }) => path[0] !== "summary");
  return (
    <>
      {texts.map(([title, diff]) => (
        <SideBySide key={title} title={title} diff={diff} />
      ))}
      {otherFields.map(({ path, before, after }) => (
        <ValueChange key={path.join(".")} title={path.join(".")} before={before} after={after} />
      ))}
      {files.map((file) => (
        <SideBySide
          key={file.path}
          title={
            <>
              {file.path} <Status of={file.change} />
            </>
          }
          diff={file}
          // SKILL.md starts folded, since its changes are shown above, unless they are all in
          // unparsed frontmatter.
          isFolded={file.path === "SKILL.md" && texts.length + otherFields.length > 0}
        />
      ))}
    </>
  );
}
