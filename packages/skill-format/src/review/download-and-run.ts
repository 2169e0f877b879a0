import { posix } from "node:path";

const FETCH = "(?:curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod)(?:\\.exe)?";
const SHELL = "(?:(?:ba|z|da|k|fi)?sh|pwsh|powershell)";
const LANGUAGE = "(?:python[\\d.]{0,4}|node|perl|ruby|php)";
const EVALUATE = "(?:iex|invoke-expression)";
/** `sudo -E`, `env`, `NAME=value` and a folder may stand before a program. */
const LAUNCHER = "(?:(?:sudo|env|-\\w{1,8}|\\w{1,40}=\\S{0,80}) ){0,6}(?:/[\\w/]{0,20}/)?";

const MAY_DOWNLOAD = new RegExp(`\\b(?:${FETCH}|downloadstring|urlopen|requests\\.get)\\b`, "i");
const DOWNLOAD = new RegExp(`\\b${FETCH} |\\.downloadstring\\(`, "i");
/** Prose such as "never pipe curl | sh" names nothing to fetch. */
const ADDRESS = /:\/\/|\$|\w\.[a-z]{2}/i;
/** With a script or `-c`, a program takes the download as data: `| python -m json.tool`. */
const RUNS_ITS_INPUT = new RegExp(
  `^ ?${LAUNCHER}(?:${EVALUATE}\\b|${SHELL}(?![\\w.-]| -c\\b| \\S{1,80}\\.sh\\b)|${LANGUAGE}(?: - | -$| ?$| ?["')#]))`,
  "i",
);
const RUNS_A_SUBSTITUTION = new RegExp(
  [
    `(?:\\b(?:${SHELL}|${LANGUAGE}|source)|(?:^| )\\.) (?:-\\w{1,8} |< ){0,3}<\\( ?${FETCH} `,
    `\\b(?:(?:${SHELL}|${LANGUAGE}) -\\w{0,3}[ce]|eval) ["']?(?:\\$\\(|\`) ?${FETCH} `,
    `\\b${EVALUATE}[ ("$&{]{1,8}(?:${FETCH} |new-object [\\w.]{1,40}\\)\\.downloadstring)`,
    "\\b(?:exec|eval)\\([\\w.]{0,20}(?:urlopen|requests\\.get)\\(",
  ].join("|"),
  "i",
);
const RUNS_A_FILE = new RegExp(
  `^(?:\\$ )?${LAUNCHER}(?:(?:${SHELL}|${LANGUAGE}|source|\\.) (?:-\\w{1,20} ){0,3}(\\S+)|(\\.?[/\\\\]\\S+))`,
  "i",
);
const SAVES_AS = /(?: -[a-z]{0,8}o| --output(?:-document)?| -outfile| ?>)[ =]?([^\s-]\S*)/i;
const SAVES_UNDER_ITS_OWN_NAME = /^wget | -[a-zA-Z]{0,8}O[a-zA-Z]{0,8}(?: |$)| --remote-name/;

/** The numbers of the lines that run code straight from the network. */
export function* downloadAndRunIn(text: string): Iterable<number> {
  if (!MAY_DOWNLOAD.test(text)) return;
  const saved = new Set<string>();
  for (const { line, number } of logicalLines(text)) {
    if (saved.size === 0 && !MAY_DOWNLOAD.test(line)) continue;
    const commands = line.split(/`|;|&&|\|\|/).map((command) => command.trim());
    let runs = RUNS_A_SUBSTITUTION.test(line);
    for (const command of commands) {
      const [, script, program] = RUNS_A_FILE.exec(command) ?? [];
      if (saved.delete(fileName(script ?? program))) runs = true;

      const start = command.search(DOWNLOAD);
      if (start === -1) continue;
      const [download = "", ...piped] = command.slice(start).split("|");
      if (!ADDRESS.test(download)) continue;
      if (piped.some((stage) => RUNS_ITS_INPUT.test(stage))) runs = true;
      const name = savedName(download);
      if (name !== "") saved.add(name);
    }
    if (runs) yield number;
  }
}

/** Lines joined where a shell would join them, with single spaces. */
function* logicalLines(text: string): Iterable<{ line: string; number: number }> {
  let parts: string[] = [];
  let count = 0;
  // One at a time, since a list of millions of short lines takes many times their text.
  for (const [written] of `${text}\n\n`.matchAll(/[^\n]*\n/g)) {
    count += 1;
    const part = written.trim();
    parts.push(part.replace(/\\$/, ""));
    const isTableRow = parts[0]?.startsWith("|");
    if (part.endsWith("\\") || (part.endsWith("|") && !isTableRow)) continue;
    yield { line: parts.join(" ").replace(/\s+/g, " "), number: count + 1 - parts.length };
    parts = [];
  }
}

function savedName(download: string): string {
  const given = SAVES_AS.exec(download)?.[1];
  if (given && !given.includes("://")) return fileName(given);
  if (!SAVES_UNDER_ITS_OWN_NAME.test(download)) return "";
  return fileName(download.split(" ").find((word) => word.includes("://")));
}

function fileName(written = ""): string {
  return posix.basename(written.replace(/["']/g, "").replaceAll("\\", "/"));
}
