import { useDebouncedCallback } from "@mantine/hooks";
import { useEffect, useState } from "react";
import { useNavigate, useSearchParams } from "react-router";

type Param = [value: string, set: (value: string) => void];

/** State that lives in the address. "" stands for an absent parameter. */
export function useParam(name: string): Param {
  const [params] = useSearchParams();
  const navigate = useNavigate();

  function set(value: string): void {
    // From the address itself, which another parameter may have changed since this render.
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    void navigate(
      { search: next.toString(), hash: location.hash },
      { replace: true, preventScrollReset: true },
    );
  }
  return [params.get(name) ?? "", set];
}

/** Text that is typed, and that reaches the address whenever the typing pauses. */
export function useTypedParam(name: string): [typed: string, type: Param[1], settled: string] {
  const [settled, settle] = useParam(name);
  const [unsettled, setUnsettled] = useState<string>();
  const settleSoon = useDebouncedCallback(settle, 150);
  useEffect(() => {
    if (unsettled === settled) setUnsettled(undefined);
  }, [unsettled, settled]);

  function type(value: string): void {
    setUnsettled(value);
    settleSoon(value);
  }
  return [unsettled ?? settled, type, settled];
}
