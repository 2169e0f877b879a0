import { setTimeout as sleep } from "node:timers/promises";
import { readMetric } from "../../support/metrics.ts";
import { median, report, timed } from "../measure.ts";
import type { Scene } from "./scene.ts";

const ROUNDS = 3;

/** Restarts the selection service, with the encoder off and on in turn. */
export async function measureStartUp(scene: Scene): Promise<void> {
  const { system, modelFolder, size } = scene;
  async function restart(SKILLPLANE_ENCODER: string): Promise<number> {
    await system.services.selection.stop();
    Object.assign(system.env, { SKILLPLANE_ENCODER });
    return timed(() => system.startService("selection"));
  }

  const [off, on, toMeaning]: number[][] = [[], [], []];
  let encoded = 0;
  for (let round = 0; round < ROUNDS; round++) {
    off.push(await restart("off"));
    on.push(await restart(modelFolder));
    toMeaning.push(await timed(() => untilHybrid(scene)));
    const process = { ...system.address, url: system.services.selection.url };
    encoded += await readMetric(process, 'skillplane_encoder_texts_total{kind="skill"}');
  }
  report(`Restarts of the selection service, ${size} skills`, {
    "to /readyz (ms)": { off: median(off), on: median(on), ratio: median(on) / median(off) },
    "from then to a hybrid answer (ms)": { on: median(toMeaning) },
    "skills' texts encoded": { on: encoded },
  });
}

export async function untilHybrid({ overNats }: Scene): Promise<void> {
  const deadline = performance.now() + 600_000;
  for (;;) {
    const { scorer, warnings } = await overNats.select({ message: "is it ready?" });
    if (scorer.startsWith("hybrid")) return;
    if (performance.now() > deadline) throw new Error(warnings.join(" "));
    await sleep(50);
  }
}
