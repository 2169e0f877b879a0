export * from "./catalogue.ts";
export * from "./describe.ts";
export * from "./resolve.ts";
export * from "./skill.ts";
