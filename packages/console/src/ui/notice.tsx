import type { ReactNode } from "react";
import type { Tone } from "./tag.tsx";

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <div className="notice" data-tone={tone} role={tone === "bad" ? "alert" : "status"}>
      {children}
    </div>
  );
}

export function Notices({ of, tone = "warn" }: { of: string[]; tone?: Tone }): ReactNode {
  return of.map((text) => (
    <Notice key={text} tone={tone}>
      {text}
    </Notice>
  ));
}
