import { createBusClient } from "@skillplane/client";
import { Problem } from "@skillplane/contracts";
import type { Encoder } from "@skillplane/encoder";
import type { Gateway } from "@skillplane/gateway";
import { startPackaging } from "@skillplane/packaging";
import { revokeAgain, startRegistry } from "@skillplane/registry";
import type { Platform, TokenRecord } from "@skillplane/service-kit";
import { remark, warn } from "../terminal/output.ts";
import { describeImport } from "../transfer/import-report.ts";
import { findAll, importFound } from "../transfer/importer.ts";
import { nameTree } from "../transfer/named-tree.ts";
import { SERVICES, type ServeOptions } from "./options.ts";
import { ensureOwner, ownerToken } from "./owner-token.ts";

const ENCODER_GRACE_MS = 5000;

/** Starts each service after those it calls, so that it also stops before them. */
export async function startServices(
  platform: Platform,
  options: ServeOptions,
  revoked: readonly TokenRecord[] = [],
): Promise<Gateway | undefined> {
  const wanted = new Set(options.only ?? SERVICES);
  if (wanted.has("selection") || wanted.has("calibration")) await platform.startEncoder();
  const registry = wanted.has("registry") ? await startRegistry(platform) : undefined;
  if (registry) {
    await ensureOwner(platform, options.data);
    await revokeAgain(platform, revoked);
  }
  if (wanted.has("packaging")) await startPackaging(platform);

  if (options.import) await importOnStart(platform, options.import, options.data);
  // After the import, so that a user's skill keeps its name from a built-in one.
  if (options.seed ?? platform.config.SKILLPLANE_SEED) await registry?.seed();

  // These three are large, so a process loads only those that it runs.
  if (wanted.has("selection")) {
    const { startSelection } = await import("@skillplane/selection");
    await startSelection(platform);
  }
  if (wanted.has("calibration")) {
    const { startCalibration } = await import("@skillplane/calibration");
    await startCalibration(platform);
  }
  platform.lifecycle.onStop(() => closeSoon(platform.encoder));
  if (!wanted.has("gateway")) return undefined;
  const { startGateway } = await import("@skillplane/gateway");
  return startGateway(platform);
}

/**
 * Closes the encoder after a short grace period, so that a stop does not wait for a download or for
 * a whole catalogue to be encoded.
 */
function closeSoon(encoder: Encoder): void {
  const graceMs = encoder.status.state === "fetching" ? 0 : ENCODER_GRACE_MS;
  setTimeout(() => encoder.close(), graceMs).unref();
}

async function importOnStart(platform: Platform, paths: string[], dataDir: string): Promise<void> {
  const token = ownerToken(platform, dataDir);
  if (!token) {
    throw new Problem(
      "unauthenticated",
      "--import needs the owner token: set SKILLPLANE_ADMIN_TOKEN.",
    );
  }
  const client = createBusClient(platform.bus, { token });
  const tree = await nameTree((options) => findAll(paths, options), {});
  warn(...tree.notes);
  remark(describeImport(await importFound(client, tree.skills(), {})));
}
