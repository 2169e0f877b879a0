import { expect, it, onTestFinished } from "vitest";
import { HttpPort } from "./http-port.ts";

it("keeps an idle connection for longer than a proxy's minute", async () => {
  const http = new HttpPort();
  const port = await http.listen(0, "127.0.0.1");
  onTestFinished(() => http.close(0));

  const reply = await fetch(`http://127.0.0.1:${port}/healthz`);

  expect(reply.headers.get("keep-alive")).toBe("timeout=75");
});
