// The board, in units of one square. The squares and the queens are made once, so that a queen can slide;
// the marks under and over the queens are drawn again at each step.

const allSquares = range(n).flatMap((row) => range(n).map((column) => [row, column]));
const squaresPath = (squares) => squares.map(([row, column]) => `M${column} ${row}h1v1h-1z`).join("");
const centre = (row, column) => `${column + 0.5} ${row + 0.5}`;
const labelSize = Math.max(0.16, n / 30);

function makeBoard() {
  const margin = labelSize * 1.9;
  const labelled = range(n).filter((index) => n <= 20 || (index + base) % 5 === 0);
  const labels = labelled.map((index) => (
    `<text x="${index + 0.5}" y="${-margin / 2}" dy=".35em">${index + base}</text>
     <text x="${-margin / 2}" y="${index + 0.5}" dy=".35em">${index + base}</text>`
  ));
  const fixed = recording.fixed.map(([row, column]) => (
    `<circle class="plinth" cx="${column + 0.5}" cy="${row + 0.5}" r=".47"/>
     <use href="#queen" class="fixed" x="${column}" y="${row}"/>`
  ));
  const svg = byId("board");
  svg.setAttribute("viewBox", `${-margin} ${-margin} ${n + margin * 1.3} ${n + margin * 1.3}`);
  svg.innerHTML = `
    <clipPath id="corners"><rect width="${n}" height="${n}" rx="${n / 60}"/></clipPath>
    <pattern id="hatch" width=".2" height=".2" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
      <rect width=".1" height=".2"/>
    </pattern>
    <g class="labels" font-size="${labelSize}">${labels.join("")}</g>
    <g clip-path="url(#corners)">
      <rect class="light" width="${n}" height="${n}"/>
      <path class="dark" d="${squaresPath(allSquares.filter(([row, column]) => (row + column) % 2))}"/>
      <path class="blocked" d="${squaresPath(recording.blocked)}"/>
      <g id="under"></g>
    </g>
    <g id="queens">${'<use href="#queen"/>'.repeat(n)}</g>
    ${fixed.join("")}
    <g id="over"></g>`;
}

function drawBoard(moment) {
  byId("board").dataset.kind = moment.kind;
  byId("under").innerHTML = shading(moment) + rowAtWork(moment) + lineOfAttack(moment);
  byId("over").innerHTML = verdict(moment);
  [...byId("queens").children].forEach((queen, row) => {
    const node = moment.path[row];
    queen.setAttribute("class", !node ? "absent" : row < moment.standing.length ? "standing" : "unsettled");
    queen.style.transform = `translate(${node?.column ?? 0}px, ${row}px)`;
  });
}

// The squares that the standing queens attack, in the rows still to be filled.
function shading({ standing }) {
  if (recording.ownRules) return "";
  const queens = [...standing.map(({ row, column }) => [row, column]), ...recording.fixed];
  const attacked = allSquares.filter(([row, column]) => row >= standing.length && queens.some(([r, c]) => (
    r === row ? c !== column : c === column || Math.abs(c - column) === Math.abs(r - row)
  )));
  const dots = attacked.map((square) => `M${centre(...square)}h0`).join("");
  return `<path class="attacked" d="${squaresPath(attacked)}"/><path class="dots" d="${dots}"/>`;
}

// A frame around the row, and a cross on each square of it that has been given up.
function rowAtWork({ kind, row, column }) {
  if (kind === "ready" || kind === "solution") return "";
  const crosses = range(column ?? n).map((given) => (
    `<use href="#pruned" class="given-up" transform="translate(${centre(row, given)}) scale(.24)"/>`
  ));
  const frame = `<rect class="frame" x=".025" y="${row + 0.025}" width="${n - 0.05}" height=".95" rx=".1"/>`;
  return frame + crosses.join("");
}

// The whole line that two queens share, the attack along it, and a ring around each of them.
function lineOfAttack({ row, column, attacker }) {
  if (!attacker) return "";
  const discs = [attacker, [row, column]].map(([r, c]) => (
    `<circle class="disc" cx="${c + 0.5}" cy="${r + 0.5}" r=".47"/>`
  ));
  const [down, right] = [n * Math.sign(row - attacker[0]), n * Math.sign(column - attacker[1])];
  return `<path class="shared-line" d="M${centre(row - down, column - right)}l${2 * right} ${2 * down}"/>
    <path id="attack" d="M${centre(...attacker)}L${centre(row, column)}"/>${discs.join("")}`;
}

// A badge on the queen in question, whose sign tells the step without its colour.
function verdict({ kind, path }) {
  const signs = {
    try: "M-.3-.25C-.3-.65 .32-.65 .32-.25C.32 0 0 0 0 .2M0 .55v0",
    reject: "M-.38-.38L.38 .38M.38-.38L-.38 .38",
    place: "M-.45 0L-.12 .35L.45-.32",
    backtrack: "M0 .5V-.45M-.4-.08L0-.48L.4-.08",
  };
  if (!signs[kind] || !path.length) return "";
  const { row, column } = path.at(-1);
  return `<g class="badge" transform="translate(${column + 0.82} ${row + 0.78}) scale(.19)">
    <circle r="1"/><path d="${signs[kind]}"/></g>`;
}
