import MarkdownIt from "markdown-it";

// With `html` off, the only markup in the output is the parser's own.
const parser = new MarkdownIt({ html: false });
const { rules } = parser.renderer;

// Loading an image would tell its host who reads the skill.
rules.image = (tokens, index) => {
  const alt = parser.utils.escapeHtml(tokens[index]?.content ?? "");
  return `<span class="tag" data-tone="plain">image${alt && `: ${alt}`}</span>`;
};

// A relative link would lead into the console, to wherever the skill's author likes.
rules.link_open = (tokens, index) => {
  const href = parser.utils.escapeHtml(String(tokens[index]?.attrGet("href")));
  return /^https?:\/\//i.test(href)
    ? `<a href="${href}" target="_blank" rel="noreferrer">`
    : `<a title="${href}">`;
};

// A cell's alignment would be a style attribute, which the content security policy forbids.
rules.th_open = () => "<th>";
rules.td_open = () => "<td>";

/** For untrusted text. Raw HTML comes out as the text that it is. */
export function markdownHtml(text: string): string {
  return parser.render(text);
}
