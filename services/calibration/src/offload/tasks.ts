// What this service runs on a worker thread.
export { describeRender } from "../runs/render.ts";
export { readScenarioFile } from "../scenarios/scenario-file.ts";
