import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { folder } from "../../support/files.ts";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const action = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));

/** Runs the action's sync step as GitHub's runner would. The build step's work is already done. */
export async function runAction(workspace: string, inputs: Record<string, string>) {
  const step = action.runs.steps.find(({ id }) => id === "sync");
  const evaluate = (text: string) =>
    text.replace(
      /\$\{\{ inputs\.([\w-]+) \}\}/g,
      (_, name) => inputs[name] ?? action.inputs[name].default ?? "",
    );
  const temp = folder({ summary: "", output: "" });
  const env = {
    PATH: process.env.PATH,
    RUNNER_TEMP: temp,
    GITHUB_ACTION_PATH: ROOT,
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
    GITHUB_OUTPUT: join(temp, "output"),
    ...Object.fromEntries(Object.entries(step.env).map(([name, text]) => [name, evaluate(text)])),
  };

  const args = ["--noprofile", "--norc", "-eo", "pipefail", "-c", evaluate(step.run)];
  const { code, log } = await new Promise<{ code: unknown; log: string }>((resolve) => {
    execFile(step.shell, args, { cwd: workspace, env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, log: stdout + stderr }),
    );
  });

  const outputs = readFileSync(env.GITHUB_OUTPUT, "utf8").matchAll(/^(\w+)=(.*)$/gm);
  return {
    code,
    log,
    commands: commandsIn(log),
    summary: readFileSync(env.GITHUB_STEP_SUMMARY, "utf8"),
    outputs: Object.fromEntries(Array.from(outputs, ([, name, value]) => [name, value])),
  };
}

/** The lines that the runner would act on, in the present syntax or the old one. */
function commandsIn(log: string) {
  const heeded = log.replace(/^::stop-commands::(.+)\n[\s\S]*?^::\1::$/gm, "");
  return heeded.split("\n").filter((line) => /^\s*::|##\[/.test(line));
}
