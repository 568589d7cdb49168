// Places boxes in rows, with each edge pointing down: a layered layout after Sugiyama.
// A box has a `width`, a `height`, and `from`, the boxes with an edge to it. They come operands first.

const BOX_GAP = 16;
const ROW_GAP = 26; // at least; edges that go far sideways get more
const GAP_PER_SHIFT = 0.07;
const SWEEPS = 4;
const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

// Each box goes as low as its users allow, which keeps edges short. One without users goes just below its operands.
function assignRows(boxes) {
  for (const box of boxes) box.row = Math.max(-1, ...box.from.map((operand) => operand.row)) + 1;
  for (const box of [...boxes].reverse()) {
    const users = boxes.filter((user) => user.from.includes(box));
    if (users.length) box.row = Math.min(...users.map((user) => user.row)) - 1;
  }
}

// An edge gets an empty box in each row that it crosses, which the edges of one value share.
function routeEdges(boxes) {
  const rows = [];
  const enter = (box) => {
    (rows[box.row] ??= []).push(Object.assign(box, { above: [], below: [], lanes: [] }));
    return box;
  };
  const edges = [];
  for (const box of boxes) {
    enter(box);
    for (const operand of box.from) {
      const route = [operand];
      for (let row = operand.row + 1; row < box.row; row++)
        route.push((operand.lanes[row] ??= enter({ row, width: 0, height: 0 })));
      route.push(box);
      route.slice(1).forEach((lower, i) => {
        if (lower.above.includes(route[i])) return;
        lower.above.push(route[i]);
        route[i].below.push(lower);
      });
      edges.push(route);
    }
  }
  return { rows, edges };
}

// Puts each box of a row as near to its `wish` as the others allow. Boxes that collide move as one group.
function settle(row) {
  row.sort((a, b) => a.wish - b.wish);
  const groups = [];
  const start = (group) => mean(group.map((box) => box.wish - box.offset));
  let offset = 0;
  for (const box of row) {
    box.offset = offset + box.width / 2;
    offset += box.width + BOX_GAP;
    groups.push([box]);
    while (groups.length > 1 && start(groups.at(-2)) > start(groups.at(-1))) groups.at(-2).push(...groups.pop());
  }
  for (const group of groups) for (const box of group) box.x = start(group) + box.offset;
}

function sweep(rows, direction) {
  for (const row of rows) {
    for (const box of row) box.wish = box[direction].length ? mean(box[direction].map((other) => other.x)) : box.x ?? 0;
    settle(row);
  }
}

// Gives each box `x`, its middle, and the `top` and `bottom` of its row. An edge is the list of the boxes on its way.
function layOut(boxes, margin) {
  assignRows(boxes);
  const { rows, edges } = routeEdges(boxes);
  for (let i = 0; i < SWEEPS; i++) {
    sweep(rows, "above");
    sweep([...rows].reverse(), "below");
  }
  const all = rows.flat();
  const left = Math.min(...all.map((box) => box.x - box.width / 2)) - margin;
  let top = margin;
  for (const row of rows) {
    const shifts = row.flatMap((box) => box.below.map((lower) => Math.abs(lower.x - box.x)));
    const bottom = top + Math.max(...row.map((box) => box.height));
    for (const box of row) Object.assign(box, { x: box.x - left, top, bottom });
    top = bottom + ROW_GAP + GAP_PER_SHIFT * Math.max(0, ...shifts);
  }
  const width = Math.max(...all.map((box) => box.x + box.width / 2)) + margin;
  return { edges, width, height: top - ROW_GAP + margin };
}
