import { useDebouncedCallback } from "@mantine/hooks";
import { useEffect, useState } from "react";
import { useLocation, useNavigate } from "react-router";

type Param = [value: string, set: (value: string) => void];

/** The fragment is never sent to a server, so what it holds reaches no access log. */
type Part = "search" | "hash";

/** State that lives in the address. "" stands for an absent parameter. */
export function useParam(name: string, part: Part = "search"): Param {
  const params = paramsOf(useLocation()[part]);
  const navigate = useNavigate();

  function set(value: string): void {
    // From the address itself, which another parameter may have changed since this render.
    const next = paramsOf(location[part]);
    if (value) next.set(name, value);
    else next.delete(name);
    void navigate(
      { search: location.search, hash: location.hash, [part]: next.toString() },
      { replace: true, preventScrollReset: true },
    );
  }
  return [params.get(name) ?? "", set];
}

function paramsOf(part: string): URLSearchParams {
  return new URLSearchParams(part.slice(1));
}

/** Text that is typed, and that reaches the address whenever the typing pauses. */
export function useTypedParam(
  name: string,
  part?: Part,
): [typed: string, type: Param[1], settled: string] {
  const [settled, settle] = useParam(name, part);
  const [unsettled, setUnsettled] = useState<string>();
  const settleSoon = useDebouncedCallback(settle, 150);
  useEffect(() => {
    if (unsettled === settled) setUnsettled(undefined);
  }, [unsettled, settled]);

  function type(value: string): void {
    // An address cannot hold half of a surrogate pair, so such text would never settle.
    const text = value.toWellFormed();
    setUnsettled(text);
    settleSoon(text);
  }
  return [unsettled ?? settled, type, settled];
}
