import {
  API_ROOT,
  type Operation,
  operations,
  Problem,
  readIdempotencyKey,
} from "@skillplane/contracts";
import { bearerToken } from "@skillplane/service-kit";
import { type RequestHandler, Router } from "express";
import { admitted } from "../admitted.ts";
import type { Calls } from "../calls.ts";
import { requestTrace } from "../observing.ts";
import { bodyReader } from "./body.ts";
import { fieldsOf, fromQuery } from "./fields.ts";
import { openApiDocument } from "./openapi.ts";
import { entityTag, withPreconditions } from "./preconditions.ts";

/** One route for each operation, and the OpenAPI document that describes them. */
export function restRoutes(calls: Calls): Router {
  const router = Router();
  const document = openApiDocument();
  router.get(`${API_ROOT}/openapi.json`, (_, response) => response.json(document));

  for (const operation of Object.values(operations)) {
    const { method, path } = operation.http;
    const verb = method.toLowerCase() as Lowercase<typeof method>;
    router[verb](API_ROOT + path.replace(/\{(\w+)\}/g, ":$1"), handlerFor(operation, calls));
  }
  return router;
}

function handlerFor(operation: Operation, calls: Calls): RequestHandler {
  const { status = 200, download } = operation.http;
  const schemas = new Map(fieldsOf(operation).map(({ name, schema }) => [name, schema]));
  const readBody = bodyReader(operation);

  return admitted(async (request, response, holdBody) => {
    // Before the body, so that a stranger cannot make the gateway hold an upload.
    const credentials = await calls.authenticate(bearerToken(request.headers.authorization));
    const body = await readBody(request, response, holdBody);
    const query = Object.entries(request.query).map(([name, value]) => [
      name,
      fromQuery(value, schemas.get(name)),
    ]);
    for (const [name, value] of Object.entries(request.params)) {
      if (name in body && body[name] !== value) {
        throw new Problem("invalid_input", `${name}: is set by the path, and cannot be changed.`);
      }
    }

    const input = { ...Object.fromEntries(query), ...body, ...request.params };
    const output = await calls.call(
      operation,
      withPreconditions(operation, input, request.headers),
      credentials,
      { idempotencyKey: readIdempotencyKey(request.headers), trace: requestTrace(response) },
    );

    const tag = entityTag(output);
    if (tag) response.set("ETag", tag);
    response.status(status);
    if (download && request.accepts([download.mediaType, "json"]) !== "json") {
      const { fileName, data } = output as { fileName: string; data: string };
      response.attachment(fileName).type(download.mediaType).send(Buffer.from(data, "base64"));
    } else {
      response.json(output);
    }
  });
}
