import { selectionBudget } from "@skillplane/contracts";
import { localSource, plainSkill } from "../planning/local.ts";
import { planSelection } from "../planning/plan.ts";

/** A function that selects among these skills. */
export function selectorOf(skills, vectors?) {
  const source = localSource(skills.map(plainSkill), vectors);
  return (message, { budget = {}, ...request } = {}) =>
    planSelection(source, { message, budget: selectionBudget.parse(budget), ...request }).plan;
}

export const loaded = (plan) => plan.selected.map(({ name }) => name);
export const offered = (plan) => plan.shortlist.map(({ name }) => name);
export const served = (plan) => [...loaded(plan), ...offered(plan)];

export const triggers = (given) => ({ examples: [], counterExamples: [], phrases: [], ...given });

export const OFFICE = [
  { name: "pdf", summary: "Extract text and tables from PDF files, merge them and fill forms." },
  { name: "slides", summary: "Build a slide deck or presentation, with speaker notes." },
  { name: "sheets", summary: "Analyse an Excel spreadsheet, and add formulas and charts." },
  { name: "release-notes", summary: "Draft release notes from merged changes." },
  { name: "github", summary: "Work with GitHub pull requests, issues and Actions." },
  { name: "postmortem", summary: "Write a blameless postmortem after an outage or incident." },
];
