import { MantineProvider } from "@mantine/core";
import { Notifications } from "@mantine/notifications";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createBrowserRouter } from "react-router";
import { RouterProvider } from "react-router/dom";
import { queryClient } from "../api/query-client.ts";
import { signInFromProvider } from "../sign-in/company.ts";
import { signInFromLink } from "../sign-in/link.ts";
import { SignInGate } from "../sign-in/sign-in-gate.tsx";
import { routes } from "./routes.tsx";
import { theme } from "./theme.ts";

export async function start(): Promise<void> {
  await signInFromProvider();
  await signInFromLink();
  const router = createBrowserRouter([{ Component: SignInGate, children: routes }]);

  createRoot(document.getElementById("root") as HTMLElement).render(
    <StrictMode>
      {/* Mantine may write no <style> element, so theme.css holds the variables. */}
      <MantineProvider
        theme={theme}
        defaultColorScheme="auto"
        withCssVariables={false}
        withGlobalClasses={false}
      >
        <QueryClientProvider client={queryClient}>
          <Notifications limit={3} />

          <RouterProvider router={router} />
        </QueryClientProvider>
      </MantineProvider>
    </StrictMode>,
  );
}
