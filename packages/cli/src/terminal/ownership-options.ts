import { Option } from "commander";

export function teamFilterOption(): Option<"--team <team>"> {
  return new Option("--team <team>", "only this team's skills");
}

export function sourceFilterOption(): Option<"--source <id>"> {
  return new Option("--source <id>", "only the skills that this source syncs");
}
