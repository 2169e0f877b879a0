import { InvalidArgumentError } from "commander";
import { z } from "zod";

const UNIT_MS: Readonly<Record<string, number>> = {
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: 86_400_000,
};
const moment = z.union([z.iso.date(), z.iso.datetime({ offset: true })]);

/** A time from now, such as `30d`, or an ISO date, which begins at midnight UTC. */
export function parseExpiry(written: string): string {
  const [, amount, unit = ""] = /^(\d{1,6})([a-z])$/.exec(written) ?? [];
  const unitMs = UNIT_MS[unit];
  if (unitMs) return new Date(Date.now() + Number(amount) * unitMs).toISOString();
  if (moment.safeParse(written).success) return new Date(written).toISOString();
  throw new InvalidArgumentError(
    "Write a time such as 90s, 15m, 12h or 30d, or a date such as 2030-01-31.",
  );
}
