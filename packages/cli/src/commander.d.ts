// With these types, an action's arguments and options are inferred from the command's declaration.
declare module "commander" {
  export * from "@commander-js/extra-typings";
}
