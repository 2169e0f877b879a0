import { expect, test } from "vitest";
import { replaceAdminToken, revoke } from "./revocation.ts";

const owner = (id: string, rest = {}) => ({ id, scope: "owner", ...rest });
const revoked = (id: string) => ({ type: "TokenRevoked", data: { id } });
const changed = (id: string) => ({ type: "AdminTokenChanged", data: { id } });

test.each([
  ["expires", owner("b", { expiresAt: "2999-01-01T00:00:00.000Z" })],
  ["is revoked", owner("b", { revokedAt: "2020-01-01T00:00:00.000Z" })],
  ["is an admin", owner("b", { scope: "admin" })],
])("an owner stays while the only other token %s", (_, other) => {
  expect(revoke([owner("a"), other], "a")).toMatchObject({ code: "last_owner" });
});

test("an owner can be revoked once there is another, and only once", () => {
  expect(revoke([owner("a"), owner("b")], "a")).toEqual([revoked("a")]);
  expect(revoke([owner("a", { revokedAt: "2020" }), owner("b")], "a")).toEqual([]);
});

test("an admin token revokes only the one that it replaces", () => {
  const all = [owner("first"), owner("a"), owner("b")];

  expect(replaceAdminToken(all, [], "a")).toEqual([changed("a")]);
  expect(replaceAdminToken(all, [changed("a")], "a")).toEqual([]);
  expect(replaceAdminToken(all, [changed("a")], "b")).toEqual([changed("b"), revoked("a")]);
});
