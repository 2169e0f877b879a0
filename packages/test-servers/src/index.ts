export { freePort } from "./free-port.ts";
export * from "./mock-model.ts";
export * from "./servers.ts";
