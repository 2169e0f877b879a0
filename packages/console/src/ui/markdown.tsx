import { Typography } from "@mantine/core";
import { type ReactNode, useMemo } from "react";
import { markdownHtml } from "./markdown-html.ts";

export function Markdown({ text }: { text: string }): ReactNode {
  const html = useMemo(() => markdownHtml(text), [text]);
  // markdownHtml escapes all of the text.
  return <Typography className="markdown" dangerouslySetInnerHTML={{ __html: html }} />;
}
