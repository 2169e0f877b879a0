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
