import { gatherEvidence, localSources, plainSkill } from "@skillplane/selector";
import { scenarioOf } from "@skillplane/skill-format";
import { startMockModel } from "@skillplane/test-servers";
import { expect, onTestFinished, test } from "vitest";
import { ModelOptimiser } from "./optimiser.ts";

test.for([
  ["shown with an operator's scenario", false, " It said: Cannot read 'my usual'"],
  ["left out if it may quote an end user's report", true, ""],
])("the provider's message is %s", async ([, fromReport, said]) => {
  const server = await startMockModel();
  onTestFinished(server.stop);
  server.replies.push({ status: 400, body: { error: { message: "Cannot read 'my usual'" } } });
  const endpoint = { url: server.url, model: "m", timeoutMs: 10_000, tokens: 5000 };
  const tea = plainSkill({ name: "tea", summary: "Brew tea." });
  const scenario = scenarioOf("tea", {
    kind: "selection",
    message: "my usual",
    shouldSelect: true,
  });
  const scenarios = [{ ...scenario, fromReport }];
  const optimiser = new ModelOptimiser(endpoint, tea, []);

  await optimiser.propose(gatherEvidence({ sourceWith: localSources([tea]), scenarios }));

  expect(optimiser.remarks).toEqual([`The model's endpoint answered 400.${said}`]);
});
