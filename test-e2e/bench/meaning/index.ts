import { connect } from "@nats-io/transport-node";
import { createNatsClient } from "@skillplane/client";
import { modelFolder } from "@skillplane/encoder/testing";
import { readMessages } from "@skillplane/labelled-sets";
import { skillTexts } from "@skillplane/selector";
import { startRealStack } from "../../support/systems.ts";
import { createTenant } from "../../support/tenant.ts";
import { makeSkills } from "../catalogue.ts";
import { fill } from "../tree.ts";
import { measureLatency } from "./latency.ts";
import { measureOverload } from "./overload.ts";
import { measureQuality, routeText } from "./quality.ts";
import type { Scene } from "./scene.ts";
import { type Router, startRouter } from "./semantic-router.ts";
import { measureStartUp, untilHybrid } from "./start-up.ts";
import { asLoaded, blendedVectors, storeVectors } from "./vectors.ts";

const SKILLS = Number(process.env.BENCH_SKILLS ?? 10_000);
const MESSAGES = Number(process.env.BENCH_MESSAGES ?? 240);

/** The selection service as its own process, with the real encoder. */
export async function benchMeaning(): Promise<void> {
  const folder = await modelFolder();
  const skills = makeSkills(SKILLS);
  const texts = skills.map((skill) => skillTexts(asLoaded(skill)));
  const vectors = await blendedVectors(texts.flat(), folder);

  const system = await startRealStack();
  const connection = await connect({ servers: system.nats.url, noAsyncTraces: true });
  let router: Router | undefined;
  try {
    // Calibration would check the import in the background, on the same processor.
    await Promise.all([system.services.calibration.stop(), system.services.selection.stop()]);
    const tenant = await createTenant(system.address);
    await fill(tenant, SKILLS);
    await storeVectors(system.env.DATABASE_URL, tenant.name, vectors);
    Object.assign(system.env, { SKILLPLANE_ENCODER: folder });
    await system.startService("selection");

    const typed = readMessages("dev-work", "typed");
    const scene: Scene = {
      system,
      modelFolder: folder,
      size: SKILLS,
      messages: Array.from(
        { length: MESSAGES },
        (_, at) => typed[Math.floor((at * typed.length) / MESSAGES)].query,
      ),
      overNats: createNatsClient({ connection, tenant: tenant.name, token: tenant.token }),
      overHttp: tenant.client,
    };
    await untilHybrid(scene);

    // Only its answers are timed, so it is spared the encoding of the skills.
    router = startRouter();
    await router.setRoutes(
      skills.map((skill, at) => ({
        name: skill.name,
        text: routeText(skill),
        vector: [...vectors.get(texts[at][0])],
      })),
    );
    const { capacity } = await measureLatency(scene, router);
    router.stop();
    await measureOverload(scene, capacity);
    await measureStartUp(scene);
  } finally {
    router?.stop();
    await connection.close();
    await system.stop();
  }
}

export async function benchRouterQuality(): Promise<void> {
  const router = startRouter();
  try {
    await measureQuality(router, await modelFolder());
  } finally {
    router.stop();
  }
}
