export * from "./agent.ts";
export * from "./catalogue.ts";
export * from "./describe.ts";
export * from "./gated.ts";
export * from "./lineup.ts";
export * from "./resolve.ts";
export * from "./skill.ts";
export * from "./uses.ts";
