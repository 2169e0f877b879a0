import { API_ROOT, pathFields, sendsJsonBody } from "@skillplane/contracts";
import { testEveryOperation } from "../support/every-operation.ts";

testEveryOperation(({ url }) => async (operation, input, token) => {
  const rest = { ...input };
  for (const field of pathFields(operation)) delete rest[field];
  const path = operation.http.path.replace(/\{(\w+)\}/g, (_, field) => String(input[field]));
  const hasBody = sendsJsonBody(operation);
  const query = hasBody ? "" : `?${new URLSearchParams(rest)}`;

  const response = await fetch(url + API_ROOT + path + query, {
    method: operation.http.method,
    headers: {
      "content-type": "application/json",
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: hasBody ? JSON.stringify(rest) : undefined,
  });
  return { status: response.status, text: await response.text() };
});
