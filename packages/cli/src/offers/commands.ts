import { EVERY_TENANT } from "@skillplane/contracts";
import { type Command, InvalidArgumentError } from "commander";
import { allItems } from "../connection/all-items.ts";
import { connect } from "../connection/connect.ts";
import { describeFinding } from "../terminal/findings.ts";
import { describeGated } from "../terminal/gated.ts";
import { commaList, paragraphs, print } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";

interface Offered {
  from: string;
  ref: string;
}

export function addOffers(program: Command): void {
  program
    .command("offer [name]")
    .description("offer a skill to other tenants; with no skill, list the offers")
    .option("--to <tenants>", "the tenants, or '*' for all", commaList)
    .option("--withdraw", "withdraw the offers to these tenants, or all of them")
    .action(async (name, { to, withdraw }, command) => {
      if (name === undefined) {
        if (to || withdraw) command.error("error: name the skill");
        return listOffers();
      }
      if (!to && !withdraw) command.error("error: say whom to offer it to, with --to");
      const client = connect();
      const offer = await (to && !withdraw
        ? client.offerSkill({ name, to })
        : client.withdrawOffer({ name, to }));
      print(offer, () => `${offer.name} is offered to ${recipients(offer.to)}.`);
    });

  program
    .command("adopt")
    .description("copy a version of a skill that another tenant offers")
    .argument("<tenant/ref>", "such as platform/pdf-tools or platform/pdf-tools@^2", parseOffered)
    .option("--as <name>", "give the copy another name")
    .option("--merge", "version a skill that was edited here, or came from elsewhere (admins)")
    .option("--allow-secrets", "store what looks like a secret but is none (admins)")
    .action(async (offered, options) => {
      const skill = await connect().adoptSkill({ ...offered, ...options });
      print(skill, () =>
        paragraphs(
          `${skill.ref} (${skill.outcome}), from ${offered.from}/${offered.ref}`,
          skill.findings.map(describeFinding).join("\n"),
          describeGated([{ ...skill.version, ref: skill.ref }]),
        ),
      );
    });
}

async function listOffers(): Promise<void> {
  const client = connect();
  const received = await allItems(client.listOffers, "offers");
  const made = await allItems(client.listOffersMade, "offers");

  const receivedRows = received.map((row) => [`${row.from}/${row.name}`, row.semver, row.summary]);
  const madeRows = made.map(({ name, to }) => [name, recipients(to)]);
  print({ received, made }, () =>
    paragraphs(
      received.length > 0
        ? table(["OFFERED TO YOU", "VERSION", "SUMMARY"], receivedRows)
        : "Nothing is offered to you.",
      made.length > 0 && table(["OFFERED BY YOU", "TO"], madeRows),
    ),
  );
}

function recipients(to: readonly string[]): string {
  return to.includes(EVERY_TENANT) ? "every tenant" : to.join(", ") || "nobody";
}

function parseOffered(written: string): Offered {
  const [, from, ref] = /^([^/]+)\/(.+)$/.exec(written) ?? [];
  if (from && ref) return { from, ref };
  throw new InvalidArgumentError("Write the tenant, a slash and the skill, as `offer` lists them.");
}
