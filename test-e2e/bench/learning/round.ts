import { setTimeout as sleep } from "node:timers/promises";
import { allPages, type Client } from "@skillplane/client";
import { isOutstanding } from "@skillplane/contracts";
import type { LabelledMessage } from "@skillplane/labelled-sets";
import type { Dice } from "../../support/dice.ts";

/** In percent. The first two are of the messages that need a skill, and `wrong` is of all. */
export type Shares = Record<"served" | "loaded" | "wrong" | "wrong, needing none", number>;

/** One time in so many, the model overlooks the right skill in its shortlist. */
const OVERLOOKS = 10;
/** One time in so many, it loads the first of a shortlist that lacks the right one. */
const MISPICKS = 20;
/** One user in so many names the skill after it was missed. */
const NAMES_IT = 3;
/** How many of a group's messages the operator reads. */
const READS = 3;

/** One user's message, and what the model and the user then do. */
export async function converse(client: Client, row: LabelledMessage, dice: Dice): Promise<void> {
  const session = `user-${row.id}`.replace(/[^\w-]/g, "-");
  const { selected, shortlist } = await selectByMeaning(client, { message: row.query, session });
  const isRight = ({ name }: { name: string }) => row.expected.includes(name);
  if (selected.some(isRight)) return;

  const right = shortlist.find(isRight);
  if (right && !dice.oneIn(OVERLOOKS)) {
    await client.loadSkill({ ref: right.ref, session });
  } else if (!right && shortlist[0] && dice.oneIn(MISPICKS)) {
    await client.loadSkill({ ref: shortlist[0].ref, session });
  } else if (row.expected[0] && dice.oneIn(NAMES_IT)) {
    await client.select({ message: `$${row.expected[0]}`, session });
  }
}

/** The operator reads a group's first messages, and accepts all of it if most of those fit. */
export async function workInbox(client: Client, labels: Map<string, string[]>) {
  const reports = (await settledReports(client)).map(({ id, message }) => [id, message] as const);
  const messages = new Map(reports);
  const pages = await allPages((cursor) => client.listReportGroups({ limit: 500, cursor }));
  const groups = pages.flatMap((page) => page.groups);
  let accepted = 0;
  for (const { id, skill, reports: members } of groups) {
    const read = members.slice(0, READS);
    const fitting = read.filter((one) => labels.get(messages.get(one.id))?.includes(skill));
    if (2 * fitting.length > read.length) {
      accepted += (await client.acceptReportGroup({ id })).reports.length;
    } else {
      await client.dismissReportGroup({ id });
    }
  }
  return { reports: reports.length, groups: groups.length, accepted };
}

/** A likely miss is reported after its load has been answered, so wait until no more come. */
async function settledReports(client: Client) {
  for (let count = -1; ; await sleep(1000)) {
    const pages = await allPages((cursor) => client.listReports({ limit: 500, cursor }));
    const reports = pages.flatMap((page) => page.reports);
    if (reports.length === count) return reports;
    count = reports.length;
  }
}

/** Gives the job's last status. */
export async function calibrateAndApply(client: Client): Promise<string> {
  let job = await client.calibrateAll({});
  while (isOutstanding(job)) job = await sleep(250).then(() => client.getJob({ id: job.id }));
  if (job.status === "proposed") job = await client.applyJob({ id: job.id });
  return job.result?.outcome.offered === false ? job.result.outcome.reason : job.status;
}

export async function measureUnseen(client: Client, unseen: LabelledMessage[]): Promise<Shares> {
  const rows = [];
  for (const { query: message, expected, fair = [] } of unseen) {
    const { selected, shortlist } = await selectByMeaning(client, { message, trial: true });
    const isRight = ({ name }: { name: string }) => expected.includes(name);
    rows.push({
      needsSkill: expected.length > 0,
      loaded: selected.some(isRight),
      served: [...selected, ...shortlist].some(isRight),
      wrong: selected.some((skill) => !isRight(skill) && !fair.includes(skill.name)),
    });
  }
  const share = (among, key: string) =>
    (100 * among.filter((row) => row[key]).length) / among.length;
  const requests = rows.filter(({ needsSkill }) => needsSkill);
  const others = rows.filter(({ needsSkill }) => !needsSkill);
  return {
    served: share(requests, "served"),
    loaded: share(requests, "loaded"),
    wrong: share(rows, "wrong"),
    "wrong, needing none": share(others, "wrong"),
  };
}

/** An answer from words, while vectors are being made, would make the run depend on its timing. */
async function selectByMeaning(client: Client, request: Parameters<Client["select"]>[0]) {
  for (;;) {
    const reply = await client.select(request);
    if (reply.scorer.startsWith("hybrid")) return reply;
    if (request.session) await client.deleteSession({ session: request.session });
    await sleep(500);
  }
}
