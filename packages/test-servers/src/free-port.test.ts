import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "./free-port.ts";

test("a port is not given out again while its server is still starting", async () => {
  // Linux draws from a few thousand ports, so this many would all but surely hold a repeat.
  const ports: number[] = [];
  while (ports.length < 400) ports.push(await freePort());

  expect(new Set(ports).size).toBe(ports.length);
});

test("a server can listen on the port", async () => {
  const port = await freePort();

  const server = createServer().listen(port, "127.0.0.1");
  onTestFinished(() => void server.close());

  await once(server, "listening");
  expect(server.address()).toMatchObject({ port });
});
