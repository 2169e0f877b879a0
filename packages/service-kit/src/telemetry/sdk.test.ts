import { expect, test } from "vitest";
import { wantsTracing } from "./sdk.ts";

const endpoint = { OTEL_EXPORTER_OTLP_ENDPOINT: "http://127.0.0.1:4318" };

test.each([
  [{}, false],
  [{ OTEL_SERVICE_NAME: "skills", OTEL_EXPORTER_OTLP_ENDPOINT: "" }, false],
  [endpoint, true],
  [{ OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: "http://127.0.0.1:4318/v1/traces" }, true],
  [{ OTEL_TRACES_EXPORTER: "zipkin" }, true],
  [{ ...endpoint, OTEL_TRACES_EXPORTER: "none" }, false],
  [{ ...endpoint, OTEL_SDK_DISABLED: "TRUE" }, false],
])("with %o, loading the SDK is %s", (variables, wanted) => {
  expect(wantsTracing(variables)).toBe(wanted);
});
