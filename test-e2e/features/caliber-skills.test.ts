import { expect, inject } from "vitest";
import { aTime, caliber, idOf, refusal } from "../support/caliber.ts";
import { bike, bread, tea } from "../support/skills.ts";
import { createTenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

const full = {
  ...tea,
  description: "All about tea.",
  category: "research",
  tags: ["kitchen"],
  depends_on: ["boil-water"],
  allowed_tools: "Read Bash(git log *)",
  skill_metadata: {
    team: { floor: 3, lead: null },
    test_triggers: { should_trigger: ["a pot of sencha"], should_not_trigger: ["tea towels"] },
    openai_package: { resources: [{ path: "references/leaves.md", content: "Sencha." }] },
  },
};

test("creates a skill that is owned by the caller, and reads it back", async ({ tenant }) => {
  const api = caliber(tenant);
  const created = await api.post("/skills", { ...full, owner: "someone-else" });

  expect(created).toEqual({
    status: 201,
    data: {
      ...full,
      skill_id: idOf("SK"),
      owner: (await tenant.client.whoAmI()).name,
      status: "active",
      version: 1,
      created_at: aTime,
      updated_at: aTime,
    },
  });
  expect(await api.get(`/skills/${created.data.skill_id}`)).toEqual({ ...created, status: 200 });
  expect(await tenant.client.getSkill({ ref: tea.name })).toMatchObject({
    allowedTools: ["Read", "Bash(git log *)"],
    triggers: { examples: ["a pot of sencha"], counterExamples: ["tea towels"] },
  });
  expect(await api.post("/skills", { ...tea, owner: "ada" })).toEqual(refusal(409, tea.name));
  expect(
    (await api.post("/skills", { name: "bare", content: "x", owner: "a" })).data,
  ).toMatchObject({
    description: "",
    summary: "bare",
    category: "custom",
    tags: [],
    depends_on: [],
    skill_metadata: {},
    allowed_tools: null,
  });
});

test("refuses a bad skill, and stores nothing", async ({ tenant }) => {
  const api = caliber(tenant);
  const create = (fields: object) => api.post("/skills", { ...tea, owner: "ada", ...fields });

  expect(await create({ content: undefined, name: "Not Kebab", colour: 1 })).toEqual({
    ...refusal(400, "request body validation failed"),
    errors: [
      { loc: ["content"], msg: expect.any(String), type: "missing" },
      { loc: ["name"], msg: expect.stringContaining("kebab"), type: "invalid_format" },
      { loc: ["colour"], msg: expect.any(String), type: "extra_forbidden" },
    ],
  });
  expect(await create({ name: "claude-tea" })).toEqual(refusal(400, "reserved"));
  expect(await create({ summary: "<b>Tea</b>" })).toEqual(refusal(400, "tags"));
  expect(await create({ skill_metadata: { a: ["\0"] } })).toEqual(refusal(400, "NUL"));
  expect(await create({ skill_metadata: { a: "x".repeat(70_000) } })).toEqual(
    refusal(413, "64 KiB"),
  );
  const resources = [{ path: "scripts/../../x", content: "" }];
  expect(await create({ skill_metadata: { openai_package: { resources } } })).toEqual(refusal(400));
  expect((await api.get("/skills?status=all")).data).toEqual([]);
});

test("lists skills by name, with filters and paging", async ({ tenant }) => {
  const api = caliber(tenant);
  const { path } = await api.create({ tags: ["kitchen"] });
  await tenant.client.createSkill(bike);
  await api.patch((await api.create(bread)).path, { status: "archived" });
  const names = async (query: string) =>
    (await api.get(`/skills?${query}`)).data.map(({ name }) => name);

  expect(await api.get("/skills?tag=kitchen")).toEqual({
    status: 200,
    data: [(await api.get(path)).data],
  });
  expect(await names("")).toEqual([tea.name, bike.name]);
  expect(await names("status=archived")).toEqual([bread.name]);
  expect(await names("status=all&limit=0&offset=1")).toEqual([tea.name]);
  expect(await names("visibility=public")).toEqual([]);
  expect(await api.get("/skills?status=draft")).toEqual(refusal(400, "status"));
});

test("edits, versions and rolls back", async ({ tenant }) => {
  const api = caliber(tenant);
  const { id, path } = await api.create();
  const details = { tags: ["hot"], owner: "bo", description: "New.", skill_metadata: { a: 1 } };

  expect(await api.post(`${path}/rollback`)).toEqual(refusal(409, "no earlier version"));
  expect(await api.patch(path, details)).toMatchObject({
    status: 200,
    data: { ...details, version: 1 },
  });
  expect((await api.patch(path, { content: "Two." })).data).toMatchObject({
    ...details,
    version: 2,
  });
  expect(await api.post(`${path}/rollback`)).toMatchObject({
    status: 200,
    data: { content: tea.content, version: 3 },
  });
  expect(await api.get(`${path}/versions`)).toEqual({
    status: 200,
    data: [tea.content, "Two.", tea.content].map((content, index) => ({
      skill_version_id: expect.stringMatching(/^SKV-/),
      skill_id: id,
      version_number: 3 - index,
      content,
      summary: tea.summary,
      created_by: expect.any(String),
      created_at: aTime,
    })),
  });
  expect(await api.patch(path, {})).toEqual(refusal(400, "at least one"));
  expect(await api.patch(path, { name: "other" })).toMatchObject(refusal(400));
  expect(await api.patch(path, { description: "<i>x</i>" })).toEqual(refusal(400, "tags"));
});

test("metadata replaces triggers and resources only when it holds them", async ({ tenant }) => {
  const api = caliber(tenant);
  const { path } = await api.create(full);
  const edit = async (skill_metadata: object) => (await api.patch(path, { skill_metadata })).data;
  const { team, ...inFiles } = full.skill_metadata;
  const replaced = {
    test_triggers: { should_trigger: ["matcha"], should_not_trigger: [] },
    openai_package: { resources: [{ path: "scripts/boil.sh", content: "boil" }] },
  };

  expect((await edit(full.skill_metadata)).version).toBe(1);
  expect((await edit({})).skill_metadata).toEqual(inFiles);
  expect((await edit(replaced)).skill_metadata).toEqual(replaced);
});

test("changes the status together with an edit, or not at all", async ({ tenant }) => {
  const api = caliber(tenant);
  const { path } = await api.create();

  expect((await api.patch(path, { status: "archived", content: "Two." })).data.version).toBe(2);
  expect((await api.patch(path, { status: "archived" })).status).toBe(200);
  expect(await api.patch(path, { content: "Three." })).toEqual(refusal(409, "archived"));
  expect((await api.patch(path, { status: "active", summary: "<b>x</b>" })).status).toBe(400);
  expect((await api.get(path)).data.status).toBe("archived");
  expect((await api.patch(path, { status: "active", content: "Three." })).data).toMatchObject({
    status: "active",
    version: 3,
  });
});

const ROUTES = {
  viewer: [
    ...["", "/test-runs", "/test-runs/SKR-00000000"].map((path) => `GET /skills${path}`),
    ...["", "/versions", "/package", "/package.zip", "/workspace"].map(
      (path) => `GET /skills/ID${path}`,
    ),
    "POST /skills/ID/test-render",
    "POST /skills/ID/test-selection",
    "GET /jobs",
    "GET /jobs/RFN-00000000",
  ],
  operator: [
    ...["", "/import-package", "/import-package.zip", "/test-runs"].map(
      (path) => `POST /skills${path}`,
    ),
    ...["baseline", "bind", "calibrate"].map((path) => `POST /skills/ID/${path}`),
    ...["apply", "request-changes", "quality-reviews"].map(
      (path) => `POST /jobs/RFN-00000000/${path}`,
    ),
  ],
  admin: ["PATCH /skills/ID", "POST /skills/ID/rollback"],
};

test.for([
  ["viewer", undefined, 401],
  ["operator", "runtime", 403],
  ["admin", "operator", 403],
] as const)("the %s routes need that scope", async ([scope, lower, status], { tenant }) => {
  const enough = caliber({ ...tenant, token: await tenant.tokenFor(scope) });
  const tooLittle = caliber({ ...tenant, token: lower ? await tenant.tokenFor(lower) : "" });

  for (const route of ROUTES[scope]) {
    const [method = "", path = ""] = route.replace("ID", "SK-00000000").split(" ");
    expect.soft(await tooLittle.send(method, path), route).toEqual(refusal(status));
    expect.soft([200, 400, 404], route).toContain((await enough.send(method, path)).status);
  }
});

test("answers what does not exist in CALIBER's error shape", async ({ tenant }) => {
  const api = caliber(tenant);
  const { path } = await api.create();
  const stranger = caliber(await createTenant(inject("system")));
  await stranger.create();

  expect(await stranger.get(path)).toEqual(refusal(404));
  expect(await api.get(`/skills/${tea.name}`)).toEqual(refusal(404));
  expect(await api.get("/prompts")).toEqual(refusal(404));
  expect(await api.get("/skills/%ff")).toEqual(refusal(400));
  expect(await api.send("DELETE", path)).toEqual(refusal(405, "GET, PATCH"));
});
