import { expect, test } from "vitest";
import { refuseGuessable } from "./guessable.ts";

test.each([
  "admin",
  "Xk3vP9qL",
  "a".repeat(80),
  "adminadminadminadmin",
  "0123456789abcdef0123456789abcdef",
  "qwertyuiopasdfghjkl",
  "P@ssw0rd1234567890",
  "skillplane-admin-token",
  "change-me-in-production",
])("refuses %s, and does not repeat it", (secret) => {
  expect(() => refuseGuessable(secret, "It")).toThrow("openssl rand");
  expect(() => refuseGuessable(secret, "It")).not.toThrow(secret);
});

test.each([
  "9f2c41d07be85a36c1e04d7f8b29a653",
  "f74dae7a-ffc6-4c28-91e7-7d4fb33cec95",
  "q8Zr+T1mVx0kL4/sWc7hYg==",
])("accepts %s", (secret) => {
  expect(() => refuseGuessable(secret, "It")).not.toThrow();
});
