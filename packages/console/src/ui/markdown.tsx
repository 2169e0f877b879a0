import { Typography } from "@mantine/core";
import { type MouseEvent, type ReactNode, useMemo } from "react";
import { useNavigate } from "react-router";
import { markdownHtml, type ResolveLink } from "./markdown-html.ts";

export function Markdown({ text, resolve }: { text: string; resolve?: ResolveLink }): ReactNode {
  const navigate = useNavigate();
  const html = useMemo(() => markdownHtml(text, resolve), [text, resolve]);

  /** Follows a link into the console without loading the page again. */
  function follow(click: MouseEvent): void {
    const href = (click.target as Element).closest("a:not([target])")?.getAttribute("href");
    if (!href || click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    void navigate(href);
  }

  return (
    // markdownHtml escapes all of the text.
    <Typography className="markdown" onClick={follow} dangerouslySetInnerHTML={{ __html: html }} />
  );
}
