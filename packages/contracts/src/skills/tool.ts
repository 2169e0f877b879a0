/**
 * Splits a tool as skills and policies write it: `Bash(git log *)` has the name `bash` and the
 * argument `git log *`. Both are in lower case. A bare `Bash` takes any argument, so it gets `*`.
 */
export function parseTool(written: string): { name: string; argument: string } {
  const [name = "", ...rest] = written.toLowerCase().split("(");
  const argument = rest.join("(").replace(/\)$/, "").trim();
  // `git:*` is Claude Code's older spelling of `git *`.
  return { name: name.trim(), argument: argument.replace(/:\*$/, " *") || "*" };
}
