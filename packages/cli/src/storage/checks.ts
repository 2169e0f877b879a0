import type { Operations, Output, ProcessStatus } from "@skillplane/contracts";
import { SERVICES } from "../serve/command.ts";
import { count } from "../terminal/output.ts";

const LAG_MS = 10_000;
const LISTED_BLOBS = 10;

export interface Check {
  name: string;
  status: "ok" | "warning" | "failed";
  detail: string;
}

type Status = Output<Operations["getStatus"]>;
export type BlobFindings = Output<Operations["checkBlobs"]>;

export function statusChecks(status: Status): Check[] {
  const { processes } = status;
  const logs = status.logs === "eventstoredb" ? "in EventStoreDB" : "in the database";
  return [
    databaseCheck(status.database),
    { name: "logs", status: "ok", detail: logs },
    busCheck(status),
    servicesCheck(processes),
    ...readerChecks(processes),
  ];
}

function databaseCheck({ kind, version, off }: Status["database"]): Check {
  const name = "database";
  if (off.length > 0) {
    const detail = `A crash can lose acknowledged writes. Turn on ${off.join(", ")}.`;
    return { name, status: "failed", detail };
  }
  const engine = `${kind === "embedded" ? "embedded " : ""}PostgreSQL ${version}`;
  return { name, status: "ok", detail: `${engine}, with commits flushed to disk` };
}

function busCheck({ bus, processes }: Status): Check {
  const name = "bus";
  const away = processes.filter(({ isOnBus }) => !isOnBus).map((process) => process.name);
  if (away.length === 0) return { name, status: "ok", detail: bus === "nats" ? "NATS" : bus };
  return { name, status: "failed", detail: `Not connected to NATS: ${away.join(", ")}.` };
}

function servicesCheck(processes: ProcessStatus[]): Check {
  const name = "services";
  const running = processes.flatMap(({ services }) => services);
  // The gateway serves no operation, and it has just answered.
  const absent = SERVICES.filter((service) => service !== "gateway" && !running.includes(service));
  if (absent.length > 0) {
    return { name, status: "failed", detail: `No process runs ${absent.join(", ")}.` };
  }
  const where = processes.length === 1 ? "one process" : `${processes.length} processes`;
  return { name, status: "ok", detail: `all run, in ${where}` };
}

function readerChecks(processes: ProcessStatus[]): Check[] {
  const name = "projections";
  const findings = processes.flatMap((process) =>
    process.readers.flatMap(({ fault, waitingSince, ...reader }): Check[] => {
      const subject = `"${reader.name}" in ${process.name}`;
      if (fault !== undefined) {
        return [{ name, status: "failed", detail: `${subject} has stopped: ${fault}` }];
      }
      const lagMs = waitingSince ? Date.parse(process.reportedAt) - Date.parse(waitingSince) : 0;
      if (lagMs < LAG_MS) return [];
      const detail = `${subject} is behind, at events from ${waitingSince}.`;
      return [{ name, status: "warning", detail }];
    }),
  );
  return findings.length > 0 ? findings : [{ name, status: "ok", detail: "none is behind" }];
}

export function queueChecks({ redis }: Output<Operations["getJobQueue"]>): Check[] {
  const name = "jobs";
  if (!redis) return [{ name, status: "ok", detail: "queued in the database" }];
  // Only warnings: the log holds every job, and what the queue loses is queued again.
  const advice = [
    redis.evictionPolicy !== "noeviction" &&
      `Redis may evict jobs (${redis.evictionPolicy}). Set maxmemory-policy to noeviction.`,
    !redis.isAppendOnly && "Redis forgets recent jobs when it restarts. Set appendonly to yes.",
  ].filter((detail) => detail !== false);
  if (advice.length > 0) return advice.map((detail) => ({ name, status: "warning", detail }));
  return [{ name, status: "ok", detail: "queued in Redis, append-only and with no eviction" }];
}

export function blobChecks({ checked, damaged, missing }: BlobFindings): Check[] {
  const name = "blobs";
  const findings = Object.entries({ damaged, missing }).flatMap(([fault, blobs]): Check[] => {
    const keys = [...new Set(blobs.map(({ tenant, digest }) => `${tenant}/${digest}`))];
    if (keys.length === 0) return [];
    const listed =
      keys.slice(0, LISTED_BLOBS).join(", ") + (keys.length > LISTED_BLOBS ? ", …" : "");
    const detail = `${count(keys.length, `${fault} blob`)}: ${listed}. Restore an earlier backup.`;
    return [{ name, status: "failed", detail }];
  });
  if (findings.length > 0) return findings;
  return [
    { name, status: "ok", detail: `${checked} match their digests, and no version lacks one` },
  ];
}
