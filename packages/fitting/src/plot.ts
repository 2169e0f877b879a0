import { parse, View } from "vega";
import { compile } from "vega-lite";
import { measureSets, type Validation } from "./cross-validation.ts";

const MIN_CONFIDENCES = [0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const LABELLED = [0.1, 0.2, 0.3, 0.5, 0.7, 0.9];

export interface Curve {
  name: string;
  validation: Validation;
  /** The set in which `loaded` is measured, and the one for `wrong`. */
  sets: [requests: string, everyday: string];
}

/** An SVG of loaded against wrong, as `minConfidence` varies. */
export function plotTradeOff(curves: readonly Curve[]): Promise<string> {
  const values = curves.flatMap(({ name, validation, sets }) =>
    MIN_CONFIDENCES.map((minConfidence) => {
      const measures = measureSets(validation, { sets, minConfidence });
      const [loaded, wrong] = [measures.get(sets[0])?.loaded, measures.get(sets[1])?.wrong];
      return { name, minConfidence, loaded, wrong };
    }),
  );
  const { spec } = compile({
    title: "Loaded against wrong, labelled with minConfidence",
    width: 560,
    height: 340,
    data: { values },
    encoding: {
      x: { field: "wrong", type: "quantitative", title: "Wrong loads on people (%)" },
      y: { field: "loaded", type: "quantitative", title: "Loaded on typed (%)" },
      color: { field: "name", title: null, sort: null, legend: { orient: "bottom-right" } },
      order: { field: "minConfidence" },
    },
    layer: [
      { mark: { type: "line", point: true } },
      {
        transform: [{ filter: { field: "minConfidence", oneOf: LABELLED } }],
        mark: { type: "text", align: "left", dx: 5, dy: 9 },
        encoding: { text: { field: "minConfidence" } },
      },
    ],
  });
  return new View(parse(spec), { renderer: "none" }).toSVG();
}
