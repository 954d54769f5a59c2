// What the panel says of the whole map, of a statement and of a relation.
const STATUSES = {
  explicit: "The stated premises are enough: nothing has to be assumed.",
  bridged: "The step holds if you grant the assumption.",
  open: "The gap is open: no assumption was found that closes it.",
  reversed: "The stated premises prove the opposite.",
  skipped: "This step was not judged.",
  stale: "This step is stale: it was edited after it was judged, so it has no verdict, proof or score.",
};
const BASES = {
  form: "Proved by form: the wording alone shows it.",
  meaning: "Proved by meaning: it also needs a model’s judgement of which phrases mean the same, or exclude each other.",
};
const ORIGINS = { generated: "Written by a model", given: "Supplied by a person", edited: "Edited by a person" };
const LOCUTIONS = new Map(Object.entries(data.locutions));

const withStatus = (status) => data.nodes.filter((node) => node.result?.status === status);
const assumptionRow = (node) => row(node, plausibility(node.implicit.plausibility), node.text, null);
const relationRow = (node) => row(node, plausibility(node.result?.plausibility));
const quotation = (text) => element("p", { dir: "auto" }, text);
const sentence = (text) => text && paragraph(`${text[0].toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`);
const plainRow = (...children) => element("div", { className: "row" }, children);

function overview() {
  const stated = data.nodes.filter((node) => isStatement(node) && !node.implicit);
  const statuses = Object.keys(STATUSES).filter((name) => data.statuses[name]).map((name) => `${data.statuses[name]} ${name}`);
  const speaking = new Map(stated.flatMap((node) => (node.said ?? [node.id]).map((id) => [id, node])));
  const turnRow = (id) => (speaking.has(id) ? row(speaking.get(id), null, LOCUTIONS.get(id)) : plainRow(LOCUTIONS.get(id)));
  const fallacies = data.nodes.filter((node) => node.result?.fallacy);
  return [
    element("h2", {}, `${counted(stated.length, "statement")}, ${counted(data.relations, "relation")}`),
    small(statuses.join(", ") || "Not enriched: “argrecon enrich” adds the assumptions and proofs."),
    paragraph("Select a box to see what it rests on."),
    section("Stale", rows(withStatus("stale"), relationRow, 3), "Edited after they were judged. “argrecon enrich” judges them again."),
    section("Fallacies", rows(fallacies, (node) => row(node, null, wording(node), node.result.fallacy), 3), "The form of these steps lets the premises be true and the claim false."),
    section("Weakest assumptions", rows(named(data.weakest), assumptionRow), "By plausibility, from 0 to 1: how readily a reader would grant each."),
    section("Reversed", rows(withStatus("reversed"), relationRow, 3), STATUSES.reversed),
    section("Gaps left open", rows(withStatus("open"), relationRow, 3), "No assumption was found that closes these."),
    section(mainClaims.length > 1 ? "Main claims" : "Main claim", rows(mainClaims, (node) => row(node, "strength" in node && figure(fixed(node.strength)))),
      `With strength, from 0 to 1, once supports and attacks are counted (semantics: ${data.semantics}).`),
    data.rescored && small("The strengths stored in the file no longer fit the map, so these were worked out afresh."),
    folded("The dialogue", rows(data.turns, turnRow, 50)),
    folded("Keys", [
      "Arrows: select the next box", "Enter: go to the panel", "Shift + arrows: pan", "+ − 0: zoom in, zoom out, fit",
      "/: search", "Escape: back to this overview",
    ].map((line) => paragraph(line))),
  ];
}

function statementPanel(node) {
  const leanRow = ([id, effect, exact]) => {
    const size = Math.abs(effect) < 0.005 ? "<0.01" : fixed(Math.abs(effect));
    return row(nodes.get(id), figure(`${exact ? "" : "≈ "}${effect > 0 ? "+" : "−"}${size}`));
  };
  return [
    node.title && node.title !== node.text && small(node.title),
    element("h2", { dir: "auto" }, wording(node)),
    node.speaker && small(`Said by ${node.speaker}`),
    node.implicit ? assumptionFacts(node) : strengthFacts(node),
    section("Its strength leans on", node.leans?.map(leanRow), "How much each one adds to it or takes from it."),
    section("For and against it", rows(node.before, relationRow)),
    section(node.implicit ? "The step that assumes it" : "Used in", rows(node.after, relationRow)),
    node.implicit && node.after.length === 1 && reasoning(node.after[0]),
    section("As it was said", node.said?.map((id) => quotation(LOCUTIONS.get(id)))),
    !node.said && node.quoted && node.quoted !== node.text && section("In the source text", [quotation(node.quoted)]),
  ];
}

