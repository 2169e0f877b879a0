import { promisify } from "node:util";
import {
  formatBytes,
  limits,
  type Operation,
  Problem,
  requestTooLarge,
} from "@skillplane/contracts";
import express, { type Request, type Response } from "express";

const PACE_SECONDS = 10;

export interface BodyLimit {
  bytes: number;
  refusal(): Problem;
}

/** An upload is raw bytes, and is held to a lower limit than the same bytes as base64 in JSON. */
export function bodyLimitOf(operation: Operation, isUpload: boolean): BodyLimit {
  return {
    bytes: isUpload ? limits.uploadBytes : operation.maxBytes,
    refusal: () => requestTooLarge(operation),
  };
}

/** The most that the body can come to. One that announces too much is refused unread. */
export function expectedBytes({ headers }: Request, limit: BodyLimit): number {
  const announced = Number(headers["content-length"] ?? 0);
  if (announced > limit.bytes) throw limit.refusal();
  return headers["transfer-encoding"] || headers["content-encoding"] ? limit.bytes : announced;
}

export async function readBody(
  request: Request,
  response: Response,
  limit: BodyLimit,
): Promise<Buffer> {
  const read = promisify(express.raw({ type: () => true, limit: limit.bytes }));
  const reading = read(request, response).catch((error: Error & { type?: string }) => {
    if (error.type === "entity.too.large") throw limit.refusal();
    throw new Problem("invalid_input", `The request body could not be read: ${error.message}.`);
  });
  await unlessStalled(reading, request, response);
  return request.body ?? Buffer.alloc(0);
}

/** A pace, since a byte now and then would get past a limit on silence. */
function unlessStalled(
  reading: Promise<void>,
  request: Request,
  response: Response,
): Promise<void> {
  const { socket } = request;
  let bytesBefore = socket.bytesRead;
  return new Promise((resolve, reject) => {
    const timer = setInterval(() => {
      const arrived = socket.bytesRead - bytesBefore;
      bytesBefore = socket.bytesRead;
      if (arrived >= limits.bodyPaceBytes) return;
      clearInterval(timer);
      // Or the server would go on waiting for the rest of the body.
      response.set("connection", "close");
      reject(tooSlow());
    }, PACE_SECONDS * 1000);
    reading.then(resolve, reject).finally(() => clearInterval(timer));
  });
}

function tooSlow(): Problem {
  const pace = `${formatBytes(limits.bodyPaceBytes)} in ${PACE_SECONDS} seconds`;
  const detail = `The request body stalled: less than ${pace} arrived. Send it again.`;
  return new Problem("request_timeout", detail);
}
