// Search: the nodes that have every word of a query, whatever its case and accents.
const plain = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replace(/[‘’]/g, "'").toLowerCase();

function matches(query) {
  const words = plain(query).split(/\s+/).filter(Boolean);
  if (!words.length) return [];
  return data.nodes.filter((node) => {
    node.words ??= plain([node.text, node.title, node.section, node.speaker, ...(node.said ?? []).map((id) => LOCUTIONS.get(id))].join(" "));
    return node.id === query || (isStatement(node) && words.every((word) => node.words.includes(word)));
  });
}

function searchPanel(found) {
  return [element("h2", {}, found.length ? counted(found.length, "result") : "Nothing found"), rows(found, row, 50)];
}
