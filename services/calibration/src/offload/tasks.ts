// What this service runs on a worker thread.
export { describeRender } from "../runs/render.ts";
export { packageScenariosAsJson, readScenarioFile } from "../scenarios/scenario-file.ts";
