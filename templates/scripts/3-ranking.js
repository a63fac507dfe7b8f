// Which things match a query, best first: exact names, then beginnings, then parts, then words.

/** Without case or accents. */
function folded(text) {
  const lower = text.toLowerCase();
  return /[^\0-\x7f]/.test(lower) ? lower.normalize("NFKD").replace(/\p{M}/gu, "") : lower;
}

/** Things that can be found, each with `names`, and perhaps `terms` that stand within its page. */
function searchable({ entries, codes }) {
  const things = [
    ...entries.map((entry) => ({
      ...entry, names: [entry.id, entry.title, entry.ref, entry.ref.split("/").pop()],
      note: [entry.ref, entry.title].filter(Boolean).join(" · "),
    })),
    ...codes.map(([url, name, note]) => ({ url, name, note, kind: "code", names: [name], terms: [] })),
  ];
  for (const thing of things) {
    thing.names = thing.names.map(folded);
    thing.all = folded([...thing.names, ...thing.terms.map((term) => term[1])].join("\n"));
  }
  return things;
}

function search(things, typed, most) {
  const query = folded(typed.trim());
  const words = query.split(/\s+/);
  const holdsWords = (text) => words.every((word) => text.includes(word));
  const closeness = (text) => (
    text === query ? 0 : text.startsWith(query) ? 1 : text.includes(query) ? 2 : holdsWords(text) ? 3 : 4
  );
  // At each closeness, an entry ranks above what is within one.
  const ranks = Array.from({ length: 9 }, () => []);
  let total = 0;
  const found = (rank, hit) => {
    total += 1;
    if (ranks[rank].length < most) ranks[rank].push(hit);
  };
  for (const thing of things) {
    if (!holdsWords(thing.all)) continue;
    const before = total;
    const own = Math.min(...thing.names.map(closeness));
    if (own < 4) found(own * 2, thing);
    for (const [kind, name, anchor] of thing.terms) {
      const near = closeness(folded(name));
      if (near === 4) continue;
      found(near * 2 + 1, { url: `${thing.url}#${anchor ?? `${kind}-${name}`}`, kind, name, note: thing.ref });
    }
    if (total === before) found(8, thing);
  }
  return { total, hits: ranks.flat().slice(0, most) };
}
