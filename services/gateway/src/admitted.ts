import { Admission, bearerToken, type Grant } from "@skillplane/service-kit";
import type { Request, RequestHandler, Response } from "express";
import type { Calls, Credentials } from "./calls.ts";
import { MAX_REQUESTS, replying } from "./replies.ts";
import { type BodyLimit, expectedBytes, readBody } from "./rest/body.ts";

/** Shared by all routes, since it guards the memory of the whole process. */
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
 * Wraps a route that reads a body. The body is read only after the token is checked, and its size
 * counts against the tenant's limit until the route ends, even if the client disconnects sooner.
 */
export function admitted(calls: Calls, route: Route): RequestHandler {
  return async (request, response) => {
    const credentials = await calls.authenticate(bearerToken(request.headers.authorization));
    route.authorise(credentials.grant, request);
    const limit = route.bodyLimit(request);
    await admission.run(credentials.tenant, async (reserve) => {
      reserve(expectedBytes(request, limit));
      const body = await readBody(request, response, limit);
      await replying(credentials, response, (counted) =>
        route.answer(request, response, { credentials: counted, body }),
      );
    });
  };
}
