import { allPages } from "@skillplane/client";
import {
  formatBytes,
  type SkillFilter,
  type SkillHead,
  type SkillInfo,
} from "@skillplane/contracts";
import { type Command, Option } from "commander";
import { allItems } from "../connection/all-items.ts";
import { connect } from "../connection/connect.ts";
import { loadForHook } from "../hook/load.ts";
import { describeFinding } from "../terminal/findings.ts";
import { paragraphs, print, warn } from "../terminal/output.ts";
import { sourceFilterOption, teamFilterOption } from "../terminal/ownership-options.ts";
import { fields, table } from "../terminal/table.ts";

const PAGE = 500;
const RESULTS_SHOWN = 20;

export function addBrowse(program: Command): void {
  withFilters(program.command("list"))
    .description("list skills")
    .action(async (filter) => {
      const client = connect();
      const skills = await allItems((page) => client.listSkills({ ...filter, ...page }), "skills");
      const hint = Object.keys(filter).length > 0 ? "" : " Add some with `skillplane import PATH`.";
      print({ skills }, () => skillTable(skills) ?? `No skills.${hint}`);
    });

  withFilters(program.command("search"))
    .description("find skills by words, prefixes, a near spelling or meaning")
    .argument("<words...>")
    .action(async (words, filter) => {
      const client = connect();
      const query = words.join(" ");
      const pages = await allPages((cursor) =>
        client.search({ query, ...filter, limit: PAGE, cursor }),
      );
      const skills = pages.flatMap((page) => page.skills);
      const more = skills.length - RESULTS_SHOWN;
      const warnings = [...new Set(pages.flatMap((page) => page.warnings))];
      warn(...warnings);
      print({ skills, scorer: pages[0]?.scorer, warnings }, () =>
        paragraphs(
          skillTable(skills.slice(0, RESULTS_SHOWN)) ?? `No skill matches "${query}".`,
          more > 0 && `${more} weaker matches are left out; --json lists them.`,
        ),
      );
    });

  program
    .command("info <ref>")
    .description("show a skill")
    .action(async (ref) => {
      const skill = await connect().getSkill({ ref });
      print(skill, () => describeSkill(skill));
    });

  program
    .command("load")
    .description("print a skill's instructions and the paths of its other files, or one of those")
    .argument("<ref>")
    .argument("[path]", "one of the skill's text files")
    .option("--agent <agent>", "only this agent's skills, at its versions")
    .option("--session <id>", "the session whose model loads it, which then carries it")
    .option("--for-hook <id>", "also cache its files, and tell the hook of this client's session")
    .action(async (ref, path, { agent, session, forHook }) => {
      const client = connect();
      if (path === undefined) {
        const skill = await client.loadSkill({ ref, agent, session });
        const section = forHook && (await loadForHook(client, skill.ref, forHook));
        return print(skill, () => (section ? withPlainLineEnds(section) : describeLoaded(skill)));
      }
      const file = await client.readSkillResource({ ref, path, agent });
      print(file, () =>
        file.encoding === "utf-8"
          ? withPlainLineEnds(file.content)
          : `${file.path} is a binary file. \`skillplane export ${file.ref} --out DIR\` writes it.`,
      );
    });
}

function describeLoaded({ content, files }: { content: string; files: string[] }): string {
  return paragraphs(
    withPlainLineEnds(content),
    files.length > 0 && `Files (add a path to this command to print one):\n${files.join("\n")}`,
  );
}

/** Turns CRLF into LF, since the terminal output treats a carriage return as unprintable. */
function withPlainLineEnds(text: string): string {
  return text.replaceAll("\r\n", "\n").trimEnd();
}

function withFilters(command: Command): Command<[], SkillFilter> {
  return command
    .addOption(new Option("--status <status>").choices(["active", "archived", "all"]))
    .option("--category <category>", "only skills of this category")
    .option("--tag <tag>", "only skills with this tag")
    .addOption(teamFilterOption())
    .addOption(sourceFilterOption());
}

function skillTable(skills: readonly SkillHead[]): string | undefined {
  if (skills.length === 0) return undefined;
  const hasTeams = skills.some(({ team }) => team !== null);
  const rows = skills.map(({ name, status, version, team, summary }) => [
    status === "archived" ? `${name} (archived)` : name,
    versionCell(version),
    ...(hasTeams ? [team ?? "-"] : []),
    summary,
  ]);
  return table(["NAME", "VERSION", ...(hasTeams ? ["TEAM"] : []), "SUMMARY"], rows);
}

function versionCell({ semver, purged, gated }: SkillHead["version"]): string {
  if (purged) return `${semver} (purged)`;
  return gated ? `${semver} (gated)` : semver;
}

function describeSkill(skill: SkillInfo): string {
  const { version } = skill;
  const files = skill.files.map(({ path, size, executable }) => [
    formatBytes(size),
    executable ? `${path} (executable)` : path,
  ]);
  return paragraphs(
    `${skill.ref}\n${skill.description}`,
    fields({
      Summary: skill.summary === skill.description ? undefined : skill.summary,
      Status: skill.status,
      Version: [version.semver, ...version.labels].join(", "),
      Gated: version.whyGated,
      Digest: `sha256:${version.digest}`,
      Made: `${version.createdAt} by ${version.author} (${version.cause})`,
      From: version.origin && describeOrigin(version.origin),
      Team: skill.team,
      Source: skill.source,
      Category: skill.category,
      Tags: skill.tags.join(", "),
      Owner: skill.owner,
      "Allowed tools": skill.allowedTools.join(", "),
      "Required tools": skill.requiredTools.join(", "),
      "Depends on": skill.dependsOn.join(", "),
      Selected: skill.implicit ? undefined : "only when named",
    }),
    table(["SIZE", "FILE"], files),
    skill.findings.map(describeFinding).join("\n"),
  );
}

function describeOrigin(origin: NonNullable<SkillInfo["version"]["origin"]>): string {
  return origin.kind === "tenant"
    ? `${origin.tenant}/${origin.name}@${origin.number}`
    : [origin.repository, origin.path, origin.commit].filter(Boolean).join(" ");
}
