import { Problem } from "@skillplane/contracts";
import { expect, test, vi } from "vitest";
import { retryOnConflict } from "./retry.ts";

const conflict = new Problem("write_conflict", "Another write came first.");

test("writes again after a conflict", async () => {
  const write = vi.fn().mockRejectedValueOnce(conflict).mockResolvedValue("written");

  expect(await retryOnConflict(write)).toBe("written");
});

test.for([
  ["conflicts that do not end, after ten attempts", conflict, 10],
  ["any other refusal, at once", new Problem("unavailable", "The database is down."), 1],
])("passes on %s", async ([, refusal, attempts]) => {
  const write = vi.fn().mockRejectedValue(refusal);

  await expect(retryOnConflict(write)).rejects.toBe(refusal);
  expect(write).toHaveBeenCalledTimes(attempts);
});
