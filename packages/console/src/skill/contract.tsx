import { Stack } from "@mantine/core";
import { fieldsIn, frontmatterFields } from "@skillplane/contracts";
import type { ReactNode } from "react";
import { Card } from "../ui/card.tsx";
import { Facts } from "../ui/facts.tsx";
import { Json } from "../ui/plain-text.tsx";
import { Empty } from "../ui/states.tsx";
import { Tags } from "../ui/tag.tsx";
import type { SkillProps } from "./skill.ts";

export function Contract({ skill }: SkillProps): ReactNode {
  const sides = { Input: skill.contract?.input, Output: skill.contract?.output };
  const fields = fieldsIn(frontmatterFields).map(([name, { label, placeholder }]) => {
    const value = skill[name];
    return [label, Array.isArray(value) ? listed(value) : (value ?? placeholder)];
  });
  return (
    <div className="columns">
      <Stack>
        {Object.entries(sides).map(([side, schema]) => (
          <Card key={side} title={side} flush>
            {schema ? (
              <Json value={schema} />
            ) : (
              <Empty title="No schema">Any {side.toLowerCase()} is accepted.</Empty>
            )}
          </Card>
        ))}
      </Stack>
      <Card title="Needs">
        <Facts
          of={{
            ...Object.fromEntries(fields),
            Permissions: listed(skill.permissions),
            Validation: listed(skill.validation),
            Clusters: listed(skill.clusterAffinity),
            Model: skill.model?.capability,
            "Token hint": skill.model?.tokenBudgetHint,
          }}
        />
      </Card>
    </div>
  );
}

function listed(values: string[] = []): ReactNode {
  return values.length > 0 ? <Tags values={values} /> : "None";
}
