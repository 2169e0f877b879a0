import { once } from "node:events";
import { connect } from "node:net";
import { expect, it, onTestFinished } from "vitest";
import { HttpPort } from "./http-port.ts";

it("keeps an idle connection for longer than a proxy's minute", async () => {
  const http = new HttpPort();
  const port = await http.listen(0, "127.0.0.1");
  onTestFinished(() => http.close(0));

  const reply = await fetch(`http://127.0.0.1:${port}/healthz`);

  expect(reply.headers.get("keep-alive")).toBe("timeout=75");
});

it("closes without waiting for a connection that has sent nothing", async () => {
  const http = new HttpPort();
  const port = await http.listen(0, "127.0.0.1");
  const spare = connect(port, "127.0.0.1");
  // Connections are accepted in order, so the server has the spare once this is answered.
  await once(spare, "connect");
  await fetch(`http://127.0.0.1:${port}/healthz`);

  const [[hadError]] = await Promise.all([once(spare, "close"), http.close(0)]);

  expect(hadError).toBe(false);
});
