// Reads the recording once, so that any moment of the search can be shown at once.
// Nothing is searched here: what was tried, and what came of it, is all in the recording.
//
// Steps are numbered from 1; step 0 is the empty board. Each try makes a node, which lasts from `start` to `end`.

const different = recording.different.map(([kind, row, column, attacker, rule]) => (
  { kind, row, column, attacker, rule }
));
const steps = [{ kind: "ready", row: 0 }, ...recording.order.map((index) => different[index])];
const lastStep = steps.length - 1;

const treeRoot = newNode(null, { row: -1, column: null }, 0);
const nodes = []; // every node but the root, in the order of their tries
const nodeAt = [treeRoot]; // for each step, the node that it is about
const stepsOf = { try: [], reject: [], place: [], solution: [], backtrack: [] }; // step numbers, by kind

function newNode(parent, { row, column }, start) {
  return { parent, row, column, start, end: lastStep, children: [], pruned: false, fruitful: false };
}

function growTree() {
  const parents = [treeRoot]; // for each row, the node whose children are being tried in it
  for (let number = 1; number <= lastStep; number++) {
    const step = steps[number];
    if (step.kind === "try") {
      nodes.push(newNode(parents[step.row], step, number));
      parents[step.row].children.push(nodes.at(-1));
    }
    const node = step.kind === "backtrack" ? parents[step.row] : nodes.at(-1);
    if (step.kind === "place") parents[step.row + 1] = node;
    else if (step.kind !== "try") node.end = number;
    if (step.kind === "reject") node.pruned = true;
    if (step.kind === "solution") for (const above of pathTo(node)) above.fruitful = true;
    nodeAt.push(node);
    stepsOf[step.kind].push(number);
  }
}

// The nodes from the first row down to this one: the array `a`.
function pathTo(node) {
  const path = [];
  for (; node.parent; node = node.parent) path.push(node);
  return path.reverse();
}

// How many steps of a kind have happened, up to and including this one.
function countUpTo(kind, number) {
  let [low, high] = [0, stepsOf[kind].length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (stepsOf[kind][middle] <= number) low = middle + 1;
    else high = middle;
  }
  return low;
}

// Everything that the pictures need to know about one moment. `k` is the row at work.
function momentAt(number) {
  const step = steps[number];
  const path = pathTo(nodeAt[number]);
  const unsettled = step.kind === "try" || step.kind === "reject";
  const k = step.kind === "backtrack" ? step.row - 1 : step.row;
  return { ...step, number, path, k, standing: unsettled ? path.slice(0, -1) : path };
}

growTree();
