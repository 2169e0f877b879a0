import protobuf from "protobufjs";

/** The fields of onnx.proto that the graph uses. */
const SCHEMA = `
  syntax = "proto2";
  message Model {
    optional int64 irVersion = 1;
    optional Graph graph = 7;
    repeated OperatorSet opsetImport = 8;
  }
  message OperatorSet { optional string domain = 1; optional int64 version = 2; }
  message Graph {
    repeated Node node = 1;
    optional string name = 2;
    repeated Tensor initializer = 5;
    repeated ValueInfo input = 11;
    repeated ValueInfo output = 12;
  }
  message Node {
    repeated string input = 1;
    repeated string output = 2;
    optional string opType = 4;
    repeated Attribute attribute = 5;
    optional string domain = 7;
  }
  message Attribute {
    optional string name = 1;
    optional float f = 2;
    optional int64 i = 3;
    optional int32 type = 20;
  }
  message Tensor {
    repeated int64 dims = 1;
    optional int32 dataType = 2;
    repeated float floatData = 4 [packed = true];
    repeated int64 int64Data = 7 [packed = true];
    optional string name = 8;
    repeated Entry externalData = 13;
    optional int32 dataLocation = 14;
  }
  message Entry { optional string key = 1; optional string value = 2; }
  message ValueInfo { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensorType = 1; }
  message TensorType { optional int32 elemType = 1; optional Shape shape = 2; }
  message Shape { repeated Dimension dim = 1; }
  message Dimension { optional int64 dimValue = 1; optional string dimParam = 2; }`;

export const DATA_TYPES = { float: 1, int8: 3, int64: 7 };
const ATTRIBUTE_TYPES = { float: 1, int: 2 };
const EXTERNAL = 1;
const OPERATOR_SETS = [
  { domain: "", version: 18 },
  { domain: "com.microsoft", version: 1 },
];

/** A bigint is an integer attribute, and a number a float. */
type Attributes = Record<string, bigint | number>;
/** A dimension that varies has a name in place of a size. */
type TensorShape = (number | string)[];

/** Writes an ONNX graph. Each method returns the name of the value that it adds. */
export class GraphBuilder {
  readonly #nodes: object[] = [];
  readonly #initializers: object[] = [];
  readonly #inputs: object[] = [];
  #values = 0;

  input(name: string, shape: TensorShape): string {
    this.#inputs.push(valueInfo(name, shape));
    return name;
  }

  floats(values: number[], dims = [values.length]): string {
    return this.#initializer({ dims, dataType: DATA_TYPES.float, floatData: values });
  }

  integers(values: number[], dims = [values.length]): string {
    return this.#initializer({ dims, dataType: DATA_TYPES.int64, int64Data: values });
  }

  external(type: "float" | "int8", dims: number[], location: string, offset: number): string {
    const length = dims.reduce((product, size) => product * size, type === "float" ? 4 : 1);
    const externalData = Object.entries({ location, offset, length }).map(([key, value]) => ({
      key,
      value: String(value),
    }));
    const dataType = DATA_TYPES[type];
    return this.#initializer({ dims, dataType, externalData, dataLocation: EXTERNAL });
  }

  /** An operator from outside the standard is written with its domain: `com.microsoft:Gelu`. */
  node(operator: string, inputs: string[], attributes: Attributes = {}): string {
    const output = this.#newName();
    this.#addNode(operator, inputs, [output], attributes);
    return output;
  }

  /** Into equal parts, along the last axis. */
  split(input: string, parts: 2): [string, string];
  split(input: string, parts: 3): [string, string, string];
  split(input: string, parts: number): string[] {
    const outputs = Array.from({ length: parts }, () => this.#newName());
    this.#addNode("Split", [input], outputs, { axis: -1n, num_outputs: BigInt(parts) });
    return outputs;
  }

  finish(value: string, name: string, shape: TensorShape): Uint8Array {
    this.#addNode("Identity", [value], [name], {});
    const graph = {
      name,
      node: this.#nodes,
      initializer: this.#initializers,
      input: this.#inputs,
      output: [valueInfo(name, shape)],
    };
    const model = protobuf.parse(SCHEMA).root.lookupType("Model");
    return model.encode({ irVersion: 8, opsetImport: OPERATOR_SETS, graph }).finish();
  }

  #addNode(operator: string, input: string[], output: string[], attributes: Attributes): void {
    const [opType, domain] = operator.split(":").reverse();
    const attribute = Object.entries(attributes).map(([name, value]) =>
      typeof value === "bigint"
        ? { name, type: ATTRIBUTE_TYPES.int, i: Number(value) }
        : { name, type: ATTRIBUTE_TYPES.float, f: value },
    );
    this.#nodes.push({ opType, domain, input, output, attribute });
  }

  #initializer(tensor: object): string {
    const name = this.#newName();
    this.#initializers.push({ name, ...tensor });
    return name;
  }

  #newName(): string {
    return `v${this.#values++}`;
  }
}

function valueInfo(name: string, shape: TensorShape): object {
  const dim = shape.map((size) =>
    typeof size === "string" ? { dimParam: size } : { dimValue: size },
  );
  return { name, type: { tensorType: { elemType: DATA_TYPES.float, shape: { dim } } } };
}
