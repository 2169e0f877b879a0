import { writeFileSync } from "node:fs";
import type { Client } from "@skillplane/client";
import { modelFolder } from "@skillplane/encoder/testing";
import { type LabelledMessage, readMessages, readSkills } from "@skillplane/labelled-sets";
import { Dice } from "../../support/dice.ts";
import { startEmbedded } from "../../support/systems.ts";
import { createTenant } from "../../support/tenant.ts";
import { perSecond, report } from "../measure.ts";
import { plot } from "./plot.ts";
import { calibrateAndApply, converse, measureUnseen, type Shares, workInbox } from "./round.ts";

const SEED = process.env.BENCH_SEED ?? "1";
const ROUNDS = 6;
const PICTURE = new URL("../../../docs/learning.svg", import.meta.url);

/** A third of each set's requests never arrive, and only measure. */
const SETS = [
  {
    set: "dev-tools",
    mostUnseen: 600,
    noSkill: () => needingNone(readMessages("dev-work", "typed")),
  },
  { set: "dev-skills", mostUnseen: 600, noSkill: () => readMessages("dev-chat") },
];
const NO_SKILL_UNSEEN = 100;

/** The whole loop on an embedded server: traffic, the model's loads, the inbox and calibration. */
export async function benchLearning(): Promise<void> {
  const system = await startEmbedded({ SKILLPLANE_ENCODER: await modelFolder() });
  try {
    const curves: Record<string, Shares[]> = {};
    for (const scene of SETS) {
      const { client } = await createTenant(system.address);
      curves[scene.set] = await simulate(client, scene);
    }
    writeFileSync(PICTURE, plot(curves));
  } finally {
    await system.stop();
  }
}

async function simulate(client: Client, { set, mostUnseen, noSkill }: (typeof SETS)[number]) {
  const skills = readSkills(set);
  await perSecond(skills.length, 8, (number) => {
    const { name, summary, content } = skills[number];
    const text = `---\nname: ${name}\ndescription: ${JSON.stringify(summary)}\n---\n\n${content}`;
    const files = [{ path: "SKILL.md", data: Buffer.from(text).toString("base64") }];
    return client.publishSkill({ files, allowReserved: true, allowSecrets: true });
  });
  await client.setSessionDefaults({ keepMessages: true });

  const dice = new Dice(`${SEED}/${set}`);
  const requests = dice.shuffled(
    distinct(readMessages(set)).filter((row) => row.expected.length > 0),
  );
  const others = dice.shuffled(noSkill());
  const unseen = [
    ...requests.splice(0, Math.min(mostUnseen, Math.floor(requests.length / 3))),
    ...others.splice(0, NO_SKILL_UNSEEN),
  ];
  const traffic = dice.shuffled([...requests.slice(0, 300 * ROUNDS), ...others]);
  const labels = new Map(traffic.map((row) => [row.query.trim(), row.expected]));

  const curve = [await measureUnseen(client, unseen)];
  const rows = { "round 0": curve[0] };
  const perRound = Math.ceil(traffic.length / ROUNDS);
  for (let round = 1; round <= ROUNDS; round++) {
    const arriving = traffic.splice(0, perRound);
    for (const row of arriving) await converse(client, row, dice);
    const inbox = await workInbox(client, labels);
    const calibration = await calibrateAndApply(client);
    curve.push(await measureUnseen(client, unseen));
    console.error(`${set}: round ${round} of ${ROUNDS}`);
    rows[`round ${round}`] = { ...curve[round], messages: arriving.length, ...inbox, calibration };
  }
  report(`Learning from traffic on ${set}, in percent of ${unseen.length} unseen messages`, rows);
  return curve;
}

function needingNone(rows: LabelledMessage[]): LabelledMessage[] {
  return rows.filter(({ expected }) => expected.length === 0);
}

/** A message that came twice could be both seen and unseen. */
function distinct(rows: LabelledMessage[]): LabelledMessage[] {
  return [...new Map(rows.map((row) => [row.query.trim().toLowerCase(), row])).values()];
}