function strengthFacts({ strength, base = 0.5, before }) {
  if (strength === undefined) return before.length > 0 && paragraph("It has no strength: a cycle keeps changing it.");
  return [meter("Strength", strength), small(`From 0 to 1. Before supports and attacks count, it is ${fixed(base)}.`)];
}

function assumptionFacts({ implicit }) {
  return [
    paragraph(`The author did not say this. ${ORIGINS[implicit.origin]}`, implicit.proved === false ? ", but it does not close the gap." : "."),
    meter("Plausibility", implicit.plausibility),
    "plausibility" in implicit && small("From 0 to 1: how readily a reader would grant it."),
  ];
}

function relationPanel(node) {
  const { result } = node;
  const assumed = named(node.assumes);
  const stated = node.premises ? named(node.premises) : statedPremises(node);
  return [
    result && findings(result),
    node.scheme && small(`Scheme: ${node.scheme}`),
    section(stated.length > 1 ? "Premises, taken together" : "Premise", rows(stated, row)),
    section(result?.status === "open" ? "Best attempt, unproved" : "Assumed, not stated", rows(assumed, assumptionRow)),
    section(node.verb, rows(node.after, row)),
    result?.plausibility !== undefined && [meter("Plausibility of the step", result.plausibility), small("From 0 to 1: how readily a reader would grant the step as a whole.")],
    section("Aimed at this step", rows(node.before.filter((other) => !isStatement(other)), relationRow)),
    reasoning(node),
  ];
}

function findings({ status, reason, basis, note, uncovered, fallacy, counterexample }) {
  return [
    element("h2", {}, STATUSES[status]),
    sentence(reason),
    basis && paragraph(BASES[basis]),
    sentence(note),
    uncovered?.length > 0 && paragraph(`Not covered: ${uncovered.join(", ")}.`),
    fallacy && element("p", { className: "fallacy" }, `Fallacy: ${fallacy}.`),
    counterexample && section("Counterexample", [quotation(counterexample)], "A case in which the stated premises hold and the step fails."),
  ];
}

/** The proof in words, then the formulas and the other candidates for those who unfold them. */
function reasoning({ result, steps }) {
  if (!result) return null;
  const { sentences = [], links = [], core } = result.proof ?? {};
  const unused = (id) => core && !core.includes(id) && id !== "C" && " (not needed)";
  const proved = result.status !== "open";
  return [
    steps && section(proved ? "Proof" : "What was tried", [element("ol", {}, steps.map((step) => element("li", {}, step)))]),
    folded("Formulas and links", [
      ...sentences.map(({ id, text, formula }) => paragraph(small(`${id}: ${text}`, unused(id)), element("code", {}, formula))),
      ...links.map(({ id, level, kind, source, target, score }) =>
        paragraph(small(`${id}: ${level} ${kind}, score ${fixed(score)}`, unused(id)), element("code", {}, `${source} → ${kind === "conflict" ? "¬ " : ""}${target}`))),
    ]),
    folded(`Other candidates (${result.candidates?.length})`, result.candidates?.map((other) =>
      plainRow(plausibility(other.plausibility), element("span", {}, other.premises.join(" "), small(other.proved ? "closes the gap" : "does not close the gap"))))),
  ];
}

function nodePanel(node) {
  const kind = node.verb ?? { claim: "Main claim", implicit: "Assumed, not stated", statement: "Stated" }[node.look];
  return [
    element("nav", {}, tag(node.look, kind), element("a", { href: "#" }, "← Overview")),
    isStatement(node) ? statementPanel(node) : relationPanel(node),
    element("p", {}, small(node.section && `Section: ${node.section}`), small(`Id: ${node.id}`)),
  ];
}
