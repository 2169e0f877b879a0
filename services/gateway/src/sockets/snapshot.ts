import type { Operations, Output } from "@skillplane/contracts";

/** The skills area in the shape that agent-runtimes clients read. */
export function snapshotMessage({ session, skills }: Output<Operations["getSkillsArea"]>): object {
  return {
    version: "1.0",
    type: "agent.snapshot",
    agentId: session.session,
    timestamp: new Date().toISOString(),
    payload: {
      session,
      codemodeStatus: {
        skills: skills.map(({ name, description, tags, hasScripts, hasResources, status }) => ({
          id: name,
          name,
          description,
          tags,
          has_scripts: hasScripts,
          has_resources: hasResources,
          status,
        })),
      },
    },
  };
}
