import { isProblem } from "@skillplane/contracts";
import { QueryCache, QueryClient } from "@tanstack/react-query";
import { signOut } from "../sign-in/credentials.ts";

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onError: (error) => {
      if (isProblem(error, "unauthenticated")) signOut(error.message);
    },
  }),
  defaultOptions: {
    // A server on this machine answers while the browser thinks that it is offline.
    mutations: { networkMode: "always" },
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 2 && isProblem(error) && error.retryable,
    },
  },
});
