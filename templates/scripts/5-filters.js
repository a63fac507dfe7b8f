// Filters on the list of entries. They live in the URL, and cover every page of the list.
whenReady(() => {
  const section = document.querySelector("#entries[data-page-size]");
  if (!section) return;
  const [form, body, template, status, more, pager] = [
    "form", "tbody", "template", "[role=status]", ".more", ".pager",
  ].map((selector) => section.querySelector(selector));
  const unfiltered = [...body.children];
  let waiting = [];

  function row(entry) {
    const made = template.content.firstElementChild.cloneNode(true);
    const [link, ref, blurb, kind, verdict, size] = made.querySelectorAll("a, .name, p, .tag, td.muted");
    Object.assign(link, { href: entry.url, textContent: entry.name });
    ref.textContent = entry.ref === entry.name ? "" : entry.ref;
    blurb.textContent = entry.title;
    kind.textContent = entry.kind;
    Object.assign(verdict, { className: `tag ${entry.verdict}`, textContent: entry.verdict.replace("-", " ") });
    size.textContent = entry.size;
    return made;
  }

  function showMore() {
    body.append(...waiting.splice(0, Number(section.dataset.pageSize)).map(row));
    more.hidden = !waiting.length;
  }

  async function apply() {
    const asked = location.search;
    const { kind = "", verdict = "", folder = "" } = Object.fromEntries(new URLSearchParams(asked));
    const active = Boolean(kind || verdict || folder);
    form.kind.value = kind;
    form.verdict.value = verdict;
    Object.assign(form.folder, { hidden: !folder, textContent: `In ${folder}/ ×`, title: "Show every folder" });
    const entries = active ? (await loadIndex()).entries : [];
    if (asked !== location.search) return;
    waiting = entries.filter((entry) => (
      (!kind || entry.kind === kind) && (!verdict || entry.verdict === verdict)
      && (!folder || entry.ref.startsWith(`${folder}/`))
    ));
    status.textContent = active ? `${waiting.length} of ${entries.length} entries` : "";
    if (pager) pager.hidden = active;
    body.replaceChildren(...(active ? [] : unfiltered));
    showMore();
  }

  function choose(name, value) {
    const url = new URL(location);
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
    history.pushState(null, "", url);
    apply();
  }

  form.addEventListener("change", ({ target }) => choose(target.name, target.value));
  form.folder.addEventListener("click", () => choose("folder", ""));
  more.addEventListener("click", showMore);
  addEventListener("popstate", apply);
  apply();
});
