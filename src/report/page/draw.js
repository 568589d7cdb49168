// Draws a dataflow graph as SVG.

const CHARACTER = 7.3; // the width of one, in the graph's 12px monospace
const LINE = 17;
const PADDING = 9;
const LONGEST_LINE = 46;
const ARROW = 6;
const SMALLEST_SCALE = 0.7; // a graph that would be smaller scrolls

const shorten = (text) => (text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE - 1)}…` : text);
const wrapped = (text) => text.match(new RegExp(`\\S.{0,${LONGEST_LINE - 1}}(?=\\s|$)|\\S{${LONGEST_LINE}}`, "g")) ?? [];
const stepText = (step) => [step.name, step.expression].filter(Boolean).join(" = ");

// Each line is a list of [class, text].
function nodeLines(node) {
  const value = [["value", shorten(spokenValue(node))], ["type", node.type ? ` : ${shorten(node.type)}` : ""]];
  if (!node.expression && !node.mark)
    return [[["op", node.name === node.value ? "" : `${shorten(node.name)} = `], ...value]];
  return [
    ...wrapped(stepText(node)).slice(0, 3).map((text) => [["op", text]]),
    ...(node.value || node.type ? [value] : []),
    ...wrapped(node.mark ?? "").map((text) => [["mark", text]]),
  ];
}

function measure(node) {
  node.lines = nodeLines(node);
  const lengths = node.lines.map((line) => line.reduce((sum, [, text]) => sum + text.length, 0));
  node.width = Math.max(...lengths) * CHARACTER + 2 * PADDING;
  node.height = node.lines.length * LINE + PADDING;
}

function drawNode(node) {
  const style = classes({
    node: true, input: node.role === "input", poison: isPoison(node), ub: isUb(node), path: node.onPath,
    compared: node.isCompared, wrong: node.isWrong, unreached: node.type && !node.value,
  });
  const lines = node.lines.map((line, i) =>
    svg("text", { x: node.x, y: node.top + (i + 1) * LINE }, line.map(([name, text]) => svg("tspan", { class: name }, text))));
  const frame = { x: node.x - node.width / 2, y: node.top, width: node.width, height: node.height };
  const title = [stepText(node), spokenValue(node), node.line && `line ${node.line}`].filter(Boolean).join("\n");
  return svg("g", { class: style }, svg("title", {}, title), svg("rect", { ...frame, rx: node.role ? 13 : 6 }), lines);
}

// Edges enter a node side by side, in the order from which they come.
function entryPoint(node, upper) {
  const uppers = [...node.above].sort((a, b) => a.x - b.x);
  return node.x + ((uppers.indexOf(upper) + 1) / (uppers.length + 1) - 0.5) * node.width * 0.8;
}

function drawEdge(route) {
  const [first, last] = [route[0], route.at(-1)];
  const end = entryPoint(last, route.at(-2));
  const curves = route.slice(1).map((lower, i) => {
    const upper = route[i];
    const [x, y] = lower === last ? [end, lower.top - ARROW] : [lower.x, lower.top];
    const middle = (upper.bottom + y) / 2;
    return `V${upper.bottom}C${upper.x},${middle} ${x},${middle} ${x},${y}`;
  });
  return svg("g", { class: classes({ edge: true, path: last.pathFrom?.includes(first) }) },
    svg("path", { class: "line", d: `M${first.x},${first.top + first.height}${curves.join("")}` }),
    svg("path", { class: "head", d: `M${end},${last.top}l${-ARROW / 1.6},${-ARROW - 1}h${ARROW / 0.8}z` }));
}

function traceOnHover(box, lines) {
  for (const event of ["pointerenter", "pointerleave"])
    box.addEventListener(event, () => lines.forEach((line) => line.classList.toggle("traced", event === "pointerenter")));
}

function drawGraph(nodes, label) {
  nodes.forEach(measure);
  const { edges, width, height } = layOut(nodes, 14);
  const lines = edges.map(drawEdge);
  const boxes = nodes.map(drawNode);
  nodes.forEach((node, i) => traceOnHover(boxes[i], lines.filter((_, j) => edges[j].includes(node))));
  lines.sort((a, b) => a.classList.contains("path") - b.classList.contains("path"));
  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, width, role: "img", "aria-label": label }, lines, boxes);
  picture.style.minWidth = `${width * SMALLEST_SCALE}px`;
  return picture;
}
