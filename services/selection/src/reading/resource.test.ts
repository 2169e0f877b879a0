import { expect, test } from "vitest";
import { encodedResource } from "./resource.ts";

const ref = "tides@1";
const path = 'assets/"marée".dat';
const replyFor = (bytes: Buffer) => JSON.parse(encodedResource(ref, path, bytes).toString());

test.for(["", 'A "marée"\n'])("the text %j is given as it is", (content) => {
  const bytes = Buffer.from(content);

  expect(replyFor(bytes)).toEqual({ ref, path, size: bytes.length, encoding: "utf-8", content });
});

test.for([1, 2, 3, 48 * 1024, 48 * 1024 + 1, 200_000])("%i other bytes come in base64", (size) => {
  const bytes = Buffer.from(Array.from({ length: size }, (_, place) => place % 251));
  const content = bytes.toString("base64");

  expect(replyFor(bytes)).toEqual({ ref, path, size, encoding: "base64", content });
});
