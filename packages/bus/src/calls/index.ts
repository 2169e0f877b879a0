export type { Requester } from "../bus.ts";
export * from "./call.ts";
export * from "./parcel.ts";
export * from "./protocol.ts";
