import { Validator } from "@seriousme/openapi-schema-validator";
import { operations } from "@skillplane/contracts";
import { expect } from "vitest";
import { asks, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

test("serves a valid OpenAPI document with every operation", async ({ tenant }) => {
  const text = await (await fetch(`${tenant.url}/api/v1/openapi.json`)).text();

  expect(await new Validator().validate(JSON.parse(text))).toEqual({ valid: true });
  for (const { name } of Object.values(operations)) {
    expect(text).toContain(`"operationId":"${name}"`);
  }
});

test("a client that tracks no position still sees its own writes", async ({ tenant }) => {
  await tenant.rest("POST", "/skills", tea);

  for (let number = 2; number <= 10; number++) {
    await tenant.rest("PATCH", "/skills/brew-tea", { content: `Version ${number}` });
    const reply = await (await tenant.rest("POST", "/select", { message: asks.tea })).json();
    expect(reply).toMatchObject({ selected: [{ ref: `brew-tea@${number}` }], warnings: [] });
  }
});

test.for([
  ["malformed JSON", "{", 400, "not valid JSON"],
  ["a list", "[]", 400, "JSON object"],
  ["deep nesting", `{"message":${"[".repeat(9000)}${"]".repeat(9000)}}`, 413, "64 levels"],
  ["a long message", JSON.stringify({ message: "é".repeat(131_073) }), 413, "256 KiB"],
  ["a huge body", " ".repeat(3 << 20), 413, "2 MiB"],
] as const)("refuses %s, naming the cause", async ([, body, status, cause], { tenant }) => {
  const response = await tenant.rest("POST", "/select", body);

  expect(await response.json()).toMatchObject({ status, detail: expect.stringContaining(cause) });
});

test("reads a body that starts with a byte order mark", async ({ tenant }) => {
  const response = await tenant.rest("POST", "/skills", `\uFEFF${JSON.stringify(tea)}`);

  expect(response.status).toBe(201);
});

test("answers an unknown route and a malformed path with problem details", async ({ tenant }) => {
  expect(await (await tenant.rest("GET", "/nothing")).json()).toMatchObject({ status: 404 });
  expect(await (await tenant.rest("GET", "/skills/%ff")).json()).toMatchObject({ status: 400 });
});
