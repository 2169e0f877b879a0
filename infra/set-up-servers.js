// Makes sure that the tests can start PostgreSQL, PgBouncer, NATS, Redis and Chromium.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { dockerAnswers, findChromium, findProgram } from "../packages/test-servers/src/machine.js";

const servers = [
  { program: "postgres", debian: "postgresql", homebrew: "postgresql" },
  { program: "pgbouncer", debian: "pgbouncer", homebrew: "pgbouncer" },
  { program: "nats-server", debian: "nats-server", homebrew: "nats-server" },
  { program: "redis-server", debian: "redis-server", homebrew: "redis" },
];

/** @returns {typeof servers} */
function missingServers() {
  return servers.filter(({ program }) => !findProgram(program));
}

/**
 * Does nothing where apt is absent, or where becoming root would need a password.
 * @param {string[]} packages
 * @returns {void}
 */
function tryToInstall(packages) {
  const isRoot = process.getuid?.() === 0;
  if (!findProgram("apt-get")) return;
  if (!isRoot && spawnSync("sudo", ["-n", "true"]).status !== 0) return;

  console.error(`Installing ${packages.join(", ")} for the tests...`);
  const script = fileURLToPath(new URL("./install-without-starting.sh", import.meta.url));
  if (isRoot) spawnSync("sh", [script, ...packages], { stdio: "inherit" });
  else spawnSync("sudo", ["-n", "sh", script, ...packages], { stdio: "inherit" });
}

if (missingServers().length > 0 && !dockerAnswers()) {
  tryToInstall(missingServers().map(({ debian }) => debian));

  const missing = missingServers();
  if (missing.length > 0) {
    console.error(
      `The tests need ${missing.map(({ program }) => program).join(", ")}, ` +
        "which could not be installed. Start a Docker engine, or put them on PATH:\n" +
        `  sudo apt-get install ${missing.map(({ debian }) => debian).join(" ")}\n` +
        `  brew install ${missing.map(({ homebrew }) => homebrew).join(" ")}`,
    );
    process.exitCode = 1;
  }
}

if (!findChromium()) tryToInstall(["chromium"]);
if (!findChromium()) {
  console.error(
    "The console's tests need Chromium, which could not be installed. Put it on PATH, " +
      "or set CHROME_PATH to it or to Chrome:\n  sudo apt-get install chromium",
  );
  process.exitCode = 1;
}
