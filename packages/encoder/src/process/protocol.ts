export type ChildFault = "unsupported" | "crashed";

/** What the child sends: "ready" or "failed" at its start, and then one reply to each text. */
export type ChildReply =
  | { type: "ready" }
  | { type: "failed"; cause: ChildFault; detail: string }
  /** Base64, since JSON is the quickest of Node's ways to pass a small message. */
  | { type: "vector"; bytes: string };
