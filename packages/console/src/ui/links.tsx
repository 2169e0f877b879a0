import type { ReactNode } from "react";
import { Link } from "react-router";

/** `to` is a name, or `name@number`. */
export function SkillLink({ to, tab }: { to: string; tab?: string }): ReactNode {
  const [name, number] = to.split("@");
  const pathname = tab ? `/skills/${name}/${tab}` : `/skills/${name}`;
  return (
    <Link to={{ pathname, search: number && `version=${number}` }} style={{ fontWeight: 500 }}>
      {to}
    </Link>
  );
}

export function TraceLink({ id }: { id: string }): ReactNode {
  return (
    <Link to={`/executions?traceId=${id}`}>
      <code style={{ fontSize: "0.6875rem" }}>{id}</code>
    </Link>
  );
}
