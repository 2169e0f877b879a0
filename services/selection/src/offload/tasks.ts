// What this service runs on a worker thread.
export { render } from "@skillplane/selector";
