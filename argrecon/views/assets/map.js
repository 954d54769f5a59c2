// The map's data, joined to its shapes. The scripts are put end to end in one module, in the order of page.py.
const data = JSON.parse(document.getElementById("data").textContent);
const canvas = document.getElementById("map");
const nodes = new Map(data.nodes.map((node) => [node.id, node]));
const nodeOfShape = new Map();

canvas.querySelectorAll(".node").forEach((shape, at) => {
  nodeOfShape.set(shape, Object.assign(data.nodes[at], { shape, before: [], after: [], edges: [] }));
});
canvas.querySelectorAll(".edge").forEach((shape, at) => {
  const [source, target] = named(data.edges[at]);
  source.after.push(target);
  target.before.push(source);
  source.edges.push(shape);
  target.edges.push(shape);
});

function named(ids = []) {
  return ids.map((id) => nodes.get(id)).filter(Boolean);
}

const isStatement = (node) => "text" in node;
const mainClaims = data.nodes.filter((node) => node.look === "claim");

/** A relation with all that it joins, or a statement with its relations. */
const surroundings = (node) => [node, ...node.before, ...node.after];

/** A statement's text, or a relation as a sentence. A relation that it aims at is named by its verb alone. */
function wording(node, nested = false) {
  if (isStatement(node)) return node.text || "(no text)";
  const short = (text) => (text.length > 70 ? `${[...text].slice(0, 60).join("").replace(/\s+\S{0,20}$/, "")}…` : text);
  const quoted = (other) => (isStatement(other) ? `“${short(wording(other))}”` : nested ? "a step" : `the step ${wording(other, true)}`);
  const sources = node.before.filter((other) => isStatement(other) && !other.implicit);
  return [sources.map(quoted).join(" and "), node.verb, node.after.map(quoted).join(" and ")].join(" ").trim();
}
