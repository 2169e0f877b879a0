import { promisify } from "node:util";
import { limits, type Operation, Problem, parseJson, requestTooLarge } from "@skillplane/contracts";
import express, { type Request, type Response } from "express";
import type { HoldBody } from "../admitted.ts";

type Body = Record<string, unknown>;
type Reader<Result> = (request: Request, response: Response, holdBody: HoldBody) => Promise<Result>;

/** Reads an operation's request body: JSON, or the raw bytes of its upload. */
export function bodyReader(operation: Operation): Reader<Body> {
  const { upload } = operation.http;
  const readJson = bytesReader(operation, operation.maxBytes);
  const readUpload = bytesReader(operation, limits.uploadBytes);

  return async (request, response, holdBody) => {
    if (upload && !request.is("json")) {
      return { [upload.field]: (await readUpload(request, response, holdBody)).toString("base64") };
    }
    return jsonBody(await readJson(request, response, holdBody));
  };
}

export function bytesReader(operation: Operation, limit: number): Reader<Buffer<ArrayBuffer>> {
  const read = promisify(express.raw({ type: () => true, limit }));

  return async (request, response, holdBody) => {
    // The parser would take in all of an oversized body before it refused it.
    if (Number(request.headers["content-length"]) > limit) throw requestTooLarge(operation);
    holdBody(limit);
    try {
      await read(request, response);
    } catch (error) {
      const { type, message } = error as Error & { type?: string };
      if (type === "entity.too.large") throw requestTooLarge(operation);
      throw new Problem("invalid_input", `The request body could not be read: ${message}.`);
    }
    return request.body ?? Buffer.alloc(0);
  };
}

export function jsonBody(bytes: Uint8Array): Body {
  const body = parseJson(bytes);
  if (typeof body === "object" && body !== null && !Array.isArray(body)) return body as Body;
  throw new Problem("invalid_input", "The request body must be a JSON object.");
}
