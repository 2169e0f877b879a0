import type { ProcessStatus, ReaderStatus } from "@skillplane/contracts";
import { LogRewound, readCheckpoints, type Store } from "@skillplane/event-store";
import { readReports } from "./reports.ts";

/** Every running process, with the first event that each of its readers has yet to read. */
export async function describeProcesses(store: Store): Promise<ProcessStatus[]> {
  const checkpoints = await readCheckpoints(store.db);
  const processes: ProcessStatus[] = [];
  for (const report of await readReports(store.db)) {
    const readers = report.readers.map(async (reader): Promise<ReaderStatus> => {
      const { name, kind, categories, fault } = reader;
      // Replicas share a checkpoint, and a rebuild may have moved it since the report.
      const after = (kind === "tables" ? checkpoints.get(name) : undefined) ?? reader.position;
      try {
        if (reader.isRewound) throw new LogRewound();
        const { events } = await store[reader.log].read({ after, categories, limit: 1 });
        return { name, kind, fault, waitingSince: events[0]?.time };
      } catch (error) {
        if (!(error instanceof LogRewound)) throw error;
        return { name, kind, fault: fault ?? error.message };
      }
    });
    processes.push({ ...report, readers: await Promise.all(readers) });
  }
  return processes;
}
