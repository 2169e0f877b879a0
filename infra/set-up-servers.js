// Makes sure that the tests can start PostgreSQL, PgBouncer, NATS, Redis and Chromium.
import { spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { dockerAnswers, findChromium, findProgram } from "../packages/test-servers/src/machine.js";

const servers = [
  { program: "postgres", debian: "postgresql", homebrew: "postgresql" },
  { program: "nats-server", debian: "nats-server", homebrew: "nats-server" },
  { program: "redis-server", debian: "redis-server", homebrew: "redis" },
];

// No container stands in for these two.
const pooler = { program: "pgbouncer", debian: "pgbouncer", homebrew: "pgbouncer" };
const browser = { program: "chromium", debian: "chromium", homebrew: "chromium" };

const isCi = !["", "0", "false"].includes(process.env.CI ?? "");

/** @returns {typeof servers} */
function findMissing() {
  const absent = servers.filter(({ program }) => !findProgram(program));
  return [
    ...(absent.length > 0 && dockerAnswers() ? [] : absent),
    ...(findProgram(pooler.program) ? [] : [pooler]),
    ...(findChromium() ? [] : [browser]),
  ];
}

/**
 * Installs at once for root and in CI. Anyone else is asked, if there is a terminal to ask on.
 * @param {string[]} packages
 * @returns {Promise<void>}
 */
async function offerToInstall(packages) {
  if (!findProgram("apt-get")) return;
  const script = fileURLToPath(new URL("./install-without-starting.sh", import.meta.url));
  /** @type {(program: string, ...args: string[]) => void} */
  const install = (program, ...args) => {
    console.error(`Installing ${packages.join(", ")} for the tests...`);
    spawnSync(program, [...args, script, ...packages], { stdio: "inherit" });
  };

  if (process.getuid?.() === 0) install("sh");
  else if (isCi) install("sudo", "--non-interactive", "sh");
  else if (await agrees(`Run sudo apt-get install ${packages.join(" ")}?`)) install("sudo", "sh");
}

/**
 * @param {string} question
 * @returns {Promise<boolean>}
 */
async function agrees(question) {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.setPrompt(`The tests need programs that are not installed. ${question} [y/N] `);
  terminal.prompt();
  // Ctrl-D and Ctrl-C end the lines with no answer.
  const { value = "" } = await terminal[Symbol.asyncIterator]().next();
  terminal.close();
  return /^y(es)?$/i.test(value.trim());
}

const wanted = findMissing();
if (wanted.length > 0) await offerToInstall(wanted.map(({ debian }) => debian));

const missing = wanted.length > 0 ? findMissing() : [];
if (missing.length > 0) {
  console.error(
    `The tests need ${missing.map(({ program }) => program).join(", ")}. Install with one of:\n` +
      `  sudo apt-get install ${missing.map(({ debian }) => debian).join(" ")}\n` +
      `  brew install ${missing.map(({ homebrew }) => homebrew).join(" ")}\n` +
      "Docker can stand in for PostgreSQL, NATS and Redis, and CHROME_PATH can name Chrome.",
  );
  process.exitCode = 1;
}
