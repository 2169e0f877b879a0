import { expect, test } from "vitest";
import { readSkill } from "../index.ts";
import { file, skillMd } from "../testing/skills.ts";

const rulesFor = (text, path = "notes.md") =>
  readSkill([file("SKILL.md", skillMd()), file(path, text)]).findings.map(({ rule }) => rule);

// Made up, and put together here so that no scanner takes this file for a leak.
const random = "q7Zp2Lm9Xc4Vb8Nk1Jh5Gf3Ds6Aw0Er2Ty4UoI8sK3d";
const base64 = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
const jwt = (claims) => `${base64({ alg: "HS256", typ: "JWT" })}.${base64(claims)}.${random}`;
const KEY_HEADER = `-----BEGIN ${"PRIVATE"} KEY-----`;

test.for([
  `SKILLPLANE_TOKEN=skp_${random}`,
  `npx skills add https://skills.example.com/t/default/skp_${random}`,
  `skp_-${random.slice(2)}_`,
  `Logging in with ghp_${random.slice(0, 36)}...`,
  `For example, ghp_${random.slice(0, 36)}`,
  `Authorization: Bearer ${jwt({ sub: "u-7731", exp: 1900000000 })}`,
  `token: ${jwt({ sub: "u-7731" })}`,
  `api_key: ${random}\n...`,
  `## Example\n\n    curl -H "Authorization: Bearer ${random}" https://example.com`,
  `{ "env": { "GARDEN_TOKEN": "${random}" } }`,
  `{ "token": "ghp_${random.slice(0, 36)}" }`,
  `${KEY_HEADER}\n${random}\n${random}\n-----END PRIVATE KEY-----\n...`,
])("live-looking key %# is a secret, even in documentation", (text) => {
  expect(rulesFor(text)).toEqual(["secret"]);
});

test.for([
  "Authorization: Bearer eyJhbGciOiJSUzI1NiIsInR5...",
  "Authorization: Bearer eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9",
  `"access_token": "${base64({ alg: "HS256" })}.${base64({ sub: "u-7731" })}.signature"`,
  `Bearer ${jwt({ sub: "1234567890", name: "John Doe" })}`,
  `api_key = "${random}…"`,
  `sk-ant-api03-${random}...`,
  `${KEY_HEADER}\n${random}\n...\n-----END PRIVATE KEY-----`,
  `"${KEY_HEADER}\\n${random}...\\n"`,
  `${"ghp"}_abcdefghijklmnopqrstuvwxyz0123456789`,
  `${"sk"}-1234567890abcdef1234567890abcdef`,
  `https://hooks.slack.com/${"services"}/T01234567/B01234567/abcdefghijklmnopqrstuvwx`,
  `"secret": "whsec_a1b2c3d4e5f6g7h8i9j0"`,
  `"secret": "whsec_abc123xyz789def456"`,
  `"plainToken": "${random}"`,
  `nextPageToken: ${random}`,
  `api_key = "sk_test_${random}"`,
  `token = "0x6B175474E89094C44Da98b954EedeAC495271d0F"`,
  `password: ${Buffer.from("my-db-password-1").toString("base64")}`,
  "AccountKey=Eby8vdM02xNOcqFlqUwJPLlmEtlCDXJ1OUzFT50uSRZ6IFsuFq2UVErCz4I6tq",
  `skp_${"x".repeat(43)} and skp_…`,
])("sample %# is no finding in any file", (text) => {
  expect(rulesFor(text, "notes.txt")).toEqual([]);
});

test.for([
  `{\n  "type": "url_verification",\n  "token": "${random}"\n}`,
  `![Coverage](https://example.com/badge.svg?token=${random})`,
  `The header, e.g. Bearer ${random}`,
])("doubtful value %# is a warning in documentation, and a secret elsewhere", (text) => {
  expect(rulesFor(text, "references/api.md")).toEqual(["possible-secret"]);
  expect(rulesFor(text, "config.json")).toEqual(["secret"]);
});

test("a key is found in UTF-16, in either byte order", () => {
  const little = Buffer.from(`\uFEFFone\r\nTOKEN=skp_${random}\r\n`, "utf16le");

  for (const bytes of [little, Buffer.from(little).swap16()]) {
    const { findings } = readSkill([file("SKILL.md", skillMd()), file("settings.env", bytes)]);
    expect(findings).toContainEqual(expect.objectContaining({ rule: "secret", line: 2 }));
  }
});
