import { promisify } from "node:util";
import { limits, type Operation, Problem, parseJson, requestTooLarge } from "@skillplane/contracts";
import express, { type Request, type Response } from "express";

type Body = Record<string, unknown>;

/** Reads an operation's request body: JSON, or the raw bytes of its upload. */
export function bodyReader(
  operation: Operation,
): (request: Request, response: Response) => Promise<Body> {
  const { upload } = operation.http;
  const readJson = promisify(express.raw({ type: () => true, limit: operation.maxBytes }));
  const readUpload = promisify(express.raw({ type: () => true, limit: limits.uploadBytes }));

  return async (request, response) => {
    // The parser would take in all of an oversized body before it refused it.
    const isUpload = upload && !request.is("json");
    const limit = isUpload ? limits.uploadBytes : operation.maxBytes;
    if (Number(request.headers["content-length"]) > limit) throw requestTooLarge(operation);
    try {
      await (isUpload ? readUpload : readJson)(request, response);
    } catch (error) {
      const { type, message } = error as Error & { type?: string };
      if (type === "entity.too.large") throw requestTooLarge(operation);
      throw new Problem("invalid_input", `The request body could not be read: ${message}.`);
    }

    const bytes: Buffer = request.body ?? Buffer.alloc(0);
    if (isUpload) return { [upload.field]: bytes.toString("base64") };
    const body = parseJson(bytes);
    if (typeof body === "object" && body !== null && !Array.isArray(body)) return body as Body;
    throw new Problem("invalid_input", "The request body must be a JSON object.");
  };
}
