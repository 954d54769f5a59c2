// Pan and zoom. A point of the map is on the screen at (x, y) + scale × point.
const view = { x: 0, y: 0, scale: 1 };
const world = document.getElementById("world");
const MARGIN = 28;
const READABLE = 0.75;
const LEGIBLE = 0.25;
const WHOLE = [0, 0, ...data.size];
const isLarge = canvas.classList.contains("large"); // then only the boxes in view show their text
let frame = null;

function moveTo(changes) {
  Object.assign(view, changes);
  frame ??= requestAnimationFrame(draw);
}

function draw() {
  frame = null;
  world.setAttribute("transform", `translate(${view.x} ${view.y}) scale(${view.scale})`);
  if (!isLarge) return;
  const seen = visibleArea();
  for (const node of data.nodes) {
    const near = view.scale > LEGIBLE && overlaps(boundsOf([node]), seen);
    if (near !== Boolean(node.near)) node.near = node.shape.classList.toggle("near", near);
  }
}

/** Areas are [left, top, right, bottom], in the map's units. */
function boundsOf(some) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { box: [x, y, width, height] } of some) {
    [left, right] = [Math.min(left, x - width / 2), Math.max(right, x + width / 2)];
    [top, bottom] = [Math.min(top, y - height / 2), Math.max(bottom, y + height / 2)];
  }
  return [left, top, right, bottom];
}

function visibleArea() {
  const { width, height } = canvas.getBoundingClientRect();
  return [-view.x, -view.y, width - view.x, height - view.y].map((length) => length / view.scale);
}

const overlaps = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
const within = (a, b) => a[0] >= b[0] && a[1] >= b[1] && a[2] <= b[2] && a[3] <= b[3];

function scaleToFit([left, top, right, bottom]) {
  const { width, height } = canvas.getBoundingClientRect();
  const fitted = (room, length) => Math.max(room - 2 * MARGIN, MARGIN) / length;
  return Math.min(fitted(width, right - left), fitted(height, bottom - top), 1.6);
}

/** Centre an area, as far as that can be done without wasting the screen beyond the map's edges. */
function centreOn([left, top, right, bottom], scale) {
  const { width, height } = canvas.getBoundingClientRect();
  const offset = (room, middle, length) => {
    const spare = room - length * scale;
    return spare >= 2 * MARGIN ? spare / 2 : Math.min(MARGIN, Math.max(spare - MARGIN, room / 2 - middle * scale));
  };
  moveTo({ scale, x: offset(width, (left + right) / 2, WHOLE[2]), y: offset(height, (top + bottom) / 2, WHOLE[3]), fitted: false });
}

function fit() {
  centreOn(WHOLE, scaleToFit(WHOLE));
  view.fitted = true;
}

/** Make a node readable, with its surroundings if they fit, and move only if that is needed. */
function reveal(node) {
  const around = boundsOf(surroundings(node));
  const area = scaleToFit(around) >= READABLE ? around : boundsOf([node]);
  const readable = view.scale >= 0.8 * READABLE;
  if (!readable || !within(area, visibleArea())) centreOn(area, Math.min(readable ? view.scale : 1, scaleToFit(area)));
}

function zoom(factor, clientX, clientY) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const [x, y] = clientX === undefined ? [width / 2, height / 2] : [clientX - left, clientY - top];
  const scale = Math.min(4, Math.max(scaleToFit(WHOLE) / 2, view.scale * factor));
  const by = scale / view.scale;
  moveTo({ scale, x: x - (x - view.x) * by, y: y - (y - view.y) * by, fitted: false });
}

const pan = (dx, dy) => moveTo({ x: view.x + dx, y: view.y + dy, fitted: false });

// One pointer drags, and two pinch.
const pointers = new Map();
let travelled = 0;
const wasDragged = () => travelled > 5;
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

canvas.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  pointers.set(event.pointerId, event);
  travelled = 0;
});
addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  const other = [...pointers.values()].find((pointer) => pointer !== last);
  travelled += apart(event, last);
  if (other) zoom(apart(event, other) / (apart(last, other) || 1), other.clientX, other.clientY);
  else if (wasDragged()) pan(event.clientX - last.clientX, event.clientY - last.clientY);
  pointers.set(event.pointerId, event);
});
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => pointers.delete(event.pointerId));

canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1); // a touchpad's pinch sets ctrlKey
  zoom(Math.exp(-Math.max(-200, Math.min(200, pixels)) / 500), event.clientX, event.clientY);
}, { passive: false });

new ResizeObserver(() => (view.fitted ? fit() : moveTo({}))).observe(canvas);
