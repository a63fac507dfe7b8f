// Light or dark: as the system has it, until the reader chooses.
{
  const page = document.documentElement;
  const remembered = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null; // A browser may refuse storage, and then the choice lasts for one page.
    }
  };
  page.dataset.scheme = remembered((storage) => storage.getItem("sitegen-scheme")) ?? "";

  whenReady(() => document.getElementById("scheme")?.addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const chosen = (page.dataset.scheme || system) === "dark" ? "light" : "dark";
    page.dataset.scheme = chosen === system ? "" : chosen;
    remembered((storage) => storage.setItem("sitegen-scheme", page.dataset.scheme));
  }));
}
