const FONT_SIZE = "12px";
const GAP = 8;
const LINE = 19;
const MOST_BESIDE = 0.42;

let canvas: CanvasRenderingContext2D | undefined;

function widthOf(text: string) {
  if (!canvas) {
    canvas = document.createElement("canvas").getContext("2d")!;
    canvas.font = `${FONT_SIZE} ${getComputedStyle(document.body).fontFamily}`;
  }
  return canvas.measureText(text).width;
}

/** Sensors' names differ at both ends, so it is the middle that goes. */
function fitted(name: string, room: number) {
  let text = name;
  for (let kept = name.length >> 1; kept > 1 && widthOf(text) > room; kept--)
    text = `${name.slice(0, kept - 1)}…${name.slice(1 - kept)}`;
  return text;
}

/** Rows' names stand to the `left` of a figure, or `above` each row if they would crowd it out. */
export function placeLabels(names: string[], width: number) {
  const needed = Math.max(0, ...names.map(widthOf)) + GAP;
  if (!width || needed <= MOST_BESIDE * width) return { left: needed, above: 0, texts: names };
  return { left: 0, above: LINE, texts: names.map((name) => fitted(name, width)) };
}
