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

const statedPremises = (node) => node.before.filter((other) => isStatement(other) && !other.implicit);

/** A statement's text, or a relation as a sentence. */
function wording(node) {
  if (isStatement(node)) return node.text || "(no text)";
  const aims = node.after.map((other) => (isStatement(other) ? quoted(other) : stepName(other)));
  return [statedPremises(node).map(quoted).join(" and "), node.verb, aims.join(" and ")].join(" ").trim();
}

/** A relation as the object of a sentence, such as: the step from “A” and “B” to “C”. */
function stepName(node) {
  const [noun, from, to] = node.look === "attack" || node.look === "undercut" ? ["attack", "by", "on"] : ["step", "from", "to"];
  const sources = statedPremises(node).map(quoted).join(" and ");
  const aims = node.after.map((other) => (isStatement(other) ? quoted(other) : "another step")).join(" and ");
  return [`the ${noun}`, sources && `${from} ${sources}`, aims && `${to} ${aims}`].filter(Boolean).join(" ");
}

/** The beginning of a statement, in quotation marks. */
function quoted(statement) {
  const text = wording(statement);
  if (text.length <= 70) return `“${text}”`;
  const letters = Array.from(new Intl.Segmenter().segment(text.slice(0, 700)), ({ segment }) => segment);
  return letters.length <= 70 ? `“${text}”` : `“${letters.slice(0, 60).join("").replace(/\s+\S{0,20}$/, "")}…”`;
}
