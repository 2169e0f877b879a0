import { type ReactNode, useMemo } from "react";
import { Card } from "../ui/card.tsx";
import { Markdown } from "../ui/markdown.tsx";
import type { ResolveLink } from "../ui/markdown-html.ts";
import { Empty } from "../ui/states.tsx";
import { fileFinder } from "./file-links.ts";
import type { SkillProps } from "./skill.ts";

export function Content({ skill }: SkillProps): ReactNode {
  const resolve = useMemo(() => linksToFiles(skill), [skill]);
  return (
    <Card>
      {skill.content.trim() ? (
        <Markdown text={skill.content} resolve={resolve} />
      ) : (
        <Empty title="This skill has no instructions" />
      )}
    </Card>
  );
}

function linksToFiles({ name, version, latest, files }: SkillProps["skill"]): ResolveLink {
  const find = fileFinder(files.map(({ path }) => path));
  return (href) => {
    const file = find(href);
    if (!file) return undefined;
    const params = new URLSearchParams({ file });
    if (version.number !== latest) params.set("version", String(version.number));
    return `/skills/${name}/files?${params}`;
  };
}
