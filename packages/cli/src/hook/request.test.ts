import { expect, test } from "vitest";
import { requestIn } from "./request.ts";

const notice = "<task-notification>\n<summary>Tests failed</summary>\n</task-notification>";

test.for([
  notice,
  `\r\n${notice}\n\n${notice}\n`,
  `${notice}\nRead the output file to retrieve the result: /tmp/out`,
  `[SYSTEM NOTIFICATION - NOT USER INPUT]\nA task ended.\n\n${notice}`,
  '<teammate-message teammate_id="a">I fixed the tests.</teammate-message>',
  "<bash-stdout>3 failed</bash-stdout><bash-stderr></bash-stderr>",
  "<subagent_notification>done</subagent_notification>",
  "<bash-notification>Tests failed</bash-notification>",
  "Stop hook feedback:\nThe tests fail.",
  "  ",
])("%j is no request", (prompt) => {
  expect(requestIn(prompt)).toBe("");
});

test.for([
  [`${notice}\nwhy did they fail?`, "why did they fail?"],
  ["<ide_opened_file>tea.md</ide_opened_file> fix my bike", "fix my bike"],
])("in %j the request is what follows the client's text", ([prompt, request]) => {
  expect(requestIn(prompt)).toBe(request);
});

test.for([
  `what does ${notice} mean?`,
  "<task-notification> breaks my parser",
  "<ticket>Fix the form</ticket>",
])("%j is a request as it stands", (prompt) => {
  expect(requestIn(prompt)).toBe(prompt);
});
