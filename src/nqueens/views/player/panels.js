// The parts of the page that are text: the story, the array, the source, the counters and the solutions.

const SOURCE_TOKENS = /(#.*$|\b(?:def|for|in|while|if|else|not|yield|from|break|continue)\b|\b[A-Z]{3,}\b)/;
const superscript = (number) => [...String(number)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join("");

// Everything that depends on the language but not on the step.
function makePanels() {
  const { page } = words();
  const values = { n, steps: grouped(lastStep) };
  for (const target of document.querySelectorAll("[data-text]")) {
    target.textContent = fill(page[target.dataset.text], values);
  }
  for (const target of document.querySelectorAll("[data-label]")) setLabel(target, page[target.dataset.label]);
  document.title = byId("title").textContent = fill(page.title, values);
  byId("method").textContent = page[recording.method];
  byId("cut").hidden = !recording.cut;
  byId("counting").hidden = base === 0;
  byId("array").replaceChildren(...range(n).map(() => element("li")));
  byId("source").replaceChildren(...recording.source.map(sourceLine));
  const none = element("p", "", recording.cut ? page.noneRecorded : page.noSolution);
  byId("solutions").replaceChildren(...(stepsOf.solution.length ? stepsOf.solution.map(solutionTile) : [none]));
}

function sourceLine(text) {
  const [line, code] = [element("li"), element("span")];
  line.dataset.kind = text.match(/yield ([A-Z]+)/)?.[1].toLowerCase() ?? "";
  code.append(...text.split(SOURCE_TOKENS).map((token, index) => {
    if (index % 2 === 0) return token;
    if (token.startsWith("#")) return element("i", "", `# ${words().comments[token.slice(2)] ?? token.slice(2)}`);
    return element("span", /[A-Z]/.test(token) ? "constant" : "keyword", token);
  }));
  line.append(code);
  return line;
}

function solutionTile(number, index) {
  const tile = element("button");
  const dots = pathTo(nodeAt[number]).map(({ row, column }) => `M${centre(row, column)}h0`).join("");
  tile.innerHTML = `<svg viewBox="0 0 ${n} ${n}"><path d="${dots}"/></svg><span>${index + 1}</span>`;
  tile.dataset.step = number;
  setLabel(tile, fill(words().page.goToSolution, { number: index + 1 }));
  return tile;
}

function drawPanels(moment) {
  for (const kind in stepsOf) byId(`count-${kind}`).textContent = grouped(countUpTo(kind, moment.number));
  byId("position").textContent = fill(words().page.position, {
    step: grouped(moment.number),
    steps: grouped(lastStep),
  });
  document.body.dataset.kind = moment.kind;
  drawStory(moment);
  drawArray(moment);
  drawSource(moment);
  drawSolutions(moment);
  revealCurrent(moment);
}

// Done after every change to the page, so that it is laid out only once.
function revealCurrent({ number }) {
  reveal(byId("array"), byId("array").querySelector(".current"));
  reveal(byId("source"), byId("source").querySelector(".current"));
  reveal(byId("solutions"), byId("solutions").children[Math.max(0, countUpTo("solution", number) - 1)]);
}

function drawStory(moment) {
  const { kind, row, column, attacker, rule, number, path } = moment;
  const { story, kinds, rules } = words();
  const rowsBelow = n - 1 - row;
  const values = {
    square: squareName(row, column),
    reason: rule && fill(rules[rule], { attacker: attacker && squareName(...attacker) }),
    row: row + base,
    above: row + base - 1,
    below: row + base + 1,
    number: countUpTo("solution", number),
    tried: grouped(countUpTo("try", number)),
    columns: path.map((node) => node.column + base).join(" "),
    states: n + superscript(rowsBelow) + (n ** rowsBelow < 1e12 ? ` = ${grouped(n ** rowsBelow)}` : ""),
  };
  byId("kind").textContent = kinds[kind] ?? story.readyKind;
  byId("formula").textContent = attacker ? formula(moment) : "";
  byId("sentence").textContent = fill(story[kind], values);
  byId("detail").textContent = fill(story[detailOf(moment)], values);
}

function detailOf({ kind, row }) {
  const isOpen = !recording.fixed.length && !recording.blocked.length;
  if (kind === "try" && recording.ownRules) return "tryOwnDetail";
  if (kind === "reject" && isOpen && row < n - 1) return "spared";
  if (kind === "place" && row === n - 1) return "placeLastDetail";
  if (kind === "backtrack" && row === 0) return "endDetail";
  return `${kind}Detail`;
}

// The article's constraint that failed, with the two rows filled in.
function formula({ row, attacker, rule }) {
  const sign = { column: "", "main diagonal": " − ", antidiagonal: " + " }[rule];
  const side = (r) => `a[${r + base}]${sign && sign + (r + base)}`;
  return sign === undefined ? "" : `${side(attacker[0])} = ${side(row)}`;
}

function drawArray({ path, k }) {
  byId("k").textContent = k + base;
  [...byId("array").children].forEach((cell, row) => {
    cell.textContent = row < path.length ? path[row].column + base : "";
    cell.classList.toggle("current", row === k);
  });
}

function drawSource({ kind }) {
  [...byId("source").children].forEach((line, index) => {
    const lit = kind === "ready" ? index === 0 : line.dataset.kind === kind;
    line.classList.toggle("current", lit);
  });
}

function drawSolutions({ number }) {
  const found = countUpTo("solution", number);
  byId("found").textContent = `${grouped(found)} / ${grouped(stepsOf.solution.length)}`;
  const tiles = byId("solutions").querySelectorAll("button");
  tiles.forEach((tile, index) => {
    tile.classList.toggle("found", index < found);
    tile.classList.toggle("current", stepsOf.solution[index] === number);
  });
}
