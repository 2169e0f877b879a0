import type { Reason } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { markMatches } from "./marks.ts";

/** How many colours playground.css has for skills. */
export const SKILL_COLOURS = 3;

interface MessageBoxProps {
  message: string;
  skills: { reasons: Reason[] }[];
  onChange: (message: string) => void;
}

export function MessageBox({ message, skills, onChange }: MessageBoxProps): ReactNode {
  return (
    <div className="message-box">
      <div aria-hidden>
        {markMatches(message, skills).map(({ start, text, skill }) =>
          skill === undefined ? (
            text
          ) : (
            <mark key={start} data-skill={skill % SKILL_COLOURS}>
              {text}
            </mark>
          ),
        )}
      </div>
      <textarea
        // biome-ignore lint/a11y/noAutofocus: the page is for nothing but typing here
        autoFocus
        aria-label="Message"
        placeholder="Type what a user might ask"
        rows={1}
        spellCheck={false}
        value={message}
        onChange={({ target }) => onChange(target.value)}
      />
    </div>
  );
}
