export type ChildFault = "unsupported" | "crashed";

/** The parent sends a text, and the next only after the reply. The child speaks first. */
export type Reply =
  | { type: "ready" }
  | { type: "failed"; cause: ChildFault; detail: string }
  /** Base64, since JSON is the quickest of Node's ways to pass a small message. */
  | { type: "vector"; bytes: string };
