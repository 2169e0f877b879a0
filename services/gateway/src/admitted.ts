import { limits } from "@skillplane/contracts";
import { Admission } from "@skillplane/service-kit";
import type { Request, RequestHandler, Response } from "express";

/** More than the calls to all four services together, so that a hung one never fills it. */
const MAX_REQUESTS = 5 * limits.requestsInFlight;

/** One for the process, as the memory that it guards is. */
const admission = new Admission("The gateway", MAX_REQUESTS);

/** Takes room for the request's body, of which at most `maxBytes` will be read. */
export type HoldBody = (maxBytes: number) => void;

/** A route that reads a body. Its room is kept until it ends, even if the client leaves sooner. */
export function admitted(
  route: (request: Request, response: Response, holdBody: HoldBody) => Promise<void>,
): RequestHandler {
  return (request, response) =>
    admission.run((hold) =>
      route(request, response, (maxBytes) => hold(expectedBytes(request, maxBytes))),
    );
}

function expectedBytes({ headers }: Request, maxBytes: number): number {
  if (headers["transfer-encoding"] || headers["content-encoding"]) return maxBytes;
  return Math.min(Number(headers["content-length"] ?? 0), maxBytes);
}
