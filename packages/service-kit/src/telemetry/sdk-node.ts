// Imported on demand. A bundled CommonJS package has named exports only for a static import.
export { NodeSDK, resources } from "@opentelemetry/sdk-node";
