import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseEnv } from "node:util";
import { modelFolder } from "@skillplane/encoder/testing";
import { parse } from "yaml";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");

export function makeEnv(folder: string, ...profiles: string[]) {
  const script = join(ROOT, "infra/make-env.js");
  execFileSync(process.execPath, [script, ...profiles], { cwd: folder, stdio: "pipe" });
  return parseEnv(readFileSync(join(folder, ".env"), "utf8")) as Record<string, string>;
}

/** Fills in the two forms of variable that the files use. */
function interpolate(text: string, variables: Record<string, string>) {
  return text.replace(/\$\{(\w+):([?-])([^}]*)\}/g, (_, name, operator, fallback) => {
    if (!variables[name] && operator === "?") throw new Error(`${name}: ${fallback}`);
    return variables[name] || fallback;
  });
}

/** docker-compose.yml as Compose resolves it, given `.env` and `skillplane.env`. */
export function readCompose(variables: Record<string, string>, settings = {}) {
  const reviver = (_: unknown, value: unknown) =>
    typeof value === "string" ? interpolate(value, variables) : value;
  const compose = parse(read("docker-compose.yml"), reviver, { merge: true });
  for (const service of Object.values(compose.services)) {
    const files = (service.env_file ?? []).map(({ path }) =>
      path === "skillplane.env" ? settings : parseEnv(interpolate(read(path), variables)),
    );
    service.environment = Object.assign({}, ...files, service.environment);
  }
  return compose;
}

/** Copies what the Dockerfile copies out of its build, and gives its command and settings. */
export async function layOutImage(folder: string) {
  const dockerfile = read("infra/Dockerfile");
  const pulled = /encoder pull --out (\S+)/.exec(dockerfile)[1];
  const model = await modelFolder();
  for (const [, line] of dockerfile.matchAll(/^COPY --from=build (.+)$/gm)) {
    const paths = line.split(" ");
    const target = join(folder, paths.pop());
    for (const path of paths) {
      const source = path === pulled ? model : path.replace("/source/", ROOT);
      const copy = statSync(source).isDirectory() ? target : join(target, basename(source));
      cpSync(source, copy, { recursive: true });
    }
  }
  return {
    bin: join(folder, /ln -s \/app\/(\S+)/.exec(dockerfile)[1]),
    encoder: join(folder, /^ENV .*SKILLPLANE_ENCODER=\/app\/(\S+)/m.exec(dockerfile)[1]),
  };
}

/** The arguments of `node` in the image's health check, aimed at a server of the test's. */
export function healthCheck(port: number): string[] {
  const [, ...args] = JSON.parse(/^HEALTHCHECK .*\n +CMD (.+)/m.exec(read("infra/Dockerfile"))[1]);
  return args.map((arg: string) => arg.replace(":4280/", `:${port}/`));
}

/** How the image sets up glibc's allocator. */
export function allocatorSettings() {
  return parseEnv(/^ENV (MALLOC_.+)/m.exec(read("infra/Dockerfile"))[1]);
}
