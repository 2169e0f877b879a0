import "./playground.css";
import { NativeSelect, NumberInput, Stack } from "@mantine/core";
import { selectionBudget } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { useRead } from "../api/hooks.ts";
import { Card } from "../ui/card.tsx";
import { Notices } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useParam, useTypedParam } from "../ui/use-param.ts";
import { MessageBox } from "./message-box.tsx";
import { Prompt } from "./prompt.tsx";
import { Ranking } from "./ranking.tsx";

const DEFAULT_BUDGET = selectionBudget.parse({});

export function Playground(): ReactNode {
  const [typed, type, settled] = useTypedParam("message", "hash");
  const message = settled.trim();
  const [agent, setAgent] = useParam("agent");
  const [asked, ask] = useParam("why");
  const [typedCharacters, setCharacters, characters] = useTypedParam("characters");
  const [typedLeast, setLeast, least] = useTypedParam("confidence");
  const agents = useRead("listAgents", { limit: 500 }).data?.agents ?? [];
  const budget = { ...DEFAULT_BUDGET, characters: Number(characters || DEFAULT_BUDGET.characters) };
  const request = {
    trial: true,
    message,
    budget,
    agent: agent || undefined,
    minConfidence: least ? Math.min(Number(least) / 100, 1) : undefined,
    explain: asked ? [asked] : [],
  };
  const query = useRead("select", request, { enabled: message !== "", keepPrevious: true });
  const isCurrent = typed.trim() === message && !query.isPlaceholderData;

  return (
    <Page
      title="Playground"
      about="Which skills does a message select, and why? A thumb saves a wrong answer as a scenario."
      actions={
        <>
          {agents.length > 0 && (
            <NativeSelect
              aria-label="Agent"
              data={[
                { value: "", label: "The whole catalogue" },
                ...agents.map(({ name }) => name),
              ]}
              value={agent}
              onChange={({ target }) => setAgent(target.value)}
            />
          )}
          <NumberInput
            aria-label="Confidence needed to load, in percent"
            w="9.5rem"
            placeholder="Min. confidence, %"
            max={100}
            allowNegative={false}
            allowDecimal={false}
            hideControls
            value={typedLeast}
            onChange={(value) => setLeast(String(value))}
          />
          <NumberInput
            aria-label="Budget in characters"
            w="13rem"
            placeholder={`Budget: ${DEFAULT_BUDGET.characters.toLocaleString()} characters`}
            allowNegative={false}
            allowDecimal={false}
            hideControls
            value={typedCharacters}
            onChange={(value) => setCharacters(String(value))}
          />
        </>
      }
    >
      <MessageBox message={typed} skills={query.data?.selected ?? []} onChange={type} />
      {message === "" ? (
        <Card>
          <Empty title="See selection at work">
            A skill is loaded when the selector is confident enough, and offered on a shortlist when
            it is only plausible. The answer is the one that your runtimes get.
          </Empty>
        </Card>
      ) : (
        <Loaded query={query}>
          {(reply) => (
            <div className="answer" aria-busy={!isCurrent}>
              {!isCurrent && <div role="status">Selecting… This is the earlier answer.</div>}
              <div className="columns">
                <Stack>
                  <Notices of={reply.warnings} />
                  <Ranking
                    request={request}
                    reply={reply}
                    isCurrent={isCurrent}
                    asked={asked}
                    onAsk={ask}
                  />
                </Stack>
                <Prompt reply={reply} budget={budget} />
              </div>
            </div>
          )}
        </Loaded>
      )}
    </Page>
  );
}
