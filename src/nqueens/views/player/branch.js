// The search tree close up: the path from the root to the current node, with all n children of each node on it.
// A child that has been left behind stands for its whole subtree: pruned, a dead end, or fruitful.

const MOST_LEVELS = 12; // of a deeper path, only the end is shown

function drawBranch(moment) {
  const svg = byId("branch");
  const { clientWidth: width, clientHeight: height } = svg.parentNode;
  const levels = Math.min(n, MOST_LEVELS);
  const rise = height / (levels + 0.8);
  const gap = Math.min((width * (n > 12 ? 0.94 : 0.7)) / n, 3.2 * rem());
  const radius = Math.min(Math.max(gap * 0.42, 0.5 * rem()), rise * 0.36, rem());
  const markSize = Math.min(radius * 0.62, gap * 0.42);

  const parents = [treeRoot, ...moment.standing].slice(0, n).slice(-levels);
  let from = { x: width / 2, y: rise * 0.3 };
  const rootDot = `<circle class="on-path" cx="${from.x}" cy="${from.y}" r="${radius / 2}"/>`;
  const edges = [];
  const marks = [parents[0] === treeRoot ? rootDot : numberedNode("on-path", from, radius, parents[0].column)];
  for (const parent of parents) {
    const reach = (gap * (n - 1)) / 2;
    const left = clamp(from.x, reach + radius + 2, width - reach - radius - 2) - reach;
    const places = range(n).map((column) => ({ x: left + gap * column, y: from.y + rise }));
    places.forEach((to, column) => {
      const state = stateOf(parent.children[column], moment);
      edges.push(`<path class="edge to-${state}" d="${curve(from, to)}"/>`);
      if (state === "on-path" || state === "current") marks.push(numberedNode(state, to, radius, column));
      else marks.unshift(mark(state, to, markSize));
    });
    from = places[moment.path[parent.row + 1]?.column];
  }
  svg.innerHTML = edges.join("") + marks.join("");
}

function stateOf(node, { number, path }) {
  if (!node || node.start > number) return "untried";
  if (node === path.at(-1)) return "current";
  if (node === path[node.row]) return "on-path";
  return node.pruned ? "pruned" : node.fruitful ? "fruitful" : "dead";
}

function curve(from, to) {
  const middle = (from.y + to.y) / 2;
  return `M${from.x} ${from.y}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${to.y}`;
}

function numberedNode(state, { x, y }, radius, column) {
  return `<circle class="${state}" cx="${x}" cy="${y}" r="${radius}"/>
    <text x="${x}" y="${y}" dy=".35em" font-size="${radius * 1.25}">${column + base}</text>`;
}

function mark(state, { x, y }, size) {
  if (state === "untried") return `<circle class="untried" cx="${x}" cy="${y}" r="${size * 0.4}"/>`;
  return `<circle class="backing" cx="${x}" cy="${y}" r="${size * 1.1}"/>
    <use href="#${state}" class="${state}" transform="translate(${x} ${y}) scale(${size})"/>`;
}
