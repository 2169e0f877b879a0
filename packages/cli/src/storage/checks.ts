import type { EncoderReport, Operations, Output, ProcessStatus } from "@skillplane/contracts";
import { MAX_DELAY_MS } from "@skillplane/encoder";
import { SERVICES } from "../serve/options.ts";
import { count } from "../terminal/output.ts";

const LAG_MS = 10_000;
const LISTED_BLOBS = 10;
const ENCODER_IMPACT = "Meanwhile selections may come from words, and impact checks wait.";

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
    databaseCheck(status),
    { name: "logs", status: "ok", detail: logs },
    busCheck(status),
    servicesCheck(processes),
    ...readerChecks(processes),
    ...encoderChecks(processes),
  ];
}

function databaseCheck({ database: { kind, version, off }, processes }: Status): Check {
  const name = "database";
  if (processes.some(({ wasDiskFull }) => wasDiskFull)) {
    const detail = "A write has just found the disk full. Free some space, or enlarge the disk.";
    return { name, status: "failed", detail };
  }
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

/** Only warnings, since selection goes on from words. */
function encoderChecks(processes: ProcessStatus[]): Check[] {
  const name = "encoder";
  const reports = processes.flatMap(({ name, encoder }) => (encoder ? [{ name, encoder }] : []));
  const findings = reports.flatMap((process) =>
    encoderFindings(process.encoder).map((finding) => `In ${process.name}: ${finding}`),
  );
  const scorers = new Set(
    reports.map(({ encoder }) => (encoder.state === "off" ? "off" : encoder.model)),
  );
  if (scorers.size > 1) {
    const differing = [...scorers].join(", ");
    findings.push(`Processes differ (${differing}). Give all one release and SKILLPLANE_ENCODER.`);
  }
  if (findings.length > 0) return findings.map((detail) => ({ name, status: "warning", detail }));
  return [...scorers].map((scorer) => ({
    name,
    status: "ok",
    detail: scorer === "off" ? "off, so selection uses words alone" : `ready, with ${scorer}`,
  }));
}

function encoderFindings({
  state,
  detail,
  pendingTexts,
  recentFallbacks,
}: EncoderReport): string[] {
  if (state === "off") return [];
  if (state !== "ready") return [`${detail} ${ENCODER_IMPACT}`];
  return [
    pendingTexts > 0 &&
      `Vectors are still being made for ${count(pendingTexts, "text")}. ${ENCODER_IMPACT}`,
    recentFallbacks.includes("behind") &&
      `The encoder was more than ${MAX_DELAY_MS} ms behind in the last minute, so some answers ` +
        "came from words. Add selection replicas, or give them more processor time.",
    recentFallbacks.includes("crashed") &&
      "The encoder crashed in the last minute, and has been restarted. The log has the cause.",
  ].filter((finding) => finding !== false);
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
