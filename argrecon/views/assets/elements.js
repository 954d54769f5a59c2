// The panel's building blocks. A map's text only ever becomes a text node, never markup.
const DOUBTFUL = 0.5;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

/** Two decimals, with exact halves to the even digit, as Python rounds the figures in the boxes. */
const fixed = (value) => ((8 * value) % 2 === 1 ? Math.round(50 * value) / 50 : value).toFixed(2);

const paragraph = (...children) => element("p", {}, children);
const small = (...children) => element("small", {}, children);
const figure = (text, doubtful) => element("b", { className: doubtful ? "figure doubtful" : "figure" }, text);
const plausibility = (value) => value !== undefined && figure(fixed(value), value < DOUBTFUL);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const addressOf = (node) => `#${encodeURIComponent(node.id.toWellFormed?.() ?? node.id)}`;
const tag = (look, text) => element("b", { className: `tag ${look}` }, text);

/** A heading and its content, or nothing if there is no content. */
function section(heading, content, note) {
  return content?.length > 0 && [element("h3", {}, heading), note && small(note), content];
}

function folded(heading, content) {
  return content?.length > 0 && element("details", {}, element("summary", {}, heading), content);
}

/** A link to a node, which looks as the node does in the map. */
function row(node, lead, text = wording(node), note = node.implicit && "assumed, not stated") {
  const words = element("span", { dir: "auto" }, text, note && small(note));
  return element("a", { className: `row ${node.look}`, href: addressOf(node) }, lead, words);
}

/** The first few of a list's rows, and a button for more. */
function rows(items, toRow, count = 5) {
  const made = items.slice(0, count).map((item) => toRow(item));
  if (items.length <= count) return made;
  const more = element("button", {}, `Show more (${(items.length - count).toLocaleString("en")})`);
  more.onclick = () => {
    const next = rows(items.slice(count), toRow, 50);
    more.replaceWith(...next);
    next[0].focus();
  };
  return [...made, more];
}

function meter(name, value) {
  if (value === undefined) return null;
  const bar = element("i");
  bar.style.setProperty("--share", `${100 * value}%`);
  return element("div", { className: "meter" }, `${name} ${fixed(value)}`, bar);
}
