import type { ReactNode } from "react";
import { Link, useRouteError } from "react-router";
import { Page } from "../ui/page.tsx";
import { Empty, Failure } from "../ui/states.tsx";

export function NotFound(): ReactNode {
  return (
    <Page title="Not found">
      <Empty title="There is no page at this address">
        <Link to="/skills">Go to the skills</Link>
      </Empty>
    </Page>
  );
}

export function Crashed(): ReactNode {
  const error = useRouteError();
  return (
    <Page title="This page failed">
      <Failure
        error={error instanceof Error ? error : new Error(String(error))}
        retry={() => location.reload()}
      />
    </Page>
  );
}
