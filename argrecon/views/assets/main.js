// Selection, and what the mouse and the keys do. The selected node's id is the address's fragment, so Back works.
const panel = document.getElementById("panel");
const search = document.getElementById("search");
const toggle = document.getElementById("toggle");
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "zoom-in": () => zoom(1.3), "zoom-out": () => zoom(1 / 1.3), fit };
const ZOOM_KEYS = { "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "fit" };
const byAddress = new Map(data.nodes.map((node) => [addressOf(node), node]));
const marked = { selected: [], found: [] };
let selected = null;

function mark(name, shapes) {
  for (const shape of marked[name]) shape.classList.remove(name);
  for (const shape of (marked[name] = shapes)) shape.classList.add(name);
}

function show(content) {
  if (panel.contains(document.activeElement)) panel.focus();
  panel.replaceChildren(element("div", {}, content));
  panel.scrollTop = 0;
}

function openPanel(open) {
  panel.hidden = !open;
  toggle.setAttribute("aria-expanded", open);
}

function select(node) {
  selected = node;
  mark("selected", node ? [node.shape, ...node.edges] : []);
  mark("found", []);
  show(node ? nodePanel(node) : overview());
  document.getElementById("announcer").textContent = node ? wording(node) : "";
  if (node) reveal(node);
}

function go(node) {
  if (node !== selected) location.hash = node ? addressOf(node) : "";
  select(node);
}

function follow() {
  let node = null;
  try {
    node = byAddress.get(addressOf({ id: decodeURIComponent(location.hash.slice(1)) })) ?? null;
  } catch {} // a mistyped address shows the overview
  if (node !== selected) select(node);
}

/** The nearest node in a direction. One that an edge leads to counts as nearer. */
function neighbour(from, [dx, dy]) {
  const joined = new Set(surroundings(from));
  let [best, least] = [from, Infinity];
  for (const node of data.nodes) {
    const [x, y] = [node.box[0] - from.box[0], node.box[1] - from.box[1]];
    const [along, aside] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
    const cost = (along + 3 * aside) / (joined.has(node) ? 2 : 1);
    if (along > 1 && cost < least) [best, least] = [node, cost];
  }
  return best;
}

function showResults() {
  const found = matches(search.value.trim());
  if (!search.value.trim()) return select(selected);
  openPanel(true);
  mark("found", found.map((node) => node.shape));
  show(searchPanel(found));
  panel.querySelector(".row")?.classList.add("current");
}

search.addEventListener("input", showResults);
search.addEventListener("focus", () => search.value && showResults());
search.addEventListener("keydown", (event) => {
  const current = panel.querySelector(".current");
  if (!current || event.isComposing) return;
  if (event.key === "Enter") {
    current.click();
    canvas.focus();
  }
  const next = { ArrowDown: current.nextElementSibling, ArrowUp: current.previousElementSibling }[event.key];
  if (next?.matches(".row")) {
    event.preventDefault();
    current.classList.remove("current");
    next.classList.add("current");
    next.scrollIntoView({ block: "nearest" });
  }
});

panel.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(byAddress.get(link.getAttribute("href")) ?? null);
});

canvas.addEventListener("click", (event) => {
  if (!wasDragged()) go(nodeOfShape.get(event.target.closest(".node")) ?? null);
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const direction = !panel.contains(event.target) && DIRECTIONS[event.key];
  if (event.key === "Escape") {
    search.value = "";
    go(null);
    canvas.focus();
  } else if (event.target === search) return;
  else if (event.key === "/") search.focus(), search.select();
  else if (event.key in ZOOM_KEYS) ZOOMS[ZOOM_KEYS[event.key]]();
  else if (event.key === "Enter" && event.target === canvas) openPanel(true), panel.focus();
  else if (direction && event.shiftKey) pan(-80 * direction[0], -80 * direction[1]);
  else if (direction) {
    canvas.focus();
    go(selected ? neighbour(selected, direction) : (mainClaims[0] ?? data.nodes[0] ?? null));
  } else return;
  event.preventDefault();
});

for (const [id, action] of Object.entries(ZOOMS)) document.getElementById(id).onclick = action;
toggle.onclick = () => openPanel(panel.hidden);
addEventListener("hashchange", follow);

const looksInUse = new Set(data.nodes.map((node) => node.look));
for (const key of document.querySelectorAll("[data-key]")) key.hidden = !key.dataset.key.split(" ").some((look) => looksInUse.has(look));

// A map too large to be made out whole opens at its first main claim.
fit();
if (view.scale <= (isLarge ? LEGIBLE : LEGIBLE / 2) && data.nodes.length) reveal(mainClaims[0] ?? data.nodes[0]);
select(null);
follow();
