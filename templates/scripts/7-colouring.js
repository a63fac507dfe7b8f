// Colours keys, strings and comments in sources and examples, once they come into view.
whenReady(() => {
  const LONGEST_LINE = 400;
  const MOST_LINES = 5000;
  const string = String.raw`"(?:[^"\\]|\\.)*"|(?<![\w])'[^']*'(?![\w])`;
  const literal = String.raw`(?<=[:=,[] *|^ *)(?:-?\d+(?:\.\d+)?|true|false|null)(?= *(?:[,\]}#]|$))`;
  const grammar = (key) => new RegExp(
    `(?<comment>(?<!\\S)#.*)|(?<key>${key})|(?<string>${string})|(?<literal>${literal})`, "g",
  );
  const grammars = {
    yaml: grammar(String.raw`(?<=^ *(?:- +)?|[{,] *)[\w.-]+(?=:(?: |$))`),
    json: grammar(String.raw`"(?:[^"\\]|\\.)*"(?= *:)`),
    toml: grammar(String.raw`(?<=^ *|[{,] *)[\w.-]+(?= *=)|^\[\[?[\w.-]+\]\]?`),
    diff: /(?<added>^\+.*)|(?<removed>^-.*)/g,
  };
  const span = (kind, text) => element("span", { className: `t-${kind}` }, text);

  /** Colours one line after another, and remembers whether they are within a long string. */
  function colourer(syntax) {
    let endsString;
    return (line) => {
      if (syntax === "yaml" && endsString?.(line)) endsString = null;
      if (endsString) {
        if (endsString(line)) endsString = null;
        return [span("string", line)];
      }
      if (line.length > LONGEST_LINE) return [line];
      endsString = longStringEnd(syntax, line);
      const parts = [];
      let done = 0;
      for (const { 0: text, index, groups } of line.matchAll(grammars[syntax])) {
        parts.push(line.slice(done, index), span(Object.keys(groups).find((kind) => groups[kind]), text));
        done = index + text.length;
      }
      return [...parts, line.slice(done)];
    };
  }

  function longStringEnd(syntax, line) {
    const indent = syntax === "yaml" && line.match(/^([ -]*).*: [|>][+-]?$/)?.[1].length;
    if (Number.isInteger(indent)) return (next) => next.trim() !== "" && next.search(/\S/) <= indent;
    const quotes = syntax === "toml" && line.match(/"""|'''/g);
    return quotes?.length === 1 ? (next) => next.includes(quotes[0]) : null;
  }

  function colour(block) {
    if (block.matches(".lines")) {
      const coloured = colourer(block.dataset.syntax);
      for (const line of [...block.querySelectorAll("[id] > span")].slice(0, MOST_LINES)) {
        if (!line.childElementCount) line.replaceChildren(...coloured(line.textContent));
      }
    } else {
      const coloured = colourer(block.className.replace("language-", ""));
      const lines = block.textContent.trimEnd().split("\n");
      if (lines.length <= MOST_LINES) block.replaceChildren(...lines.map((line) => element("span", {}, ...coloured(line), "\n")));
    }
  }

  const observer = new IntersectionObserver((changes) => {
    for (const { target } of changes.filter((change) => change.isIntersecting)) {
      observer.unobserve(target);
      colour(target);
    }
  }, { rootMargin: "100%" });
  const examples = Object.keys(grammars).map((syntax) => `code.language-${syntax}`);
  for (const block of document.querySelectorAll([".lines", ...examples].join())) observer.observe(block);
});
