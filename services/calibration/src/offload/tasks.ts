// What this service runs on a worker thread.
export { packageScenariosAsJson, readScenarioFile } from "../scenarios/scenario-file.ts";
