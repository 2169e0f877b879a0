import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@skillplane/client";

const CHECK_MS = 100;

/** Takes the gateways in turn as a load balancer does: it knows only what `/readyz` tells it. */
export function startBalancer(urls: string[], token: string) {
  const ready = new Set<string>();
  let isRunning = true;
  let turn = 0;

  async function watch(url: string) {
    while (isRunning) {
      const reply = await fetch(`${url}/readyz`, { signal: AbortSignal.timeout(1000) }).catch(
        () => undefined,
      );
      ready[reply?.ok ? "add" : "delete"](url);
      await sleep(CHECK_MS);
    }
  }
  for (const url of urls) void watch(url);

  return {
    /** A new client each time, which knows of no earlier position. */
    async next() {
      while (ready.size === 0 && isRunning) await sleep(CHECK_MS);
      return createClient({ url: [...ready][turn++ % ready.size] ?? urls[0], token });
    },
    stop() {
      isRunning = false;
    },
  };
}
