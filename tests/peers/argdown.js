// Reads a JSON list of Argdown texts on standard input, and prints what the official parser makes of each.
// With "map" it adds the map that the official plugins draw by default, and with "json" Argdown's JSON export.
import { readFileSync } from "node:fs";
import * as core from "@argdown/core";

const { IArgument, IEquivalenceClass } = core;
const wanted = process.argv.slice(2);
const plugins = {
  parse: ["Parser"],
  model: ["Data", "Model"],
  map: ["Preselection", "StatementSelection", "ArgumentSelection", "Map"],
  json: ["JSONExport"],
};
const application = new core.ArgdownApplication();
for (const [stage, names] of Object.entries(plugins)) {
  for (const name of names) application.addPlugin(new core[`${name}Plugin`](), stage);
}

const drawn = ({ nodes, edges }) => ({
  nodes: Object.fromEntries(nodes.map(({ id, title, labelText, tags }) => [id, { title, text: labelText ?? "", tags: tags ?? [] }])),
  edges: edges.map(({ from, to, relationType }) => [from.id, to.id, relationType]),
});

const end = (member) =>
  member.type === "inference"
    ? { kind: "inference", argument: member.argumentTitle, conclusion_index: member.conclusionIndex }
    : { kind: member.type === "argument" ? "argument" : "statement", title: member.title };

function model(input) {
  const response = application.run({ input, process: ["parse", "model", ...wanted], logLevel: "none", logExceptions: false });
  const errors = [response.lexerErrors, response.parserErrors, response.exceptions].flatMap((found) => found ?? []);
  if (errors.length) return { errors: errors.map((error) => error.message) };
  if (response.relations.some(({ from, to }) => !from || !to)) return { errors: ["a relation has a loose end"] };
  return {
    statements: Object.values(response.statements).map((statement) => ({
      title: statement.title,
      text: IEquivalenceClass.getCanonicalMemberText(statement)?.trim() ?? null,
      data: statement.data,
    })),
    arguments: Object.values(response.arguments).map((argument) => ({
      title: argument.title,
      description: IArgument.getCanonicalMemberText(argument)?.trim() ?? null,
      pcs: argument.pcs.map(({ title, inference }) => ({ title, inference: inference && { data: inference.data } })),
    })),
    relations: response.relations.map(({ from, to, relationType }) => ({ from: end(from), to: end(to), type: relationType })),
    map: response.map && drawn(response.map),
    json: response.json,
  };
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(model)));
