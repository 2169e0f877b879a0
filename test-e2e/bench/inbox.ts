import { setTimeout } from "node:timers/promises";
import { createClient } from "@skillplane/client";
import { limits } from "@skillplane/contracts";
import { MODEL_ID, toBytes, type Vector } from "@skillplane/encoder";
import { modelFolder } from "@skillplane/encoder/testing";
import { type LabelledMessage, readMessages, readSkills } from "@skillplane/labelled-sets";
import {
  GROUPED_CHARACTERS,
  groupMessages,
  localSource,
  probableSkill,
  skillTexts,
} from "@skillplane/selector";
import { startPostgres } from "@skillplane/test-servers";
import pg from "pg";
import { startServer } from "../support/processes.ts";
import { createSkills } from "../support/skills.ts";
import { newHome } from "../support/systems.ts";
import { asLoaded, cachedVectors } from "./meaning/vectors.ts";
import { median, percentile, report, timed } from "./measure.ts";

type Row = LabelledMessage & { message: string; skill: string | null; vector?: Vector };

/**
 * The grouping's thresholds were chosen on `dev-tools` and `dev-chat`, so neither is measured here.
 * The selector, which suggests a group's skill, was fitted on all sets but `small-team`.
 */
const SETS = { "small-team": "queries", "dev-work": "typed", "dev-skills": "queries" };
const PAUSE_MS = 20;

export async function benchInbox(): Promise<void> {
  const folder = await modelFolder();
  const quality = {};
  const rows: Row[] = [];
  for (const [set, file] of Object.entries(SETS)) {
    const skills = readSkills(set).map(asLoaded);
    const messages = readMessages(set, file)
      .filter(({ expected, forbidden }) => expected?.length || !forbidden?.length)
      .map((row) => ({ ...row, message: row.query.slice(0, GROUPED_CHARACTERS), skill: null }));
    const texts = [...skills.flatMap(skillTexts), ...messages.map(({ message }) => message)];
    const vectors = await cachedVectors(texts, folder);
    const encoded = messages.map((row) => ({ ...row, vector: vectors.get(row.message) }));
    const source = localSource(skills, (text) => vectors.get(text));
    quality[`${set}, by meaning`] = measureQuality(encoded, source);
    quality[`${set}, by words`] = measureQuality(messages, source);
    rows.push(...encoded);
  }
  report("Groups of reports that name no skill", quality);
  report(`Listing ${limits.reportsPerTenant} reports, on PostgreSQL`, {
    "by meaning": await measureSpeed(rows, folder),
    "by words": await measureSpeed(rows, "off"),
  });
}

/** Precision and recall are B-cubed: the means, over messages, of those of each one's group. */
function measureQuality(rows: Row[], source: ReturnType<typeof localSource>) {
  const needSame = (a: Row, b: Row) => a.expected.some((name) => b.expected?.includes(name));
  const groups = groupMessages(rows);
  const placed = groups.flatMap((group) => {
    const skill = probableSkill(source, group);
    return group.map((row) => ({ row, group, skill }));
  });
  const wanting = placed.filter(({ row }) => row.expected?.length);
  const needingNone = placed.filter(({ row }) => !row.expected?.length);
  const fits = ({ row, skill }) => [...(row.expected ?? []), ...(row.fair ?? [])].includes(skill);
  const alike = (row: Row, among: Row[]) => among.filter((other) => needSame(row, other)).length;
  const percent = (values: (number | boolean)[]) =>
    values.length === 0 ? "" : (100 * values.map(Number).reduce((a, b) => a + b)) / values.length;
  const named = wanting.map(({ row }) => ({ ...row, skill: row.expected[0] }));
  return {
    messages: rows.length,
    groups: groups.length,
    precision: percent(wanting.map(({ row, group }) => alike(row, group) / group.length)),
    recall: percent(wanting.map(({ row, group }) => alike(row, group) / alike(row, rows))),
    "right skill": percent(wanting.map(fits)),
    "wrong skill": percent(wanting.map((one) => one.skill !== null && !fits(one))),
    "unmet, of those that need none": percent(needingNone.map(({ skill }) => skill === null)),
    "groups a skill, if named":
      groupMessages(named).length / new Set(named.map(({ skill }) => skill)).size,
  };
}

/** No report names a skill, which is the most work. Each blends two real messages. */
async function measureSpeed(rows: Row[], encoder: string) {
  const postgres = await startPostgres();
  const DATABASE_URL = await postgres.createDatabase();
  const { env, ownerToken } = await newHome({ DATABASE_URL, SKILLPLANE_ENCODER: encoder });
  const server = await startServer([], env);
  try {
    const client = createClient({ url: server.url, token: ownerToken });
    await createSkills(client);
    await fillInbox(DATABASE_URL, rows);
    await client.listReportGroups({ limit: 20 });

    const ask = () => timed(() => client.whoAmI());
    const idle: number[] = [];
    while (idle.length < 200) idle.push(await ask());
    const meanwhile: number[] = [];
    let isListing = true;
    async function keepAsking() {
      while (isListing) {
        meanwhile.push(await ask());
        await setTimeout(PAUSE_MS);
      }
    }
    const listing = timed(() => client.listReportGroups({ limit: 20 })).finally(() => {
      isListing = false;
    });
    const [listMs] = await Promise.all([listing, keepAsking()]);
    return {
      "list (ms)": listMs,
      "another request, idle: median (ms)": median(idle),
      "meanwhile: median": median(meanwhile),
      "meanwhile: slowest": percentile(meanwhile, 1),
    };
  } finally {
    await server.stop();
    await postgres.stop();
  }
}

async function fillInbox(databaseUrl: string, rows: Row[]): Promise<void> {
  const blends = Array.from({ length: limits.reportsPerTenant }, (_, at) => {
    const base = rows[at % rows.length];
    const other = rows[(7 * at + Math.floor(at / rows.length)) % rows.length];
    const sum = base.vector.map((value, dimension) => 3 * value + other.vector[dimension]);
    const length = Math.hypot(...sum);
    return {
      message: `${base.message} ${other.message.slice(0, 30)}`.toWellFormed(),
      vector: toBytes(sum.map((value) => value / length)),
    };
  });
  const database = new pg.Client(databaseUrl);
  await database.connect();
  await database.query(
    `insert into calibration.reports
       (tenant, id, message, should_select, times, reported_by, reported_at, vector, vector_model)
     select 'default', number, message, true, 1, 'bench', now(), vector, $3
     from unnest($1::text[], $2::bytea[]) with ordinality as given (message, vector, number)`,
    [blends.map(({ message }) => message), blends.map(({ vector }) => vector), MODEL_ID],
  );
  await database.end();
}
