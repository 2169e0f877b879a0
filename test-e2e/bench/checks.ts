import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@skillplane/client";
import { modelFolder } from "@skillplane/encoder/testing";
import { encodedTexts } from "../support/encoded-texts.ts";
import { startEmbedded } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";
import { makeSkills, messages } from "./catalogue.ts";
import { median, medianMs, percentile, report, timed } from "./measure.ts";
import { fill } from "./tree.ts";

const SKILLS = 10_000;
const SCENARIOS = 5000;
const POLL_MS = 25;

/** The server's impact checks, from the save to the verdict, and what they cost its requests. */
export async function benchChecks(): Promise<void> {
  await measureChecks("off");
  await measureChecks(await modelFolder());
}

async function measureChecks(encoder: string): Promise<void> {
  const system = await startEmbedded({ SKILLPLANE_ENCODER: encoder });
  try {
    const tenant = await createTenant(system.address);
    const { client } = tenant;
    await fill(tenant, SKILLS);
    const [tested, edited] = makeSkills(2).map(({ name }) => name);
    await verdictOn(client, edited);
    const { checks } = await client.listImpactChecks();

    const asked = messages();
    const scenarios = Array.from({ length: SCENARIOS }, (_, number) => ({
      kind: "selection" as const,
      message: `${asked[number % asked.length]} ${number}`,
      shouldSelect: false,
    }));
    await client.addScenarios({ name: tested, scenarios });

    const select = () => client.select({ message: asked[0] });
    const busy: number[] = [];
    async function check(edit: number) {
      await client.reviseSkill({ name: edited, content: `Edit ${edit}.` });
      await verdictOn(client, edited, async () => busy.push(await timed(select)));
    }
    const run = () => client.startRun({ ref: tested });
    const preview = () =>
      client.previewDraft({ name: edited, messages: [asked[0]], impact: false });

    const cold = await timed(() => check(0));
    const encodedByFirst = (await encodedTexts(system.address)).scenario;
    const warm = await medianMs(3, (edit) => check(edit + 1));
    const encodedByLater = (await encodedTexts(system.address)).scenario - encodedByFirst;
    const { scorer } = await run();
    const alone = await medianMs(3, run);
    report(
      `${SCENARIOS} scenarios on ${SKILLS} skills, by ${scorer}; the import took ${checks.length} check(s)`,
      {
        "a stored run": { ms: alone },
        "save to verdict": {
          ms: warm,
          "÷ a run": warm / alone,
          "scenario texts encoded": encodedByLater,
        },
        "the same, with no index or vectors yet": {
          ms: cold,
          "÷ a run": cold / alone,
          "scenario texts encoded": encodedByFirst,
        },
        "a draft's preview": { ms: await medianMs(5, preview) },
        "select, idle": { ms: await medianMs(100, select) },
        "select, during checks": { ms: median(busy), p99: percentile(busy, 0.99) },
      },
    );
  } finally {
    await system.stop();
  }
}

async function verdictOn(client: Client, ref: string, meanwhile?: () => Promise<unknown>) {
  while ((await client.getImpact({ ref })).status === "pending") {
    await meanwhile?.();
    await sleep(POLL_MS);
  }
}
