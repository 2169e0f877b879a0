import { localSource, plainSkill, planSelection } from "@skillplane/selector";
import { expect, test } from "vitest";
import { encodeReply } from "./reply.ts";

const AWKWARD = 'with "quotes", \\ and\nbreaks — 茶 \ud83c';
const source = localSource(
  ["brew-tea", "steep-oolong", "pour-tea"].map((name) =>
    plainSkill({ name, summary: `${name} for a tea ceremony ${AWKWARD}`, content: AWKWARD }),
  ),
);

test.for([
  { message: "hello", selected: 0, offered: 0 },
  { message: "a tea ceremony", explicit: ["brew-tea"], minConfidence: 1, selected: 1, offered: 2 },
  { message: "hello", explicit: ["brew-tea", "pour-tea"], selected: 2, offered: 0 },
])("a reply with $selected selected and $offered offered is the JSON of its plan", (given) => {
  const { selected, offered, ...request } = given;
  const { plan, parts } = planSelection(source, { explain: ["steep-oolong"], ...request });
  const reply = { ...plan, position: "7", selectionId: "one" };

  const { body } = encodeReply({ ...reply, parts });

  expect([plan.selected.length, plan.shortlist.length]).toEqual([selected, offered]);
  expect(JSON.parse(Buffer.from(body).toString())).toEqual(reply);
});
