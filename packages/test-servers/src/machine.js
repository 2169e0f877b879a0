// Plain JavaScript, because the set-up script asks the same questions before anything is installed.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

const debianPostgres = "/usr/lib/postgresql";

/**
 * Looks on PATH, then where Debian puts servers that an ordinary user's PATH leaves out.
 * @param {string} name
 * @returns {string | undefined}
 */
export function findProgram(name) {
  const versions = existsSync(debianPostgres) ? readdirSync(debianPostgres) : [];
  const newestFirst = versions.toSorted((a, b) => Number(b) - Number(a));
  const folders = [
    ...(process.env.PATH?.split(delimiter) ?? []),
    "/usr/sbin",
    ...newestFirst.map((version) => join(debianPostgres, version, "bin")),
  ];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/** @returns {string | undefined} Chromium or Chrome, unless `CHROME_PATH` names another. */
export function findChromium() {
  const onPath = ["chromium", "chromium-browser", "google-chrome"].map(findProgram);
  return process.env.CHROME_PATH ?? onPath.find(Boolean);
}

/** @returns {boolean} */
export function dockerAnswers() {
  const sockets = [
    "/var/run/docker.sock",
    join(process.env.XDG_RUNTIME_DIR ?? "/run", "docker.sock"),
    join(homedir(), ".docker/run/docker.sock"),
    join(homedir(), ".docker/desktop/docker.sock"),
  ];
  if (!process.env.DOCKER_HOST && !sockets.some((socket) => existsSync(socket))) return false;
  return spawnSync("docker", ["info"], { stdio: "ignore", timeout: 10_000 }).status === 0;
}
