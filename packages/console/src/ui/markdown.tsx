import { Typography } from "@mantine/core";
import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { Tag } from "./tag.tsx";

const components: Components = {
  // Loading an image would tell its host who reads the skill.
  img: ({ alt }) => <Tag>image{alt && `: ${alt}`}</Tag>,
  // A relative link would lead into the console, to wherever the skill's author likes.
  a: ({ href = "", children }) =>
    /^https?:\/\//i.test(href) ? (
      <a href={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      <span title={href}>{children}</span>
    ),
  input: ({ checked }) => (checked ? "☑" : "☐"),
};

/** For untrusted text. Raw HTML is shown as the text that it is. */
export default function Markdown({ text }: { text: string }): ReactNode {
  return (
    <Typography className="markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={components}>
        {text}
      </ReactMarkdown>
    </Typography>
  );
}
