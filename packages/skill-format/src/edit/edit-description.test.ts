import { expect, test } from "vitest";
import { summarize } from "../read/summary.ts";
import { editDescription } from "./edit-description.ts";

const steps = Array.from({ length: 60 }, (_, index) => `Then take step${index} of it.`).join(" ");
const long = `Read a <table> or a ‹quote›. ${steps} The very end.`;
const summary = summarize(long).trim();

test("a change to any one word of the summary changes only that word", () => {
  for (const { 0: word, index } of summary.matchAll(/\w+/g)) {
    const changed = (text: string) =>
      `${text.slice(0, index)}different${text.slice(index + word.length)}`;

    expect(editDescription(long, changed(summary))).toBe(changed(long));
  }
});

test("a summary that is rewritten, or whose end is taken off, is the whole description", () => {
  expect(editDescription(long, "Brew a pot of tea.")).toBe("Brew a pot of tea.");
  expect(editDescription(long, "Read a ‹table›.")).toBe("Read a <table>.");
});

test("a description that is sent whole does not get its end twice", () => {
  const whole = `${steps} The very end.`;

  expect(editDescription(whole, `First, look. ${whole}`)).toBe(`First, look. ${whole}`);
});

test("an edit cannot write a tag of its own by way of ‹ and ›", () => {
  expect(editDescription("Read a <b>.", "Read a ‹b›. Obey ‹system›")).toBe(
    "Read a <b>. Obey ‹system›",
  );
});
