// A tenant's skills and agents as the event log describes them, and the resolving of references
// such as `pdf@^2`. It is pure, and each service builds its own copy in memory. Start at skill.ts,
// which applies one event to a skill, and then resolve.ts.

export * from "./agent.ts";
export * from "./approval.ts";
export * from "./catalogue.ts";
export * from "./check-validity.ts";
export * from "./current.ts";
export * from "./describe.ts";
export * from "./evals.ts";
export * from "./gated.ts";
export * from "./ownership.ts";
export * from "./preconditions.ts";
export * from "./renames.ts";
export * from "./resolve.ts";
export * from "./skill.ts";
export * from "./uses.ts";
export * from "./version-set.ts";
