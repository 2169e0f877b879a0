import { Button, Divider } from "@mantine/core";
import { COMPANY_LOGIN_PATH, type CompanyLogin } from "@skillplane/contracts";
import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Notice } from "../ui/notice.tsx";
import { leaveForProvider, openProvider } from "./company.ts";

async function fetchLogin(): Promise<CompanyLogin | null> {
  const response = await fetch(COMPANY_LOGIN_PATH);
  return response.ok ? response.json() : null;
}

/** Shows nothing unless the server has company login. */
export function CompanyButton({ inPopup }: { inPopup: boolean }): ReactNode {
  const { data: login } = useQuery({ queryKey: ["company-login"], queryFn: fetchLogin });
  const leave = useMutation({ mutationFn: inPopup ? openProvider : leaveForProvider });
  if (!login) return null;

  return (
    <>
      {leave.error && <Notice tone="warn">{leave.error.message}</Notice>}
      <Button loading={leave.isPending} onClick={() => leave.mutate(login)}>
        Continue with company login
      </Button>
      <Divider label="or" />
    </>
  );
}
