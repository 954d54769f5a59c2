// Reads a JSON list of Argdown texts on standard input, and prints what the official parser makes of each.
import { readFileSync } from "node:fs";
import { ArgdownApplication, DataPlugin, IArgument, IEquivalenceClass, ModelPlugin, ParserPlugin } from "@argdown/core";

const application = new ArgdownApplication();
application.addPlugin(new ParserPlugin(), "parse");
application.addPlugin(new DataPlugin(), "model");
application.addPlugin(new ModelPlugin(), "model");

const end = (member) =>
  member.type === "inference"
    ? { kind: "inference", argument: member.argumentTitle, conclusion_index: member.conclusionIndex }
    : { kind: member.type === "argument" ? "argument" : "statement", title: member.title };

function model(input) {
  const response = application.run({ input, process: ["parse", "model"], logLevel: "none", logExceptions: false });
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
  };
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(model)));
