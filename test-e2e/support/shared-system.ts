import type { TestProject } from "vitest/node";
import { type Address, startEmbedded, startRealStack } from "./systems.ts";

declare module "vitest" {
  interface ProvidedContext {
    system: Address;
  }
}

/** Starts the one system that a project's tests share. Each test has a tenant of its own. */
export default async function setup(project: TestProject) {
  const system = await (project.name === "embedded" ? startEmbedded() : startRealStack());
  project.provide("system", system.address);
  return () => system.stop();
}
