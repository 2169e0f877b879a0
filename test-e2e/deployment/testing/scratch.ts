import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serversAreInstalled } from "@skillplane/test-servers";
import { afterAll, test } from "vitest";

/** A folder that lasts until the file's tests end. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "skillplane-deployment-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Whether the servers are programs on this machine. If not, the report says what is missed. */
export function hasLocalServers() {
  if (serversAreInstalled()) return true;
  test.skip(
    "needs nats-server, postgres, pgbouncer and redis-server installed, to hand them files",
  );
  return false;
}
