import type { CurvePoint, Measure, PassMarkOutput, Standing } from "@/core/api/schema";
import { formatCount } from "@/core/ui/format";

export const OUTCOMES: Record<CurvePoint["outcome"], string> = {
  passed: "Meets the pass mark",
  below_mark: "Not yet at the pass mark",
  critical_error: "Critical error",
  awaiting_rating: "Waiting for a rater",
  not_judged: "",
};

/** With the digits that the report's own sentences use. */
export const formatMark = (value: number) => String(Number(value.toPrecision(4)));

const perRepetition = ({ covers }: Measure) => (covers === "repetition" ? ", per repetition" : "");

export const measureTitle = (measure: Measure) =>
  `${measure.label}${measure.unit ? ` in ${measure.unit}` : ""}${perRepetition(measure)}`;

export const withUnit = (value: number, { unit }: Measure) =>
  unit ? `${formatMark(value)} ${unit}` : formatMark(value);

export function describeMark({ measure, cutoff }: Pick<PassMarkOutput, "measure" | "cutoff">) {
  return `${measure.label} of ${withUnit(cutoff, measure)} or ${measure.better === "lower" ? "less" : "more"}${perRepetition(measure)}`;
}

export function describeAttempts({ practices, tests, tests_passed }: Standing) {
  const passes = tests ? `${tests_passed} of ${formatCount(tests, "test")} passed` : "no tests";
  return `${formatCount(practices, "practice")} · ${passes}`;
}
