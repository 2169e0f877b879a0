// What this service runs on a worker thread.
export { readForm } from "../caliber/form.ts";
export { encodedInputOf } from "../rest/input.ts";
