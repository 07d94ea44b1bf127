// An expression as a picture: cards at the top, and the operations that join them down to the result.
import { SIGNS } from "./words.js";

const COLUMN = 76;
const ROW = 62;
const MARGIN = 26;
const LONGEST_LABEL = 9;

export function drawTree(root, description) {
  const edges = [];
  const nodes = [];
  let columns = 0;

  function place({ operator, value, operands }) {
    const above = operands.map(place);
    const x = above.length ? (above[0].x + above.at(-1).x) / 2 : (columns++ + 0.5) * COLUMN;
    const y = above.length ? Math.max(...above.map((point) => point.y)) + ROW : MARGIN;
    const label = String(value).length > LONGEST_LABEL ? "…" : String(value).replace("-", "−");
    for (const from of above)
      edges.push(svg("path", { d: `M${from.x} ${from.y}V${y - ROW / 2}Q${from.x} ${y} ${x} ${y}` }));
    if (operator === null) {
      const width = Math.max(40, 12 * label.length + 14);
      nodes.push(
        svg("rect", { x: x - width / 2, y: y - 23, width, height: 46, rx: 8 }),
        svg("text", { x, y, class: "leaf" }, label),
      );
    } else {
      nodes.push(
        svg("circle", { cx: x, cy: y, r: 17 }),
        svg("text", { x, y, class: "sign" }, SIGNS[operator]?.sign ?? operator),
        svg("text", { x: x + 14, y: y + 24, class: "value" }, label),
      );
    }
    return { x, y };
  }

  const height = place(root).y + MARGIN + 12;
  const width = columns * COLUMN + MARGIN;
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width, role: "img", "aria-label": description },
    ...edges,
    ...nodes,
  );
}

function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}
