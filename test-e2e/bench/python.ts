import { fileURLToPath } from "node:url";
import { pythonWithTools, SOURCE } from "../python/environment.ts";
import { asks, createSkills } from "../support/skills.ts";
import { startEmbedded } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";
import { report } from "./measure.ts";

const SCRIPT = fileURLToPath(new URL("python_client.py", import.meta.url));

/** What the Python client adds to a bare httpx call. Few skills keep the server's share small. */
export async function benchPython() {
  const python = await pythonWithTools();
  const system = await startEmbedded();
  try {
    const tenant = await createTenant(system.address);
    await createSkills(tenant.client);
    const output = await python([SCRIPT, asks.tea], { env: { ...tenant.env, PYTHONPATH: SOURCE } });
    report("A selection from Python", JSON.parse(output));
  } finally {
    await system.stop();
  }
}
