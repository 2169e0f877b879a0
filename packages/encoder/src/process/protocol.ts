/** The parent sends a text, and the next only after the reply. The child speaks first. */
export type Reply =
  | { type: "ready" }
  | { type: "failed"; cause: "unsupported" | "crashed"; detail: string }
  /** Base64, since JSON is the quickest of Node's ways to pass a small message. */
  | { type: "vector"; bytes: string };
