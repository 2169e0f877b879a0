import { limits } from "@skillplane/contracts";
import { Admission, bearerToken, type Grant } from "@skillplane/service-kit";
import type { Request, RequestHandler, Response } from "express";
import type { Calls, Credentials } from "./calls.ts";
import { type BodyLimit, expectedBytes, readBody } from "./rest/body.ts";

/** More than the calls to all four services together, so that a hung one never fills it. */
const MAX_REQUESTS = 5 * limits.requestsInFlight;

/** One for the process, as the memory that it guards is. */
const admission = new Admission("The gateway", MAX_REQUESTS);

export interface Admitted {
  credentials: Credentials;
  body: Buffer;
}

interface Route {
  /** Throws unless the token may use the route. */
  authorise(grant: Grant, request: Request): void;
  bodyLimit(request: Request): BodyLimit;
  answer(request: Request, response: Response, admitted: Admitted): Promise<void>;
}

/**
 * The one way to a request's body: it is read only for a token that may use the route, within its
 * tenant's allowance. The room is kept until the route ends, even if the client leaves sooner.
 */
export function admitted(calls: Calls, route: Route): RequestHandler {
  return async (request, response) => {
    const credentials = await calls.authenticate(bearerToken(request.headers.authorization));
    route.authorise(credentials.grant, request);
    const limit = route.bodyLimit(request);
    await admission.run(credentials.tenant, async (hold) => {
      hold(expectedBytes(request, limit));
      const body = await readBody(request, response, limit);
      await route.answer(request, response, { credentials, body });
    });
  };
}
