import { isProblem } from "@skillplane/contracts";
import { QueryClient } from "@tanstack/react-query";

export const queryClient = new QueryClient({
  defaultOptions: {
    // A server on this machine answers while the browser thinks that it is offline.
    mutations: { networkMode: "always" },
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 2 && isProblem(error) && error.retryable,
    },
  },
});
