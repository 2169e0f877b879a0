import { z } from "zod";

const TAG = /^(?:\d{1,15}-)?[0-9a-f]{16}$/;

export function isEtag(text: string): boolean {
  return TAG.test(text);
}

/** The `etag` field in the output of a read. Over HTTP it is also the `ETag` header. */
export const etagOutput = {
  etag: z.string().describe("Send it with a change, which then cannot undo someone else's."),
};

/** The `etag` field in the input of a change. Over HTTP, `If-Match` sets it too. */
export const etagInput = {
  etag: z
    .string()
    .refine((text) => text === "*" || isEtag(text), "must be the `etag` that a read gave")
    .optional()
    .describe("Refuse the change if the thing has changed since the read that gave this."),
};
