import { attachments, type SelectedSkill, type SelectionPlan } from "@skillplane/contracts";
import { shortlistPrompt } from "@skillplane/selector/prompt";
import { z } from "zod";
import type { McpOptions } from "../options.ts";
import { PAGE_BYTES } from "./pages.ts";
import { brief, defineTool, type Tool } from "./tool.ts";

/**
 * A selection is not paged, since asking again would count as another turn. A skill past this
 * budget is given as its summary, for `load_skill`. The rest of the page is for the shortlist.
 */
const BUDGET = { characters: PAGE_BYTES - 2000 };

export function selectTool({ client, agent }: McpOptions): Tool {
  return defineTool({
    name: "select_skills",
    description:
      "Find the skills that apply to a request, with their instructions. Call it before a task.",
    schema: z.object({
      message: z.string().describe("The user's request, in their own words."),
      attachments: attachments.optional().describe("The files that came with the request."),
    }),
    session: "starts",
    call: async (input, session) => {
      const plan = await client.select({ ...input, agent, session, budget: BUDGET });
      return [withinOnePage(plan) || "No skill applies to this request."];
    },
  });
}

/** The budget counts characters, not bytes, and leaves out summaries and the shortlist. */
function withinOnePage(plan: SelectionPlan): string {
  const briefShortlist = shortlistPrompt(
    plan.shortlist.map(({ ref, summary }) => ({ ref, summary: brief(summary) })),
    "To load one, call load_skill with its reference.",
  );
  const fitting = [plan.prompt + plan.shortlistPrompt, plan.prompt + briefShortlist].find(
    (text) => Buffer.byteLength(text) <= PAGE_BYTES,
  );
  return fitting ?? referencesTo(plan.selected) + briefShortlist;
}

function referencesTo(selected: readonly SelectedSkill[]): string {
  if (selected.length === 0) return "";
  const lines = selected.map(({ ref }) => `- ${ref}\n`).join("");
  return `These skills apply to this request. Call load_skill with each before you start.\n${lines}`;
}
