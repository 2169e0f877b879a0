import { lazy, type ReactNode, Suspense } from "react";
import { PlainText } from "./plain-text.tsx";

const Markdown = lazy(() => import("./markdown.tsx"));

/** The parser runs on the page's thread, and some texts take it far more than linear time. */
const MOST_RENDERED_CHARACTERS = 100_000;

/** Markdown, whose parser is fetched only when some is shown. */
export function Rendered({ text }: { text: string }): ReactNode {
  if (text.length > MOST_RENDERED_CHARACTERS) return <PlainText>{text}</PlainText>;
  return (
    <Suspense>
      <Markdown text={text} />
    </Suspense>
  );
}
