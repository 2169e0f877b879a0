import { Problem } from "@skillplane/contracts";
import { UnknownToken } from "@skillplane/service-kit";
import { expect, test } from "vitest";
import { FailedSignIns } from "./failed-sign-ins.ts";

const allowingOne = (SKILLPLANE_TRUST_PROXY?: string) =>
  new FailedSignIns({ SKILLPLANE_TRUST_PROXY, SKILLPLANE_FAILED_SIGN_INS_PER_MINUTE: 1 });
const from = (remoteAddress: string, forwardedFor?: string) =>
  ({ socket: { remoteAddress }, headers: { "x-forwarded-for": forwardedFor } }) as never;
const viaProxy = (forwardedFor: string) => from("10.0.0.1", forwardedFor);

test.each([
  ["one address", from("192.0.2.1"), from("::ffff:192.0.2.1"), 429],
  ["two addresses", from("192.0.2.1"), from("192.0.2.2"), 401],
  ["one IPv6 network", from("2001:db8::1"), from("2001:db8::2"), 429],
  ["two IPv6 networks", from("2001:db8:0:1::1"), from("2001:db8:0:2::1"), 401],
  ["a stranger's header", from("192.0.2.1", "192.0.2.8"), from("192.0.2.1", "192.0.2.9"), 429],
  ["two clients of a proxy", viaProxy("192.0.2.1"), viaProxy("192.0.2.2"), 401],
  ["hops that a client made up", viaProxy("192.0.2.8, 192.0.2.1"), viaProxy("192.0.2.1"), 429],
  ["two ports of a client", viaProxy("192.0.2.1:1000"), viaProxy("192.0.2.1:1001"), 429],
  ["two clients with ports", viaProxy("[2001:db8:1::1]:80"), viaProxy("[2001:db8:2::1]:80"), 401],
])("a second failure, given %s", (_, first, second, status) => {
  const failures = allowingOne("10.0.0.0/8, loopback");

  expect(failures.count(new UnknownToken("no"), first).status).toBe(401);
  expect(failures.count(new UnknownToken("no"), second).status).toBe(status);
});

test("no proxy is trusted unless named", () => {
  const failures = allowingOne();
  failures.count(new UnknownToken("no"), viaProxy("192.0.2.1"));

  expect(failures.count(new UnknownToken("no"), viaProxy("192.0.2.2")).status).toBe(429);
  expect(() => allowingOne("true")).toThrow("SKILLPLANE_TRUST_PROXY");
});

test("a limited address still learns that a real token has ended", () => {
  const failures = allowingOne();
  const expired = new Problem("unauthenticated", "The token expired.");
  failures.count(new UnknownToken("no"), from("192.0.2.1"));

  expect(failures.count(expired, from("192.0.2.1"))).toBe(expired);
});
