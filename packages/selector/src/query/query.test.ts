import { describe, expect, test } from "vitest";
import { messageTexts } from "../meaning/texts.ts";
import { loaded, OFFICE, selectorOf, served } from "../testing/planning.ts";

const select = selectorOf(OFFICE);
const scoreOf = (name, message, request = {}) =>
  select(message, { explain: [name], ...request }).explained[0].score;

describe("a typo", () => {
  test.for([
    ["write a postmortm", "write a postmortem", "postmortem"],
    ["add fromulas to my spredsheat", "add formulas to my spreadsheet", "sheets"],
    ["draft relaese notes", "draft release notes", "release-notes"],
  ])("in %j scores as the right spelling does", ([typed, meant, name]) => {
    expect(loaded(select(typed))).toEqual([name]);
    expect(scoreOf(name, typed)).toBeCloseTo(scoreOf(name, meant), 0);
  });

  test("is quoted as it was typed", () => {
    expect(select("a postmortm").selected[0].reasons[0].matched).toBe("postmortm");
  });

  test("is never read into a real word", () => {
    expect(scoreOf("slides", "glide the duck")).toBe(0);
  });
});

describe("a link", () => {
  test("says nothing by its host or its path", () => {
    expect(scoreOf("github", "it crashes, see https://github.com/acme/issues/pull/7?x=a")).toBe(0);
  });

  test("still tells the type of the file that it points to", () => {
    expect(served(select("summarise https://example.com/files/q3.pdf?dl=1"))).toEqual(["pdf"]);
  });

  test.for([
    "https://example.com/docs/guide.html#setup",
    "https://example.com/a/blob/main/site.css",
  ])("to the web page %s tells no type", (link) => {
    const among = selectorOf([...OFFICE, { name: "html-css", summary: "Write HTML and CSS." }]);

    expect(served(among(`summarise ${link}`))).toEqual([]);
  });
});

test("one everyday word among many may have another sense, and loads nothing", () => {
  const among = selectorOf([...OFFICE, { name: "compass", summary: "Manage Compass tickets." }]);

  expect(loaded(among("compass bearings drift wildly whenever our boat passes a bridge"))).toEqual(
    [],
  );
  expect(loaded(among("close the Compass tickets that nobody has touched since March"))).toEqual([
    "compass",
  ]);
});

test("another language's function words match nothing", () => {
  const among = selectorOf([
    ...OFFICE,
    { name: "dice", summary: "Roll a die." },
    { name: "urlaub", summary: "Plant den Urlaub und die Anreise mit der Bahn." },
  ]);

  expect(among("Wie hoch ist die Zugspitze und der Brocken?").considered).toEqual([]);
  expect(loaded(among("Ich will mit der Bahn in den Urlaub"))).toEqual(["urlaub"]);
  expect(loaded(among("roll a die"))).toEqual(["dice"]);
});

describe("a skill that the user rules out", () => {
  test.for([
    "draft release notes without the release-notes skill",
    "Don’t use the Release Notes skill, just draft release notes",
    "draft release notes, but do not use $release-notes",
    "draft release notes without using `release-notes`",
    "skip the skill release_notes and draft release notes",
    "draft release notes without my **release-notes** skill",
    "draft release notes without the release-notes and pdf skills",
    "don't use the pdf or the release-notes skill to draft release notes",
    "draft release notes; don't use $pdf or `$release-notes`",
    "draft release notes, but don't use /release-notes.",
    "draft release notes without the /release-notes skill",
    "release notes, aber ohne den release-notes Skill",
  ])("in %j is neither loaded, offered nor carried", (message) => {
    const plan = select(message, { carry: ["release-notes"], explain: ["release-notes"] });

    expect(served(plan)).not.toContain("release-notes");
    expect(plan.explained[0].why).toBe("the message rules it out");
  });

  test.for([
    "draft release notes without jargon",
    "no just use the release-notes skill",
    "why not use the release-notes skill",
    "use the release-notes skill, not the pdf skill",
    "why did it not use the release-notes skill? Draft release notes",
  ])("is not this one in %j", (message) => {
    expect(loaded(select(message))).toEqual(["release-notes"]);
  });

  test("stays when the runtime pins it", () => {
    expect(loaded(select("without the pdf skill", { pinned: ["pdf"] }))).toEqual(["pdf"]);
  });
});

test.for([
  [{ name: "report.pdf" }, "pdf"],
  [{ name: "C:\\slides\\REPORT.PDF" }, "pdf"],
  [{ name: "scan", type: "application/pdf; qs=0.5" }, "pdf"],
  [{ name: "q3.xlsx", type: "application/octet-stream" }, "sheets"],
])("the attachment %j serves %s", ([attachment, name]) => {
  expect(served(select("Summarise this"))).toEqual([]);
  expect(served(select("Summarise this", { attachments: [attachment] }))).toEqual([name]);
});

describe("a request with a paste", () => {
  const REQUEST = "could you write a postmortem of this outage?";
  const log = Array.from({ length: 60 }, (_, n) => `10:${n}:07 ERROR github pull #${n} failed`);
  const prose = Array.from({ length: 12 }, (_, n) =>
    `${"Winter Spring Summer Autumn".split(" ")[n % 4]} came late to the valley that year. `.repeat(
      6,
    ),
  );

  describe.for([
    ["a log", log.join("\n")],
    ["prose", prose.join("\n\n")],
  ])("of %s", ([, paste]) => {
    test.for([
      ["before", `${REQUEST}\n\n${paste}`],
      ["after", `${paste}\n\n${REQUEST}`],
      ["inside", `${paste}\n\n${REQUEST}\n\n${paste}`],
    ])("is found %s it, and is also encoded alone", ([, message]) => {
      expect(loaded(select(message))).toEqual(["postmortem"]);
      expect(messageTexts({ message })[1]).toBe(REQUEST);
    });
  });

  test("is found in the middle of a paragraph", () => {
    const message = `${prose.join("")}${REQUEST} ${prose.join("")}`;

    expect(loaded(select(message))).toEqual(["postmortem"]);
  });
});

test.for(["without ", "not the ", "https://", "www.a/", "a-", "please. ", "\n"])(
  "the longest message, of %j, gets an answer",
  (piece) => {
    expect(select(piece.repeat(256_000 / piece.length)).selected).toEqual([]);
  },
);
