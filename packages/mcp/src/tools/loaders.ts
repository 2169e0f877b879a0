import { Problem } from "@skillplane/contracts";
import { z } from "zod";
import type { McpOptions } from "../options.ts";
import { pagesOf } from "./pages.ts";
import { defineTool, type Tool } from "./tool.ts";

const ref = z
  .string()
  .describe("The skill's name or reference, as the prompt or the shortlist gives it.");
const page = z.int().min(1).optional().describe("Which page of a long text. The default is 1.");

export function loadSkillTool({ client, agent, hook }: McpOptions): Tool {
  return defineTool({
    name: "load_skill",
    description: "Read a skill's full instructions, and the paths of its other files.",
    schema: z.object({ ref, page }),
    session: "joins",
    call: async (input, session) => {
      const skill = await client.loadSkill({ ref: input.ref, agent, session });
      const { ref, files } = skill;
      const content = hook ? await hook.present(client, skill) : skill.content;
      const text = files.length > 0 ? `${content}\nFiles:\n${files.join("\n")}` : content;
      return pageWithNote(text, ref, input.page);
    },
  });
}

export function readResourceTool({ client, agent }: McpOptions): Tool {
  return defineTool({
    name: "read_skill_resource",
    description: "Read one of a skill's files.",
    schema: z.object({ ref, path: z.string().describe("The file's path within the skill."), page }),
    call: async ({ page, ...file }) => {
      const { ref, path, size, encoding, content } = await client.readSkillResource({
        ...file,
        agent,
      });
      if (encoding !== "utf-8") return [`${path} is a binary file of ${size} bytes.`];
      return pageWithNote(content, ref, page);
    },
  });
}

/** The note names the exact version, so that a release between two calls cannot mix two texts. */
function pageWithNote(text: string, exactRef: string, number = 1): string[] {
  const pages = pagesOf(text);
  const page = pages[number - 1];
  if (page === undefined) {
    throw new Problem("invalid_input", `There is no page ${number}. The last is ${pages.length}.`);
  }
  if (pages.length === 1) return [page];

  const next =
    number < pages.length
      ? `To read on, call this tool again with "ref": "${exactRef}" and "page": ${number + 1}.`
      : "That is the end.";
  return [page, `\n[Page ${number} of ${pages.length}. ${next}]`];
}
