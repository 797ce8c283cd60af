// What every part of the player uses: the recording, the words, and a few helpers.
// The scripts are joined into one module, in the order that page.py gives.

const byId = (id) => document.getElementById(id);
const root = document.documentElement;
const recording = JSON.parse(byId("recording").textContent);
const { n, base } = recording;

const words = () => recording.words[root.lang];
const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
const grouped = new Intl.NumberFormat("en").format;
const squareName = (row, column) => `(${row + base},${column + base})`;
const range = (length) => Array.from({ length }, (_, index) => index);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const rem = () => parseFloat(getComputedStyle(root).fontSize);

function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function setLabel(target, label) {
  target.title = label;
  target.setAttribute("aria-label", label);
}

// Scrolls a box, and never the page, just far enough to show one of its children.
function reveal(box, child) {
  if (!child) return;
  const { offsetTop: top, offsetLeft: left, offsetHeight: height, offsetWidth: width } = child;
  box.scrollTop = clamp(box.scrollTop, top + height - box.clientHeight, top);
  if (width < box.clientWidth) box.scrollLeft = clamp(box.scrollLeft, left + width - box.clientWidth, left);
}
