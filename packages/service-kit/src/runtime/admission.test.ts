import { limits } from "@skillplane/contracts";
import { expect, test } from "vitest";
import { Admission } from "./admission.ts";

const HALF = limits.bytesInFlight / 2;
const overloaded = { status: 503, retryable: true, message: expect.stringContaining("overloaded") };

/** A request that holds each of these sizes in turn, and stays until it is ended. */
function enter(admission: Admission, sizes: number[] = [], tenant = "acme") {
  let fail: (error: Error) => void;
  const done = admission.run(tenant, (reserve) => {
    for (const bytes of sizes) reserve(bytes);
    return new Promise((_, reject) => {
      fail = reject;
    });
  });
  return async function end() {
    fail(new Error("ended"));
    await expect(done).rejects.toThrow("ended");
  };
}

const pass = (admission: Admission, bytes: number, tenant = "acme") =>
  admission.run(tenant, async (reserve) => reserve(bytes));

test("refuses the request past the limit, until another ends", async () => {
  const admission = new Admission("It");
  const ends = Array.from({ length: limits.requestsInFlight }, () => enter(admission));

  await expect(pass(admission, 0)).rejects.toMatchObject(overloaded);
  await ends[0]();
  await expect(pass(admission, 0)).resolves.toBeUndefined();
});

test("refuses bytes past the limit, and still takes small requests", async () => {
  const admission = new Admission("It");
  enter(admission, [HALF]);
  const end = enter(admission, [HALF / 2, HALF, HALF / 2]);

  await expect(pass(admission, 100_000)).rejects.toMatchObject(overloaded);
  await expect(pass(admission, 1000)).resolves.toBeUndefined();
  await end();
  await expect(pass(admission, HALF + 1)).rejects.toMatchObject(overloaded);
  await expect(pass(admission, HALF)).resolves.toBeUndefined();
});

test("takes a request of any size when it is alone", async () => {
  await expect(pass(new Admission("It"), 3 * HALF)).resolves.toBeUndefined();
});

test("leaves a tenant its whole allowance while another is at both of its limits", async () => {
  const admission = new Admission("It");
  enter(admission, [limits.bytesInFlight]);
  for (let count = 1; count < limits.requestsInFlight; count++) enter(admission);
  enter(admission, [HALF], "other");

  await expect(pass(admission, 0)).rejects.toThrow("for this tenant");
  await expect(pass(admission, HALF, "other")).resolves.toBeUndefined();
});

test("bounds what all tenants hold together", async () => {
  const admission = new Admission("It");
  const ends = Array.from({ length: limits.tenantsAtFullLoad }, (_, number) =>
    enter(admission, [limits.bytesInFlight], `tenant-${number}`),
  );

  await expect(pass(admission, HALF)).rejects.toThrow("512 MiB in flight for all tenants");
  await ends[0]();
  await expect(pass(admission, HALF)).resolves.toBeUndefined();
});
