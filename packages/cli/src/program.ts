import { Command } from "commander";
import { addBindings } from "./agents/bindings.ts";
import { addAgent } from "./agents/commands.ts";
import { addLint } from "./author/lint.ts";
import { addNew } from "./author/new.ts";
import { addRegister } from "./author/register.ts";
import { addBrowse } from "./browse/commands.ts";
import { addCalibration } from "./calibration/commands.ts";
import { addMcp, addShare } from "./clients/commands.ts";
import { addConnect } from "./coding-agents/command.ts";
import { addEncoder } from "./encoder/command.ts";
import { addEval } from "./evaluate/command.ts";
import { addExamples } from "./examples/command.ts";
import { addExecutions } from "./executions/commands.ts";
import { addStats } from "./executions/stats.ts";
import { addGlossary } from "./glossary/command.ts";
import { addHook } from "./hook/command.ts";
import { addInstall } from "./install/command.ts";
import { addOffers } from "./offers/commands.ts";
import { addPolicy } from "./policy/command.ts";
import { addPull } from "./pull/command.ts";
import { addSelect } from "./select/command.ts";
import { addReplay } from "./select/replay.ts";
import { addServe } from "./serve/command.ts";
import { addSession } from "./sessions/command.ts";
import { addSelections } from "./sessions/selections.ts";
import { addBackup } from "./storage/backup.ts";
import { addDoctor } from "./storage/doctor.ts";
import { addRebuild } from "./storage/rebuild.ts";
import { addSync } from "./sync/command.ts";
import { addAssign } from "./teams/assign.ts";
import { addReview } from "./teams/review.ts";
import { addWaiting } from "./teams/waiting.ts";
import { useJsonOutput } from "./terminal/output.ts";
import { addToken } from "./tokens/command.ts";
import { addExport } from "./transfer/export-command.ts";
import { addImport } from "./transfer/import-command.ts";
import { addArchive } from "./versions/archive.ts";
import { addAudit } from "./versions/audit.ts";
import { addHistory } from "./versions/history.ts";
import { addLabels } from "./versions/labels.ts";
import { addPurge } from "./versions/purge.ts";

/** The build fills this in, from package.json. */
declare const SKILLPLANE_VERSION: string;

const ENVIRONMENT = `
Environment:
  SKILLPLANE_URL      the server (default: http://127.0.0.1:4280)
  SKILLPLANE_TOKEN    a token (default: the owner token of a server on this machine)
  SKILLPLANE_ENCODER  a folder from "encoder pull --out", or off (default: fetched on first use)`;

export function createProgram(): Command {
  // Commander prints the version as soon as it meets the option, before it has read the rest.
  const wantsJson = process.argv.includes("--json");
  const program = new Command("skillplane")
    .description("Version agent skills, and select the right ones for each message.")
    .option("--json", "print one JSON value, and nothing else, on stdout")
    .on("option:json", useJsonOutput)
    .version(wantsJson ? JSON.stringify({ version: SKILLPLANE_VERSION }) : SKILLPLANE_VERSION)
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("(add --help for usage)")
    .addHelpText("after", ENVIRONMENT)
    .exitOverride();

  addServe(program);
  addNew(program);
  addLint(program);
  addRegister(program);
  addImport(program);
  addExport(program);
  addSync(program);
  addPull(program);
  addInstall(program);
  addBrowse(program);
  addHistory(program);
  addLabels(program);
  addWaiting(program);
  addReview(program);
  addAssign(program);
  addPurge(program);
  addArchive(program);
  addAudit(program);
  addSelect(program);
  addReplay(program);
  addSession(program);
  addSelections(program);
  addCalibration(program);
  addExamples(program);
  addGlossary(program);
  addEval(program);
  addConnect(program);
  addHook(program);
  addMcp(program);
  addShare(program);
  addAgent(program);
  addBindings(program);
  addOffers(program);
  addStats(program);
  addExecutions(program);
  addPolicy(program);
  addToken(program);
  addEncoder(program);
  addBackup(program);
  addRebuild(program);
  addDoctor(program);
  return program;
}
