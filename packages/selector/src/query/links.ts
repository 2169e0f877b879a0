const LINK = /\b(?:https?:\/\/|www\.)[^\s<>"'`)\]]+/gi;
const EXTENSION = /\/[^/]{1,200}\.([a-z]{2,5})$/i;

/**
 * A link's host and path say where something is, not what to do with it, so only the type of a
 * file that it points to is kept.
 */
export function withoutLinks(message: string): string {
  return message.replace(LINK, (link) => {
    const [address = ""] = link.replace(/^https?:\/\//i, "").split(/[?#]/, 1);
    return EXTENSION.exec(address.replace(/[.,;:!]$/, ""))?.[1] ?? "";
  });
}
