import fc from "fast-check";
import { expect, test } from "vitest";
import { RateLimit } from "./rate-limit.ts";

test("a client may spend a minute's allowance at once, and others keep theirs", () => {
  const limit = new RateLimit(3, "requests a minute");

  expect([0, 0, 0].map((now) => limit.take("a", now))).toEqual([undefined, undefined, undefined]);

  expect(limit.take("a", 0)?.toJSON()).toMatchObject({ status: 429, retryAfter: 20 });
  expect(limit.take("b", 0)).toBeUndefined();
});

test("no more pass than the limit allows, and waiting as told is enough", () => {
  const pauses = fc.array(fc.nat(5000), { minLength: 50, maxLength: 200 });
  const property = fc.property(fc.integer({ min: 1, max: 20 }), pauses, (perMinute, pauses) => {
    const limit = new RateLimit(perMinute, "requests a minute");
    let now = 0;
    for (const [passed, pause] of pauses.entries()) {
      now += pause;
      const refusal = limit.take("a", now);
      if (refusal) {
        now += Number(refusal.extensions.retryAfter) * 1000 + 1;
        expect(limit.take("a", now)).toBeUndefined();
      }
      expect(passed + 1).toBeLessThanOrEqual(perMinute * (1 + now / 60_000) + 1e-6);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
