import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseEnv } from "node:util";
import { parse } from "yaml";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");

export function makeEnv(folder: string, ...profiles: string[]) {
  const script = join(ROOT, "infra/make-env.js");
  execFileSync(process.execPath, [script, ...profiles], { cwd: folder, stdio: "pipe" });
  return parseEnv(readFileSync(join(folder, ".env"), "utf8")) as Record<string, string>;
}

/** docker-compose.yml, with the two forms of variable that it uses filled in. */
export function readCompose(variables: Record<string, string>) {
  const fill = (_: string, name: string, operator: string, text: string) => {
    if (!variables[name] && operator === "?") throw new Error(`${name}: ${text}`);
    return variables[name] || text;
  };
  const reviver = (_: unknown, value: unknown) =>
    typeof value === "string" ? value.replace(/\$\{(\w+):([?-])([^}]*)\}/g, fill) : value;
  return parse(read("docker-compose.yml"), reviver, { merge: true });
}

/** Copies what the Dockerfile copies out of its build, and gives the command in it. */
export function layOutImage(folder: string) {
  const dockerfile = read("infra/Dockerfile");
  for (const [, line] of dockerfile.matchAll(/^COPY --from=build (.+)$/gm)) {
    const sources = line.split(" ").map((path) => path.replace("/source/", ROOT));
    const target = join(folder, sources.pop());
    for (const source of sources) {
      const path = statSync(source).isDirectory() ? target : join(target, basename(source));
      cpSync(source, path, { recursive: true });
    }
  }
  return join(folder, /ln -s \/app\/(\S+)/.exec(dockerfile)[1]);
}
