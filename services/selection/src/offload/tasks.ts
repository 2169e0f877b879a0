// What this service runs on a worker thread.
export { encodedResource } from "../reading/resource.ts";
