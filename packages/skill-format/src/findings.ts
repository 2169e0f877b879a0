import type { Finding } from "@skillplane/contracts";

const severities = {
  "broken-link": "warning",
  "comment-in-value": "warning",
  "description-markup": "info",
  "description-too-long": "warning",
  "download-and-run": "warning",
  "duplicate-key": "warning",
  "empty-body": "info",
  "file-name-case": "warning",
  "hidden-unicode": "error",
  "ignored-file": "info",
  "ignored-hint": "info",
  "invalid-value": "warning",
  "link-outside": "warning",
  "link-to-skill": "info",
  "name-derived": "warning",
  "name-mismatch": "info",
  "name-missing": "warning",
  "nested-skill": "info",
  "not-utf8": "warning",
  "possible-secret": "warning",
  script: "info",
  secret: "error",
  "text-before-frontmatter": "warning",
  "text-only": "error",
  "unportable-path": "warning",
  "unreadable-file": "warning",
  "yaml-repaired": "warning",
} as const satisfies Record<string, Finding["severity"]>;

export type Rule = keyof typeof severities;

/** Findings are stored in events, so a hostile file must not be able to cause thousands. */
const FINDINGS_PER_RULE = 10;

export class Findings {
  readonly list: Finding[] = [];

  /** A finding about a whole file stands on its first line. */
  add(rule: Rule, message: string, file: string, line = 1): void {
    if (this.isFull(rule)) return;
    this.list.push({ rule, severity: severities[rule], message, file, line });
  }

  isFull(rule: Rule): boolean {
    return this.list.filter((finding) => finding.rule === rule).length >= FINDINGS_PER_RULE;
  }
}
