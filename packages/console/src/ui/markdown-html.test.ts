import fc from "fast-check";
import { expect, test } from "vitest";
import { markdownHtml } from "./markdown-html.ts";

test("only a web address becomes a link", () => {
  const html = markdownHtml("[a](https://example.com/a) [b](/settings) [c](javascript:alert(1))");

  expect(html.match(/href="[^"]*"/g)).toEqual(['href="https://example.com/a"']);
});

test("no text yields an element or an attribute that could load or run anything", () => {
  const pieces = fc.constantFrom(
    ...["<script>", "<img src=x>", '" onclick="', "![", "[", "](", ")", "http://a/", "javascript:"],
    ...["\n", "\n\n", "```", "`", "*", "&lt;", "a", " ", "|a|\n|:-:|\n", "[a]: ", "<", ">"],
  );
  const harmless =
    /<\/?(p|br|hr|em|strong|code|pre|ul|li|blockquote|table|thead|tbody|tr|th|td|a|span)( (class|data-tone|title|target|rel)="[^"<>]*"| href="http:[^"<>]*")*>/g;

  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 30, size: "max" }), (parts) => {
      expect(markdownHtml(parts.join("")).replace(harmless, "")).not.toContain("<");
    }),
    { seed: 1, numRuns: 500 },
  );
});
