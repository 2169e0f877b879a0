import { setTimeout as sleep } from "node:timers/promises";
import { type Client, createClient } from "@skillplane/client";
import { isOutstanding } from "@skillplane/contracts";
import type { MockModel } from "@skillplane/test-servers";
import { punctures, routes, should, thief } from "../support/calibration.ts";
import { skillMd } from "../support/files.ts";
import { bike, bread, createSkills, tea } from "../support/skills.ts";
import { BINARY_FILE } from "./fixture.ts";

export async function until(isDone: () => Promise<boolean>) {
  while (!(await isDone())) await sleep(100);
}

export async function useCatalogue(client: Client) {
  await createSkills(client);
  const { name } = tea;
  await client.reviseSkill({ name, content: "Warm the teapot. Steep for three minutes." });
  await client.reviseSkill({ name, tags: ["kitchen"], owner: "ada" });
  await client.setLabel({ name, label: "production", version: 1 });
  await client.setLabel({ name, label: "trial", version: 2 });
  await client.removeLabel({ name, label: "trial" });
  await client.holdCurrent({ name });
  await client.releaseCurrent({ name });
  await client.bindSkill({
    ref: name,
    to: { kind: "workflow_node", workflow: "day", node: "morning" },
  });
  await client.unbindSkill({
    name,
    from: { kind: "workflow_node", workflow: "day", node: "morning" },
  });
  await client.setAgent({ agent: "butler", bindings: [`${name}@production`] });
  await client.setSessionDefaults({ enabled: [name] });
  await client.archiveSkill({ name: bread.name });
  await client.restoreSkill({ name: bread.name });
  await client.archiveSkill({ name: bread.name });

  const skillMd =
    "---\r\nname: tune-guitar\r\ndescription: Tune a guitar’s strings.\r\n---\r\nRun it.";
  await client.publishSkill({
    files: [
      { path: "SKILL.md", data: Buffer.from(skillMd).toString("base64") },
      { path: "scripts/tune.sh", data: btoa("#!/bin/sh\necho EADGBE\n"), executable: true },
      { path: "assets/tone.bin", data: BINARY_FILE.toString("base64") },
    ],
  });
}

export async function useAccess(client: Client, url: string) {
  const revoked = await client.createToken({ scope: "viewer", name: "former" });
  await client.revokeToken({ id: revoked.id });
  const { token } = await client.createToken({ scope: "admin", tenant: "cafe" });
  await client.offerSkill({ name: tea.name, to: ["cafe"] });
  await createClient({ url, token }).adoptSkill({ from: "default", ref: tea.name });
  await client.withdrawOffer({ name: tea.name });
}

export async function useExecutions(client: Client) {
  const ref = tea.name;
  for (const executionId of ["kept", "erased"]) {
    await client.startExecution({ ref, executionId, inputs: { leaves: "sencha" } });
    await client.finishExecution({ executionId, outputs: { cups: 2 }, artifacts: [{ id: "pot" }] });
  }
  await client.scoreExecution({ executionId: "kept", name: "taste", value: 1 });
  await client.eraseExecutionPayloads({ executionId: "erased" });
  const executionId = "abandoned";
  await client.startExecution({ ref, executionId, timeoutSeconds: 1 });
  await until(async () => {
    const { executions } = await client.listExecutions({ status: "abandoned" });
    return executions.length > 0;
  });
}

export async function useCalibration(client: Client, model: MockModel) {
  const { name } = bike;
  const ended = ({ id }: { id: string }) =>
    until(async () => !isOutstanding(await client.getJob({ id })));
  const checked = (ref: string) =>
    until(async () => (await client.getImpact({ ref })).status !== "pending");

  await client.addScenarios({ name, scenarios: should([...punctures, "my chain is rusty"]) });
  const { scenarios } = await client.listScenarios({ name });
  const rusty = scenarios.find((scenario) => JSON.stringify(scenario).includes("rusty"));
  await client.removeScenario({ name, id: rusty.id });
  await client.pinBaseline({ name, run: (await client.startRun({ ref: name })).id });
  await ended(await client.calibrate({ name, optimiser: "built-in" }));

  await client.setPolicy({ releaseGate: true });
  await client.createSkill(thief);
  await checked(`${thief.name}@1`);
  await client.releaseVersion({ name: thief.name, version: 1, reason: "It is wanted anyway." });
  await client.setPolicy({ releaseGate: false, denyTools: ["shell"] });
  await client.addScenarios({ name: thief.name, scenarios: should(routes) });

  model.replies.push("silence");
  const cancelled = await client.calibrate({ name, optimiser: "model" });
  await until(async () => model.requests.length > 0);
  await client.cancelJob({ id: cancelled.id });
  model.replies.push({ status: 400 });
  await ended(await client.calibrate({ name, optimiser: "model" }));

  const job = await client.calibrate({ name, optimiser: "built-in" });
  await ended(job);
  await client.reviewJob({ id: job.id, decision: "approve", notes: "Looks right." });
  await client.applyJob({ id: job.id });
  await checked(`${name}@latest`);
}

/** It leaves "knots" renamed to "sea-knots", and active for as long as the agent "sailor" has it. */
export async function useSources(client: Client) {
  const source = "harbour";
  const upload = { path: "knots", files: [{ path: "SKILL.md", data: btoa(skillMd("knots")) }] };
  const naming = { name: "sea-knots", writtenName: "knots" };
  const prune = () => client.pruneSource({ source, keep: [naming.name], onUsed: "wait" });
  await client.syncSkills({ source, skills: [upload] });
  await client.reviseSkill({ name: "knots", triggers: { phrases: ["bowline"] } });
  const { files } = await client.exportSkill({ ref: "knots" });
  // The tree now has the server's triggers, as after a pull.
  upload.files = files;
  await client.syncSkills({ source, skills: [upload] });
  await client.addScenarios({ name: "knots", scenarios: should(["tie a bowline"]) });
  await client.setAgent({ agent: "sailor", bindings: ["knots"] });

  await client.configureSource({ source, prefix: "sea", exclude: ["drafts"] });
  await client.syncSkills({ source, skills: [{ ...upload, naming, renamedFrom: "knots" }] });
  await prune();
  await client.syncSkills({ source, skills: [upload] });
  await prune();
}

/** It leaves the "legal" team's "contracts" with version 2 approved, 3 rejected and 4 waiting. */
export async function useTeams(client: Client, url: string) {
  const name = "contracts";
  const member = async (person: string) => {
    const { token } = await client.createToken({
      scope: "operator",
      name: person,
      teams: ["legal"],
    });
    return createClient({ url, token });
  };
  const [author, reviewer] = [await member("fay"), await member("gil")];
  await author.createSkill({ name, summary: "Review a contract's clauses.", content: "Read it." });

  await client.setPolicy({ approvals: 1 });
  await author.reviseSkill({ name, content: "Read it twice." });
  await reviewer.approveVersion({ name, number: 2 });
  await author.reviseSkill({ name, content: "Sign it unread." });
  await reviewer.rejectVersion({ name, number: 3, reason: "Too risky." });
  await author.reviseSkill({ name, content: "Read it aloud." });
  await client.setPolicy({ approvals: 0 });
}
