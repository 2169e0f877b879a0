import type { EventLog } from "../log/event-log.ts";
import type { Store } from "../store.ts";

/** Two views of one database, as two processes would have. */
export interface Replicas {
  store: Store;
  other: Pick<Store, "db" | "blobs"> & { log: EventLog };
}
