import { API_ROOT, type Operation, operations, problemDetails } from "@skillplane/contracts";
import { z } from "zod";
import { type Field, fieldsOf } from "./fields.ts";

const BINARY = { schema: { type: "string", format: "binary" } };

const IDEMPOTENCY_KEY = {
  name: "Idempotency-Key",
  in: "header",
  description: "Repeating a write with the same key returns the first outcome.",
  schema: { type: "string", maxLength: 256 },
};

const IF_MATCH = {
  name: "If-Match",
  in: "header",
  description: "The ETag of the read that the change is based on.",
  schema: { type: "string" },
};

const IF_NONE_MATCH = {
  name: "If-None-Match",
  in: "header",
  description: "Only create, and replace nothing.",
  schema: { type: "string", const: "*" },
};

const ETAG = { description: "Send it back as If-Match.", schema: { type: "string" } };

export function openApiDocument(): object {
  const paths: Record<string, object> = {};
  for (const operation of Object.values(operations)) {
    const { method, path } = operation.http;
    paths[path] = { ...paths[path], [method.toLowerCase()]: describe(operation) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Skillplane", version: "1" },
    servers: [{ url: API_ROOT }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: { Problem: z.toJSONSchema(problemDetails) },
    },
  };
}

function describe(operation: Operation): object {
  const { method, status = 200, download } = operation.http;
  const fields = fieldsOf(operation);
  const parameters = fields.filter(({ place }) => place !== "body").map(parameter);
  if ("etag" in operation.input.shape) parameters.push(IF_MATCH);
  if ("createOnly" in operation.input.shape) parameters.push(IF_NONE_MATCH);
  const problem = { schema: { $ref: "#/components/schemas/Problem" } };
  return {
    operationId: operation.name,
    summary: operation.summary,
    description: `Needs the \`${operation.scope}\` scope.`,
    tags: [operation.service],
    parameters: method === "GET" ? parameters : [...parameters, IDEMPOTENCY_KEY],
    requestBody: requestBody(operation, fields),
    responses: {
      [status]: {
        description: "Success",
        headers: "etag" in operation.output.shape ? { ETag: ETAG } : undefined,
        content: {
          ...(download && { [download.mediaType]: BINARY }),
          "application/json": { schema: z.toJSONSchema(operation.output) },
        },
      },
      default: { description: "A refusal", content: { "application/problem+json": problem } },
    },
  };
}

function parameter({ name, place, required, schema }: Field): object {
  return { name, in: place, required, description: schema.description, schema };
}

function requestBody({ http: { upload } }: Operation, fields: Field[]): object | undefined {
  const inBody = fields.filter(({ place }) => place === "body");
  if (inBody.length === 0) return undefined;
  const schema = {
    type: "object",
    properties: Object.fromEntries(inBody.map((field) => [field.name, field.schema])),
    required: inBody.filter(({ required }) => required).map(({ name }) => name),
    additionalProperties: false,
  };
  return {
    description: upload && "With raw bytes as the body, the other fields go in the query.",
    required: schema.required.length > 0,
    content: { ...(upload && { [upload.mediaType]: BINARY }), "application/json": { schema } },
  };
}
