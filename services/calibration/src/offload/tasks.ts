// What this service runs on a worker thread.
export { encodedTestRender } from "../runs/render.ts";
export { packageScenariosAsJson, readScenarioFile } from "../scenarios/scenario-file.ts";
