import {
  type Input,
  type Operations,
  operations,
  parseInput,
  type SelectReply,
  selectionMode,
} from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { connect } from "../connection/connect.ts";
import { commaList, paragraphs, print, wholeNumber } from "../terminal/output.ts";
import { readStandardInput } from "../terminal/standard-input.ts";
import { type TreeOptions, withLocalTree } from "../transfer/tree-options.ts";
import { describePlan } from "./describe.ts";
import { attachmentOption, fraction } from "./options.ts";

type SelectInput = Input<Operations["select"]>;

export function addSelect(program: Command): void {
  withLocalTree(program.command("select"), ["session", "agent", "label"])
    .description("show which skills a message selects, and why")
    .argument("<message...>", "the message, or - to read it from stdin")
    .addOption(new Option("--mode <mode>").choices(selectionMode.options))
    .option("--explicit <refs>", "skills that the user asked for", commaList)
    .option("--pinned <refs>", "skills that are always on", commaList)
    .option("--carry <refs>", "skills in use from the turn before", commaList)
    .option("--tools <names>", "the tools that the runtime has", commaList)
    .option("--agent <agent>", "choose among an agent's skills, as name or name@3")
    .option("--label <label>", "choose among the versions with this label")
    .option("--session <id>", "select in a session, and record the selection")
    .option("--turn <name>", "in a session, calls with the same turn count once")
    .addOption(attachmentOption())
    .option("--min-confidence <0..1>", "the confidence at which a skill loads", fraction)
    .option("--why-not <names>", "explain the result for these skills", commaList)
    .option("--skills <count>", "the most skills to select", wholeNumber)
    .option("--shortlist <count>", "the most skills to offer", wholeNumber)
    .option("--characters <count>", "the budget for the prompt", wholeNumber)
    .option("--prompt", "print the section for the system prompt")
    .action(async (words, options) => {
      const { dir, prefix, exclude, ...selection } = options;
      const { whyNot, attachment, skills, shortlist, characters, prompt, ...rest } = selection;
      const given = words.join(" ");
      const message = given === "-" ? await readStandardInput() : given;
      const request = {
        message,
        ...rest,
        attachments: attachment,
        explain: whyNot,
        budget: { skills, shortlist, characters },
      };
      const reply = await (dir
        ? selectLocally(dir, { prefix, exclude }, request)
        : connect().select(request));

      const record = reply.selectionId && `Recorded as ${reply.selectionId}`;
      print(reply, () => (prompt ? reply.prompt : paragraphs(describePlan(reply), record)));
    });
}

async function selectLocally(
  dir: string,
  tree: TreeOptions,
  request: SelectInput,
): Promise<SelectReply> {
  const { localSource, planSelection } = await import("@skillplane/selector");
  const { readLocalSkills } = await import("./local-skills.ts");
  const { localVectors } = await import("./local-vectors.ts");
  const { withLocalEncoder } = await import("../encoder/local.ts");
  const { mode = "auto", ...checked } = parseInput(operations.select.input, request);
  const { skills, warnings } = await readLocalSkills([dir], tree);
  const meaning =
    mode === "auto"
      ? await withLocalEncoder((local) => localVectors(local, skills, checked))
      : { warnings: [] };
  const { plan } = planSelection(localSource(skills, meaning.vectors), { ...checked, mode });
  return { ...plan, warnings: [...warnings, ...plan.warnings, ...meaning.warnings], position: "" };
}
