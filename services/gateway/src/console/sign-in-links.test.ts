import { expect, test } from "vitest";
import { LINK_MINUTES, SignInLinks } from "./sign-in-links.ts";

const LIFETIME = LINK_MINUTES * 60_000;
const refused = { code: "unauthenticated" };

function issued() {
  const links = new SignInLinks();
  const [, code] = links.issue("secret", 0).split("#sign-in=");
  return { links, code };
}

test("a link works once", () => {
  const { links, code } = issued();

  expect(links.redeem(code, LIFETIME - 1)).toBe("secret");
  expect(links.redeem(code, LIFETIME - 1)).toMatchObject(refused);
});

test("a link expires", () => {
  const { links, code } = issued();

  expect(links.redeem(code, LIFETIME)).toMatchObject(refused);
});

test("a wrong code neither works nor uses up the right one", () => {
  const { links, code } = issued();

  expect(links.redeem("secret", 0)).toMatchObject(refused);
  expect(links.redeem(code, 0)).toBe("secret");
});
