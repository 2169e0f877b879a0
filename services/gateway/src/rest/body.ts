import { finished, type Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createGunzip, createInflate } from "node:zlib";
import {
  formatBytes,
  JsonMeter,
  limits,
  type Operation,
  Problem,
  requestTooLarge,
} from "@skillplane/contracts";
import type { Request, Response } from "express";

const PACE_SECONDS = 10;
const UNPACED_BYTES = 64 * 1024;

const DECOMPRESSORS = new Map<string, () => Transform>([
  ["gzip", createGunzip],
  ["deflate", createInflate],
  ["br", createBrotliDecompress],
]);

export interface BodyLimit {
  bytes: number;
  isJson: boolean;
  refusal(): Problem;
}

/** A raw upload has a lower limit than JSON, where base64 makes the same bytes larger. */
export function bodyLimitOf(operation: Operation, isUpload: boolean): BodyLimit {
  return {
    bytes: isUpload ? limits.uploadBytes : operation.maxBytes,
    isJson: !isUpload,
    refusal: () => requestTooLarge(operation),
  };
}

/** The body's largest possible size. Throws if its Content-Length is past the limit. */
export function expectedBytes({ headers }: Request, limit: BodyLimit): number {
  const announced = Number(headers["content-length"] ?? 0);
  if (announced > limit.bytes) throw limit.refusal();
  return headers["transfer-encoding"] || headers["content-encoding"] ? limit.bytes : announced;
}

/** It stops at the first byte past a limit, so what it refuses is never held whole. */
export async function readBody(
  request: Request,
  response: Response,
  limit: BodyLimit,
): Promise<Buffer> {
  const source = decompressed(request);
  const meter = limit.isJson ? new JsonMeter() : undefined;
  const chunks: Buffer[] = [];
  let size = 0;
  let pace: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      const fail = ({ message }: Error): void =>
        reject(new Problem("invalid_input", `The request body could not be read: ${message}.`));
      pace = watchPace(request, () => {
        // Or the server would go on waiting for the rest of the body.
        response.set("connection", "close");
        reject(tooSlow());
      });
      // Also when the client left while its token was being checked.
      finished(request, (error) => error && fail(error));
      source.on("error", fail).on("end", resolve);
      source.on("data", (chunk: Buffer) => {
        size += chunk.length;
        const refusal = size > limit.bytes ? limit.refusal() : meter?.read(chunk);
        if (refusal) reject(refusal);
        else chunks.push(chunk);
        if (size > UNPACED_BYTES) skipTurn(source);
      });
    });
    return Buffer.concat(chunks);
  } finally {
    clearInterval(pace);
    source.removeAllListeners("data");
    chunks.length = 0;
    if (source !== request) source.destroy();
    // The rest is dropped as it comes, so that a client that is still sending hears the refusal.
    request.unpipe().resume();
  }
}

/** Node would otherwise read megabytes from a fast client before it turns to any other. */
function skipTurn(source: Readable): void {
  source.pause();
  setImmediate(() => source.resume());
}

function decompressed(request: Request): Readable {
  const encoding = request.headers["content-encoding"]?.toLowerCase() ?? "identity";
  if (encoding === "identity") return request;
  const create = DECOMPRESSORS.get(encoding);
  if (create) return request.pipe(create());
  throw new Problem(
    "invalid_input",
    "Content-Encoding must be gzip, deflate or br, if it is given.",
  );
}

/** Notices a body that arrives too slowly. An idle timeout would not: a byte now and then resets it. */
function watchPace({ socket }: Request, onStall: () => void): NodeJS.Timeout {
  let bytesBefore = socket.bytesRead;
  return setInterval(() => {
    if (socket.bytesRead - bytesBefore < limits.bodyPaceBytes) onStall();
    bytesBefore = socket.bytesRead;
  }, PACE_SECONDS * 1000);
}

function tooSlow(): Problem {
  const pace = `${formatBytes(limits.bodyPaceBytes)} in ${PACE_SECONDS} seconds`;
  const detail = `The request body stalled: less than ${pace} arrived. Send it again.`;
  return new Problem("request_timeout", detail);
}
