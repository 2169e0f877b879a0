import { API_ROOT, type Operation, operations, readIdempotencyKey } from "@skillplane/contracts";
import { decodeReply, isSmallJson, requireAccess, transferable } from "@skillplane/service-kit";
import { type Request, type RequestHandler, Router } from "express";
import { type Admitted, admitted } from "../admitted.ts";
import type { Calls } from "../calls.ts";
import { requestTrace } from "../observing.ts";
import { offload } from "../offload/offload.ts";
import { bodyLimitOf } from "./body.ts";
import { fieldsOf, fromUrl } from "./fields.ts";
import { type Fields, inputOf } from "./input.ts";
import { openApiDocument } from "./openapi.ts";
import { entityTag } from "./preconditions.ts";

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
  const { status = 200, upload, download } = operation.http;
  const schemas = new Map(fieldsOf(operation).map(({ name, schema }) => [name, schema]));
  const isUpload = (request: Request): boolean => Boolean(upload) && !request.is("json");

  function converted(texts: Fields): Fields {
    const entries = Object.entries(texts);
    return Object.fromEntries(
      entries.map(([name, text]) => [name, fromUrl(text, schemas.get(name))]),
    );
  }

  async function encodedInput(
    request: Request,
    { credentials: { tenant }, body }: Admitted,
  ): Promise<Uint8Array> {
    const parts = {
      query: converted(request.query),
      params: converted(request.params),
      body: transferable(body),
      uploadField: isUpload(request) ? upload?.field : undefined,
      headers: request.headers,
    };
    if (isSmallJson(body)) return calls.encode(operation, inputOf(operation, parts), tenant);
    const defaults = await calls.defaultsFor(operation, tenant);
    return offload(tenant, "encodedInputOf", operation.name, parts, defaults);
  }

  return admitted(calls, {
    authorise: (grant) => requireAccess(grant, operation),
    bodyLimit: (request) => bodyLimitOf(operation, isUpload(request)),
    answer: async (request, response, received) => {
      const { credentials } = received;
      const reply = await calls.send(
        operation,
        await encodedInput(request, received),
        credentials,
        {
          idempotencyKey: readIdempotencyKey(request.headers),
          trace: requestTrace(response),
        },
      );
      // Decoded only for an ETag or a download. Other replies are passed on as bytes.
      const output = async (): Promise<Fields> =>
        (await decodeReply(credentials.tenant, reply)) as Fields;

      const tag = "etag" in operation.output.shape && entityTag(await output());
      if (tag) response.set("ETag", tag);
      response.status(status);
      if (download && request.accepts([download.mediaType, "json"]) !== "json") {
        const { fileName, data } = (await output()) as { fileName: string; data: string };
        response.attachment(fileName).type(download.mediaType).send(Buffer.from(data, "base64"));
      } else {
        response.type("json").send(Buffer.from(reply.buffer, reply.byteOffset, reply.length));
      }
    },
  });
}
