const LINK = /\b(?:https?:\/\/|www\.)[^\s<>"'`)\]]+/gi;
const EXTENSION = /\/[^/]{1,200}\.([a-z]{2,5})$/i;
/** A site's page, or a code host's view of a source file. It is cited, and not worked on. */
const WEB_PAGE = /\.(html?|php|aspx?|jsp)$|\/(blob|blame)\//i;

/**
 * A link's host and path say where something is, not what to do with it, so only the type of a
 * file that it points to is kept.
 */
export function withoutLinks(message: string): string {
  return message.replace(LINK, (link) => {
    const [address = ""] = link.replace(/^https?:\/\//i, "").split(/[?#]/, 1);
    const path = address.replace(/[.,;:!]$/, "");
    return WEB_PAGE.test(path) ? "" : (EXTENSION.exec(path)?.[1] ?? "");
  });
}
