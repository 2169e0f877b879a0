// `npm run python:types`
import { join } from "node:path";
import { startEmbedded } from "../support/systems.ts";
import { generateTypes, pythonWithTools, SOURCE } from "./environment.ts";

const python = await pythonWithTools();
const system = await startEmbedded();
try {
  await generateTypes(python, system.address.url, join(SOURCE, "skillplane"));
} finally {
  await system.stop();
}
