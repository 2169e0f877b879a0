// The packaging service imports and exports skills as files and ZIPs. It keeps no state, and has
// the registry make each version. Start at importing/handlers.ts.

import type { Platform } from "@skillplane/service-kit";
import { discoveryHandlers } from "./exporting/discovery.ts";
import { exportHandlers } from "./exporting/handlers.ts";
import { importHandlers } from "./importing/handlers.ts";

export function startPackaging(platform: Platform): Promise<void> {
  return platform.serve("packaging", {
    ...importHandlers(platform),
    ...exportHandlers(platform),
    ...discoveryHandlers(platform),
  });
}
