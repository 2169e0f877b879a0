import { Typography } from "@mantine/core";
import { type MouseEvent, type ReactNode, useMemo } from "react";
import { useNavigate } from "react-router";
import { markdownHtml, type ResolveLink } from "./markdown-html.ts";

interface MarkdownProps {
  text: string;
  resolve?: ResolveLink;
  /** For a view that must not be left, such as a form. */
  linksOpenTab?: boolean;
}

export function Markdown({ text, resolve, linksOpenTab }: MarkdownProps): ReactNode {
  const navigate = useNavigate();
  const html = useMemo(() => markdownHtml(text, resolve), [text, resolve]);

  /** Follows a link into the console without loading the page again. */
  function follow(click: MouseEvent): void {
    const href = (click.target as Element).closest("a:not([target])")?.getAttribute("href");
    if (!href || click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    if (linksOpenTab) window.open(href, "_blank", "noopener");
    else void navigate(href);
  }

  return (
    // markdownHtml escapes all of the text.
    <Typography className="markdown" onClick={follow} dangerouslySetInnerHTML={{ __html: html }} />
  );
}
