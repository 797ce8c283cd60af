// Moving through the recording: buttons, keys, the scrubber and the clock. The state is one step number.

const RATES = [1, 2, 4, 8, 16, 32, 100, 300, 1000, 3000]; // steps per second
const SLIDING_RATE = 8; // above this, queens jump instead of sliding
const [scrub, speed] = [byId("scrub"), byId("speed")];
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

let position = 0;
let clock = null; // while playing, the animation frame that is due

function show(number) {
  position = clamp(number, 0, lastStep);
  const moment = momentAt(position);
  scrub.value = position;
  scrub.style.setProperty("--done", position / lastStep);
  byId("next-backtrack").disabled = nextStepOf("backtrack") === undefined;
  byId("next-solution").disabled = nextStepOf("solution") === undefined;
  drawBranch(moment); // first, since it measures the page, which is slow once the page has changed
  drawTree(moment);
  drawBoard(moment);
  drawPanels(moment);
}

const nextStepOf = (kind) => stepsOf[kind][countUpTo(kind, position)];
const previousStepOf = (kind) => stepsOf[kind][countUpTo(kind, position - 1) - 1];

function goTo(number) {
  pause();
  show(number ?? position);
}

function play() {
  let [before, owed] = [performance.now(), 1];
  const tick = (now) => {
    owed += (clamp(now - before, 0, 250) / 1000) * RATES[speed.value]; // a hidden tab does not catch up
    before = now;
    if (owed >= 1) show(position + Math.floor(owed));
    owed %= 1;
    if (position < lastStep) clock = requestAnimationFrame(tick);
    else pause();
  };
  if (position === lastStep) show(0);
  clock = requestAnimationFrame(tick);
  byId("play").setAttribute("aria-pressed", true);
  byId("story").setAttribute("aria-live", "off");
}

function pause() {
  cancelAnimationFrame(clock);
  clock = null;
  byId("play").setAttribute("aria-pressed", false);
  byId("story").setAttribute("aria-live", "polite");
}

function setSpeed(index) {
  speed.value = index;
  speed.style.setProperty("--done", speed.value / speed.max);
  byId("rate").textContent = fill(words().page.rate, { rate: grouped(RATES[speed.value]) });
  byId("board").classList.toggle("sliding", RATES[speed.value] <= SLIDING_RATE);
}

function setLanguage(language) {
  root.lang = language;
  makePanels();
  setSpeed(speed.value);
  redraw();
}

function setTheme(dark) {
  root.dataset.theme = dark ? "dark" : "light";
  redraw();
}

function redraw() {
  makeTree();
  show(position);
}

// Each action, by the id of its button.
const ACTIONS = {
  start: () => goTo(0),
  back: () => goTo(position - 1),
  play: () => (clock === null ? play() : pause()),
  forward: () => goTo(position + 1),
  end: () => goTo(lastStep),
  "next-backtrack": () => goTo(nextStepOf("backtrack")),
  "next-solution": () => goTo(nextStepOf("solution")),
  language: () => setLanguage(root.lang === "en" ? "zh" : "en"),
  theme: () => setTheme(root.dataset.theme !== "dark"),
};

const KEYS = {
  home: ACTIONS.start,
  arrowleft: ACTIONS.back,
  pageup: ACTIONS.back, // a presenter's remote sends these two
  pagedown: ACTIONS.forward,
  " ": ACTIONS.play,
  arrowright: ACTIONS.forward,
  end: ACTIONS.end,
  b: (backwards) => goTo((backwards ? previousStepOf : nextStepOf)("backtrack")),
  s: (backwards) => goTo((backwards ? previousStepOf : nextStepOf)("solution")),
  "-": () => setSpeed(speed.valueAsNumber - 1),
  "+": () => setSpeed(speed.valueAsNumber + 1),
  "=": () => setSpeed(speed.valueAsNumber + 1),
  l: ACTIONS.language,
  t: ACTIONS.theme,
};

function onKey(event) {
  const action = KEYS[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event.shiftKey);
}

function listen() {
  for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
  document.addEventListener("keydown", onKey);
  scrub.addEventListener("input", () => goTo(scrub.valueAsNumber));
  speed.addEventListener("input", () => setSpeed(speed.value));
  byId("tree").addEventListener("click", (event) => goTo(xToTime(event.offsetX)));
  byId("solutions").addEventListener("click", (event) => {
    const tile = event.target.closest("button");
    if (tile) goTo(Number(tile.dataset.step));
  });
  systemIsDark.addEventListener("change", () => setTheme(systemIsDark.matches));
  new ResizeObserver(redraw).observe(document.body);
}

scrub.max = lastStep;
speed.max = RATES.length - 1;
speed.value = RATES.indexOf(4);
root.dataset.theme = systemIsDark.matches ? "dark" : "light";
makeBoard();
pause();
setLanguage(root.lang);
listen();
