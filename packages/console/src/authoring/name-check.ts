import { useDebouncedValue } from "@mantine/hooks";
import { checkNewName, deriveName } from "@skillplane/contracts";
import { useRead } from "../api/hooks.ts";

export interface NameCheck {
  name: string;
  /** Why a new skill cannot have the name. */
  problem?: string;
  /** The server has said that no skill has it. */
  isFree: boolean;
}

export function useNameCheck(spelling: string): NameCheck {
  const name = deriveName(spelling);
  const [asked] = useDebouncedValue(name, 200);
  const refusal = name === "" ? undefined : checkNewName(name, false);
  const mayAsk = name !== "" && name === asked && !refusal;
  const holders = useRead("identifySkills", { names: [name] }, { enabled: mayAsk }).data?.skills;

  if (holders?.length) {
    return { name, isFree: false, problem: `Another skill already has the name "${name}".` };
  }
  if (name === "" && spelling.trim() !== "") {
    return { name, isFree: false, problem: "A name needs a letter or a digit." };
  }
  return { name, isFree: holders !== undefined, problem: refusal?.message };
}
