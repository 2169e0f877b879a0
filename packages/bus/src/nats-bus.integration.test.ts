import { startNats } from "@skillplane/test-servers";
import { connect as connectVersion2 } from "nats";
import { expect, onTestFinished, test, vi } from "vitest";
import { natsRequester } from "./index.ts";
import { parseNatsUrl } from "./nats-url.ts";
import { message, natsBus, patiently, recordingLogger, textOf } from "./testing/fixtures.ts";

async function server(...flags: string[]) {
  const nats = await startNats({ flags });
  onTestFinished(nats.stop);
  return nats;
}

test("signs in with the URL's credentials, and never repeats them", async () => {
  const { url } = await server("--user", "me", "--pass", "p@ss/word");

  const bus = await natsBus(url.replace("//", "//me:p%40ss%2Fword@"));
  const problem = await natsBus(url.replace("//", "//me:mistyped@")).catch((error) => error);

  expect(bus.connected).toBe(true);
  expect(problem.message).toContain("Authorization Violation");
  expect(problem.message).not.toContain("mistyped");
});

test("reads tokens, TLS and lists of servers from a URL", () => {
  expect(parseNatsUrl("tls://secret@a:1, b:2")).toEqual({
    servers: ["a:1", "b:2"],
    token: "secret",
    tls: {},
  });
  for (const url of ["", "http://a", "nats://me:100%@a"]) {
    expect(() => parseNatsUrl(url)).toThrow("The NATS URL is not valid");
  }
});

test("fails fast while the server is away, and serves again when it is back", async () => {
  const nats = await server();
  const logger = recordingLogger();
  const bus = await natsBus(nats.url, logger);
  await bus.serve("before", "q", async () => message("1"));

  await nats.kill();
  await expect.poll(() => bus.connected).toBe(false);
  await expect(bus.request("before", message(), patiently)).rejects.toMatchObject({
    code: "unavailable",
  });
  await bus.serve("during", "q", async () => message("2"));
  await nats.restart();
  await expect.poll(() => bus.connected, { timeout: 20_000 }).toBe(true);

  expect(textOf(await bus.request("before", message(), patiently))).toBe("1");
  expect(textOf(await bus.request("during", message(), patiently))).toBe("2");
  expect(logger.lines.warn).toHaveLength(1);
});

test("runs no handler for a reply subject outside _INBOX", async () => {
  const bus = await natsBus((await server()).url);
  const handler = vi.fn(async () => message());
  await bus.serve("work", "q", handler);

  bus.connection.publish("work", "", { reply: "skillplane.acme.events.SkillVersioned" });
  await bus.request("work", message(), patiently);

  expect(handler).toHaveBeenCalledOnce();
});

test("requests work over a connection from the older nats package", async () => {
  const { url } = await server();
  const bus = await natsBus(url);
  await bus.serve("echo", "q", async (_, request) => request);
  await bus.subscribe("silent", () => {});
  const connection = await connectVersion2({ servers: url });
  onTestFinished(() => connection.close());
  const { request } = natsRequester(connection);

  const reply = await request("echo", message("hi", { a: "b" }), patiently);

  expect([textOf(reply), reply.headers]).toEqual(["hi", { a: "b" }]);
  await expect(request("nobody", message(), patiently)).rejects.toMatchObject({
    code: "unavailable",
  });
  await expect(request("silent", message(), { timeoutMs: 20 })).rejects.toMatchObject({
    code: "timeout",
  });
});
