import MarkdownIt from "markdown-it";

/** The console's address for a relative link, if it has one. */
export type ResolveLink = (href: string) => string | undefined;

// With `html` off, the only markup in the output is the parser's own.
const parser = new MarkdownIt({ html: false });
const { rules } = parser.renderer;
const { escapeHtml } = parser.utils;

// Loading an image would tell its host who reads the skill.
rules.image = (tokens, index) => {
  const alt = escapeHtml(tokens[index]?.content ?? "");
  return `<span class="tag" data-tone="plain">image${alt && `: ${alt}`}</span>`;
};

// Left as written, a relative link would lead to wherever in the console the skill's author likes.
rules.link_open = (tokens, index, _options, env) => {
  const href = String(tokens[index]?.attrGet("href"));
  if (/^https?:\/\//i.test(href)) {
    return `<a href="${escapeHtml(href)}" target="_blank" rel="noreferrer">`;
  }
  const resolved = (env as { resolve?: ResolveLink }).resolve?.(href);
  return resolved ? `<a href="${escapeHtml(resolved)}">` : `<a title="${escapeHtml(href)}">`;
};

// A cell's alignment would be a style attribute, which the content security policy forbids.
rules.th_open = () => "<th>";
rules.td_open = () => "<td>";

/** For untrusted text. Raw HTML comes out as the text that it is. */
export function markdownHtml(text: string, resolve?: ResolveLink): string {
  return parser.render(text, { resolve });
}
