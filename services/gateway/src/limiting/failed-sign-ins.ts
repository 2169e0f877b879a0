import type { IncomingMessage } from "node:http";
import { Problem } from "@skillplane/contracts";
import { type Config, RateLimit, UnknownToken } from "@skillplane/service-kit";
import ipaddr from "ipaddr.js";
import proxyAddress from "proxy-addr";

type Trust = ReturnType<typeof proxyAddress.compile>;
type Settings = Pick<Config, "SKILLPLANE_TRUST_PROXY" | "SKILLPLANE_FAILED_SIGN_INS_PER_MINUTE">;

/**
 * Rate limits unknown tokens by client address. It is asked only about refused requests, so a valid
 * token still works from an address that is guessing, and an expired one is still told why.
 */
export class FailedSignIns {
  readonly isTrustedProxy: Trust;
  readonly #limit: RateLimit;

  constructor(config: Settings) {
    this.isTrustedProxy = trustIn(config.SKILLPLANE_TRUST_PROXY);
    this.#limit = new RateLimit(
      config.SKILLPLANE_FAILED_SIGN_INS_PER_MINUTE,
      "invalid tokens a minute from one address",
    );
  }

  /** Counts an unknown token. Returns `rate_limited` past the limit, and else `problem`. */
  count(problem: Problem, request: IncomingMessage): Problem {
    if (!(problem instanceof UnknownToken)) return problem;
    return this.#limit.take(networkOf(proxyAddress(request, this.isTrustedProxy))) ?? problem;
  }
}

function trustIn(list: string | undefined): Trust {
  try {
    return proxyAddress.compile(list?.split(",").map((entry) => entry.trim()) ?? []);
  } catch {
    throw new Problem(
      "invalid_input",
      "SKILLPLANE_TRUST_PROXY: must list the proxies' addresses or ranges, as in 10.0.0.0/8,loopback",
    );
  }
}

/** One IPv6 client commonly has a whole /64. Some proxies add the port, which changes each time. */
function networkOf(forwarded: string | undefined): string {
  const text = forwarded?.replace(/^([\d.]+):\d+$|^\[(.+)\](?::\d+)?$/, "$1$2") ?? "";
  if (!ipaddr.isValid(text)) return "unknown";
  const address = ipaddr.process(text);
  return address.toByteArray().slice(0, 8).join(".");
}
