import type { SourceSettings } from "@skillplane/contracts";
import { paragraphs } from "../terminal/output.ts";
import { shellWord } from "../terminal/shell.ts";

const STOPPED = "The sync stopped, and wrote nothing.";

/** The end of the report of a sync that its checks stopped. */
export function describeStop(optionsToPass: readonly string[] = []): string {
  // Indented by four, they are also a block of code in Markdown.
  const ways = optionsToPass.map((options) => `    ${options}`).join("\n\nor with:\n\n");
  return paragraphs(STOPPED, ways && `To let it pass, run it again with:\n\n${ways}`);
}

/** The command line need not show these, since a source remembers them. */
export function describeSettings({ prefix, exclude }: SourceSettings): string {
  const options = [
    ...(prefix === null ? [] : [`--prefix ${prefix}`]),
    ...exclude.map((glob) => `--exclude ${shellWord(glob)}`),
  ];
  return options.length > 0 ? `The source's options: ${options.join(" ")}` : "";
}
