// The search box: a combobox that `/` focuses.
whenReady(() => {
  const MOST_SHOWN = 40;
  const input = document.getElementById("search");
  if (!input) return;
  const results = document.getElementById("results");
  const popup = results.parentElement;
  const status = popup.querySelector("[role=status]");
  let loading;
  let selected = 0;

  const things = () => (loading ??= loadIndex().then(searchable));

  function show(open) {
    popup.hidden = !open;
    input.ariaExpanded = open && results.childElementCount > 0;
  }

  function select(place) {
    const options = results.children;
    input.removeAttribute("aria-activedescendant");
    if (!options.length) return;
    options[selected]?.setAttribute("aria-selected", false);
    selected = (place + options.length) % options.length;
    options[selected].ariaSelected = true;
    options[selected].scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", options[selected].id);
  }

  const option = (hit, place) => element(
    "a",
    { href: root + hit.url, id: `result-${place}`, role: "option", tabIndex: -1 },
    element("b", {}, hit.name),
    element("span", { className: "tag kind" }, hit.kind),
    element("small", {}, hit.note),
  );

  async function update() {
    const all = await things();
    if (!input.value.trim()) return show(false);
    const { total, hits } = search(all, input.value, MOST_SHOWN);
    results.replaceChildren(...hits.map(option));
    results.hidden = !total;
    status.textContent = total > hits.length ? `The first ${hits.length} of ${total} results`
      : `${total || "No"} result${total === 1 ? "" : "s"}`;
    show(document.activeElement === input);
    select(0);
  }

  input.addEventListener("focus", update);
  input.addEventListener("input", update);
  input.addEventListener("blur", () => show(false));
  popup.addEventListener("mousedown", (event) => event.preventDefault());
  results.addEventListener("click", () => input.blur());
  input.addEventListener("keydown", async (event) => {
    if (event.isComposing) return;
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) {
      event.preventDefault();
      select(selected + move);
    } else if (event.key === "Escape") {
      input.blur();
    } else if (event.key === "Enter") {
      await things();
      if (!popup.hidden) results.children[selected]?.click();
    }
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
});
