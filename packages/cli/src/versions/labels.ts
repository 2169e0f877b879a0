import type { Client } from "@skillplane/client";
import { CURRENT, orRefuse, parseReference, type SkillLabels } from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { connect } from "../connection/connect.ts";
import { ifMatchOption } from "../terminal/if-match.ts";
import { paragraphs, print } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";

const EXAMPLES = `
Examples:
  skillplane label pdf                       list its labels
  skillplane label pdf production 3          point a label at version 3
  skillplane label pdf production --remove
  skillplane label pdf --hold                keep current where it is
  skillplane label pdf current 2 --hold      move current, and keep it there
  skillplane label pdf --release             let current follow new versions again`;

interface LabelRequest {
  ifMatch?: string;
  remove?: boolean;
  hold?: boolean;
  release?: boolean;
  name: string;
  label: string | undefined;
  version: string | undefined;
}

export function addLabels(program: Command): void {
  program
    .command("label")
    .description("list, set or remove a skill's labels, or hold `current`")
    .argument("<name>")
    .argument("[label]")
    .argument("[version]", "a number, semver, range, digest or another label")
    .addOption(new Option("--remove", "remove the label").conflicts(["hold", "release"]))
    .addOption(new Option("--hold", "keep `current` from following").conflicts("release"))
    .option("--release", "end a hold, and move `current` to the newest version")
    .addOption(ifMatchOption("label NAME"))
    .addHelpText("after", EXAMPLES)
    .action(async (name, label, version, options, command) => {
      const request = { name, label, version, ...options };
      const misuse = misuseOf(request);
      if (misuse) command.error(`error: ${misuse}`);
      const labels = await relabel(connect(), request);
      print(labels, () => describeLabels(labels));
    });

  program
    .command("release")
    .description("let a version through the release gate without its check or approvals (admin)")
    .argument("<ref>", "name@version, or a name for its newest version")
    .requiredOption("--reason <text>", "why, for the audit trail")
    .action(async (ref, { reason }) => {
      const client = connect();
      const parsed = orRefuse(parseReference(ref));
      const skill = await client.getSkill({ ref: parsed.version ? ref : `${ref}@latest` });
      const { name, version } = skill;
      const labels = await client.releaseVersion({ name, version: version.number, reason });
      const outcome = version.gated ? `Released ${skill.ref}.` : `${skill.ref} was not gated.`;
      print(labels, () => paragraphs(outcome, describeLabels(labels)));
    });
}

function misuseOf({ label, version, remove, hold, release }: LabelRequest): string | undefined {
  if ((remove || release) && version) return "--remove and --release take no version";
  if (hold || release) {
    return (label ?? CURRENT) === CURRENT ? undefined : `only "${CURRENT}" can be held`;
  }
  if (remove) return label ? undefined : "name the label to remove";
  return label && !version ? `name the version for "${label}", or add --remove` : undefined;
}

function relabel(client: Client, request: LabelRequest): Promise<SkillLabels> {
  const { name, label, version, ifMatch: etag } = request;
  if (request.hold) return client.holdCurrent({ name, version, etag });
  if (request.release) return client.releaseCurrent({ name, etag });
  if (!label) return client.listLabels({ name });
  return version
    ? client.setLabel({ name, label, version, etag })
    : client.removeLabel({ name, label, etag });
}

function describeLabels({ name, labels, held }: SkillLabels): string {
  const rows = Object.entries(labels).map(([label, number]) => [label, `${name}@${number}`]);
  return paragraphs(
    table(["LABEL", "VERSION"], rows),
    held && `"${CURRENT}" is held: new versions do not move it.`,
  );
}
