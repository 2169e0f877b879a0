import { posix } from "node:path";
import { shortList } from "@skillplane/contracts";
import type { SkillFile } from "../files/skill-file.ts";
import type { Findings } from "../findings.ts";
import { isText, quote, searchableText } from "../text.ts";
import { downloadAndRunIn } from "./download-and-run.ts";
import { hiddenUnicodeIn } from "./hidden-unicode.ts";
import { mayBeSample, secretsIn } from "./secrets.ts";
import { hasTextExtension } from "./text-only.ts";

const SCRIPT_EXTENSION =
  /^\.(sh|bash|zsh|fish|ps1|psm1|bat|cmd|vbs|py|rb|pl|php|lua|r|[cm]?[jt]s|applescript)$/i;
const NAMED_SCRIPTS = 3;

/** Reports what a reviewer should look at before agents are given these files. */
export function reviewFiles(files: SkillFile[], findings: Findings): void {
  const scripts: string[] = [];
  for (const file of files) {
    const text = searchableText(file.bytes);
    if (isScript(file, text)) scripts.push(file.path);
    reportSecrets(text, file.path, findings);
    reportDownloads(text, file.path, findings);
    if (isText(file.bytes)) {
      reportHiddenUnicode(text, file.path, findings);
    } else if (hasTextExtension(file.path)) {
      findings.add("not-utf8", "Agents may not be able to read this. Save it as UTF-8.", file.path);
    }
  }
  reportScripts(scripts, findings);
}

function reportScripts([first, ...others]: string[], findings: Findings): void {
  if (first === undefined) return;
  const list = shortList(others.map(quote), NAMED_SCRIPTS);
  const message =
    others.length === 0
      ? "This is a script. An agent that uses the skill may run it, so review it."
      : `This is one of ${others.length + 1} scripts, with ${list}. An agent that uses the skill may run them, so review them.`;
  findings.add("script", message, first);
}

function isScript({ path, executable }: SkillFile, text: string): boolean {
  const extension = posix.extname(path);
  // Some file systems mark every file as executable, so the bit alone says little.
  return SCRIPT_EXTENSION.test(extension) || text.startsWith("#!") || (executable && !extension);
}

function reportSecrets(text: string, path: string, findings: Findings): void {
  for (const secret of secretsIn(text)) {
    if (findings.isFull("secret")) return;
    const [rule, advice] = mayBeSample(path, text, secret)
      ? (["possible-secret", "Unless it is a sample, remove it and revoke it."] as const)
      : (["secret", "Remove it and revoke it."] as const);
    if (findings.isFull(rule)) continue;
    findings.add(
      rule,
      `This looks like ${secret.kind}. ${advice}`,
      path,
      lineAt(text, secret.start),
    );
  }
}

function reportDownloads(text: string, path: string, findings: Findings): void {
  for (const line of downloadAndRunIn(text)) {
    if (findings.isFull("download-and-run")) return;
    const message =
      "This runs code from the network, which can change after review. Ship the code, or install a pinned package.";
    findings.add("download-and-run", message, path, line);
  }
}

function reportHiddenUnicode(text: string, path: string, findings: Findings): void {
  let reportedUpTo = 0;
  for (const { start, codePoint } of hiddenUnicodeIn(text)) {
    if (findings.isFull("hidden-unicode")) return;
    if (start < reportedUpTo) continue;
    const message = `This line holds ${codePoint}, which a model reads and a reviewer does not see. Remove it.`;
    findings.add("hidden-unicode", message, path, lineAt(text, start));
    reportedUpTo = text.indexOf("\n", start);
    if (reportedUpTo === -1) return;
  }
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) {
    line += 1;
  }
  return line;
}
