import type { ReactNode } from "react";

export function PlainText({ height, children }: { height?: string; children: string }): ReactNode {
  return (
    <pre className="plain-text" style={{ maxHeight: height }} tabIndex={height ? 0 : undefined}>
      {children}
    </pre>
  );
}

export function Json({ value }: { value: unknown }): ReactNode {
  return <PlainText height="32rem">{JSON.stringify(value, null, 2)}</PlainText>;
}
