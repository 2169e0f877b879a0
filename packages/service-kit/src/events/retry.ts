import { isProblem } from "@skillplane/contracts";

/** Each conflict means that another writer succeeded, so only a crowd of writers gets this far. */
const MAX_ATTEMPTS = 10;

/**
 * Runs `write` again when another writer appended to its stream first (optimistic concurrency).
 * `write` must load the stream and decide afresh each time, as `Events.run` does. There is no pause,
 * because the next attempt already sees what the other writer appended.
 */
export async function retryOnConflict<T>(write: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await write();
    } catch (error) {
      if (!isProblem(error, "write_conflict") || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}
