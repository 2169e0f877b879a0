import { type JsonSchema, limits, Problem } from "@skillplane/contracts";
import { Ajv2020, type ErrorObject, type ValidateFunction } from "ajv/dist/2020.js";
import { flatten } from "./flatten.ts";
import { Meter, OutOfSteps, withCost } from "./meter.ts";
import { patternEngine } from "./patterns.ts";

export interface ValueError {
  /** A JSON Pointer into the value; empty for the value itself. */
  path: string;
  /** Never quotes the value. */
  message: string;
}

export type Validator = (value: unknown) => ValueError[];

const REPORTED_ERRORS = 10;
const TOO_COSTLY: ValueError = {
  path: "",
  message: `takes more than the limit of ${limits.validationSteps} steps to check. Send less, or simplify the contract`,
};

const metaSchema = new Ajv2020({ strict: false, validateFormats: false });

export function compile(schema: JsonSchema): Validator {
  const meter = new Meter();
  const check = compileMetered(schema, meter);
  return (value) => {
    meter.reset();
    try {
      return check(value) ? [] : (check.errors ?? []).slice(0, REPORTED_ERRORS).map(toValueError);
    } catch (error) {
      if (error instanceof OutOfSteps) return [TOO_COSTLY];
      throw error;
    } finally {
      check.errors = null;
    }
  };
}

function compileMetered(schema: JsonSchema, meter: Meter): ValidateFunction {
  const flat = flatten(schema, withCost);
  if (!metaSchema.validateSchema(flat)) {
    const [first] = metaSchema.errors ?? [];
    throw new Problem("invalid_contract", `#${first?.instancePath} ${first?.message}.`);
  }
  // An instance keeps all that it ever compiled, so each schema gets its own.
  const ajv = new Ajv2020({
    meta: false,
    validateSchema: false,
    strict: false,
    validateFormats: false,
    allErrors: true,
    ownProperties: true,
    loopRequired: 8,
    loopEnum: 8,
    code: { regExp: patternEngine(meter), optimize: false },
  });
  ajv.removeKeyword("uniqueItems").addKeyword(meter.uniqueItems).addKeyword(meter.keyword);
  try {
    return ajv.compile(flat);
  } catch (error) {
    throw new Problem("invalid_contract", (error as Error).message);
  }
}

function toValueError({ instancePath, message = "is not valid" }: ErrorObject): ValueError {
  return { path: instancePath, message };
}
