import { MessageChannel, receiveMessageOnPort } from "node:worker_threads";
import { expect, test } from "vitest";
import { open, post } from "./protocol.ts";

function across(result: unknown, mayTransfer: boolean) {
  const { port1, port2 } = new MessageChannel();
  post(port1, { result }, () => mayTransfer);
  const envelope = receiveMessageOnPort(port2)?.message;
  port1.close();
  return { envelope, result: open<{ result: Buffer[] }>(envelope).result };
}

const memory = () => Buffer.concat([Buffer.alloc(100_000, "a"), Buffer.alloc(100_000, "b")]);

test("copies a view's own bytes, and none of the memory around it", () => {
  const whole = memory();
  const { envelope, result } = across([whole.subarray(99_999, 100_001), Buffer.alloc(0)], false);

  expect(result.map(String)).toEqual(["ab", ""]);
  expect(envelope.bytes.buffer.byteLength).toBeLessThan(1000);
  expect(whole).toHaveLength(200_000);
});

test("moves the memory behind large views once, and leaves Node's shared pool alone", () => {
  const whole = memory();
  const small = Buffer.from("small");
  const { result } = across([whole.subarray(100_000), small, whole.subarray(0, 100_000)], true);

  expect(result.map(String)).toEqual(["b".repeat(100_000), "small", "a".repeat(100_000)]);
  expect([whole.length, small.length]).toEqual([0, 5]);
});
