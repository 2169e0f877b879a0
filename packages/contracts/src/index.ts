export * from "./limits.ts";
export * from "./problem.ts";
export * from "./selection/plan.ts";
export * from "./skills/name.ts";
export * from "./skills/version.ts";
