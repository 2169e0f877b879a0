import { markdownLines } from "@skillplane/contracts";

/** A skill's Markdown, sorted by what each part says about when the skill applies. */
export interface ContentSections {
  /** The lines under a heading such as "When to use". */
  usage: string;
  /** Every other line, less the sections that say when not to use the skill. */
  rest: string;
}

type SectionKind = keyof ContentSections | "excluded";

const HEADING = /^(#{1,6})\s/;
/** A short line that works as a heading: `**Use when**` or `Do not use for:`. */
const LABEL = /^(?:\*\*[^*]{1,60}\*\*:?|\p{L}[^:]{1,60}:)\s*$/u;
const LABEL_LEVEL = 7;

const EXCLUDING_HEADING =
  /\bwhen not\b|(?:\bnot|n['’]t|\bnever) (?:to )?use (?:this|it|when|for|if)\b|\bnot for\b|\bout of scope\b|\brelated skills\b|\bsee also\b/i;
const USAGE_HEADING =
  /\bwhen to (?:use|apply|invoke|activate)\b|\buse (?:this |it )?(?:skill )?when\b|\buse cases\b|\btrigger phrases\b/i;

export const SENTENCE_END = /(?<=[.!?]["'”]?)\s+|(?<=。)/;
/** "Do not use for…", to the end of its sentence. */
const DISCLAIMER =
  /(?:^|[,;:(—–-] ?|\bbut )(?:(?:do not|don['’]t|never) (?:use|trigger|invoke)|not for|distinct from)\b.*/is;
/** "For email copy, see emails." */
const REFERRAL = /^(?:for|to|if|when)\b.*, (?:see\b|use (?!this|it\b)\S+(?: instead\b|$))/is;

/** A summary without the sentences that describe other skills' work. */
export function withoutDisclaimers(summary: string): string {
  return summary
    .split(SENTENCE_END)
    .filter((sentence, position) => position === 0 || !REFERRAL.test(sentence))
    .map((sentence) => sentence.replace(DISCLAIMER, ""))
    .join("\n");
}

export function sectionsOf(markdown: string): ContentSections {
  const lines: Record<SectionKind, string[]> = { usage: [], rest: [], excluded: [] };
  const open: { level: number; kind: SectionKind }[] = [];
  for (const { line, fenced } of markdownLines(markdown)) {
    const level = fenced ? undefined : headingLevel(line);
    if (level !== undefined) {
      while ((open.at(-1)?.level ?? 0) >= level) open.pop();
      const kind = kindOf(line);
      if (kind) {
        open.push({ level, kind });
        continue;
      }
    }
    const kind = open.at(-1)?.kind ?? "rest";
    lines[fenced && kind === "usage" ? "rest" : kind].push(line);
  }
  return { usage: lines.usage.join("\n"), rest: lines.rest.join("\n") };
}

function headingLevel(line: string): number | undefined {
  return LABEL.test(line) ? LABEL_LEVEL : HEADING.exec(line)?.[1]?.length;
}

function kindOf(heading: string): SectionKind | undefined {
  if (EXCLUDING_HEADING.test(heading)) return "excluded";
  return USAGE_HEADING.test(heading) ? "usage" : undefined;
}
