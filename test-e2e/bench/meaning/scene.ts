import type { Client } from "@skillplane/client";
import type { startRealStack } from "../../support/systems.ts";

export interface Scene {
  system: Awaited<ReturnType<typeof startRealStack>>;
  modelFolder: string;
  size: number;
  /** An even sample of what people type, pastes included. */
  messages: string[];
  overNats: Client;
  overHttp: Client;
}
