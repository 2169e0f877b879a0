import { connect } from "@nats-io/transport-node";
import { createNatsClient } from "@skillplane/client";
import { startRealStack } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";
import { makeSkills, messages } from "./catalogue.ts";
import { median, medianMs, perSecond, report } from "./measure.ts";
import { fill } from "./tree.ts";

const SKILLS = 1_000;
const SUPERSEDED = 500;
const ROUNDS = 5;
const MESSAGES = 150;
const WRITERS = 16;

/** Selection for an agent and for a label, whose versions are no longer the current ones. */
export async function benchAgents(): Promise<void> {
  const system = await startRealStack();
  const connection = await connect({ servers: system.nats.url, noAsyncTraces: true });
  try {
    const tenant = await createTenant(system.address);
    await fill(tenant, SKILLS);
    const client = createNatsClient({ connection, tenant: tenant.name, token: tenant.token });
    const skills = makeSkills(SKILLS);
    const names = skills.map(({ name }) => name);
    await client.pinToAgent({ agent: "small", refs: names.slice(0, 20) });
    await client.pinToAgent({ agent: "large", refs: names });
    await perSecond(SUPERSEDED, WRITERS, async (run) => {
      const { name, content } = skills[run];
      await client.setLabel({ name, label: "production", version: "1" });
      await client.reviseSkill({ name, content: `${content}\nRevised.` });
    });

    const asked = messages().slice(0, MESSAGES);
    const sides = Object.entries({
      plain: {},
      "agent of 20": { agent: "small" },
      [`agent of ${SKILLS}`]: { agent: "large" },
      [`label on ${SUPERSEDED}`]: { label: "production" },
    }).map(([title, narrowing]) => ({ title, narrowing, times: [] }));
    // The sides take turns, so that a busy moment of the machine falls on all of them.
    for (let round = 0; round < ROUNDS; round++) {
      for (const { narrowing, times } of sides) {
        const select = (run: number) => client.select({ message: asked[run], ...narrowing });
        times.push(await medianMs(asked.length, select));
      }
    }

    const plain = median(sides[0].times);
    const rows = sides.map(({ title, times }) => [
      title,
      { "median (ms)": median(times), "ratio to plain": median(times) / plain },
    ]);
    report(
      `Selection over NATS, ${SKILLS} skills, ${SUPERSEDED} superseded`,
      Object.fromEntries(rows),
    );
  } finally {
    await connection.close();
    await system.stop();
  }
}
