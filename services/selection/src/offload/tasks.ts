// What this service runs on a worker thread.
export { encodedRender } from "../reading/rendering.ts";
