"""Search in the system's Chromium, from a key to its results."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.generate import generate
from benchmarks.timing import SITEGEN, Job

HEADER = ("Entries", "First query, with loading the index", "A name", "Two words", "One letter")
_QUERIES = ("claim", "invoice-matched", "review risk", "e")
_TIME_A_QUERY = """query => new Promise((resolve) => {
  const [input, started] = [document.getElementById("search"), performance.now()];
  new MutationObserver(() => resolve(performance.now() - started))
    .observe(document.querySelector(".popup [role=status]"), { childList: true });
  input.value = query;
  input.dispatchEvent(new Event("input"));
})"""


def rows(scratch: Path, packages: int, seed: str, runs: int) -> Iterator[tuple[str, ...]]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for size in (packages, 10 * packages):
            project = generate(scratch / f"{size}/catalogue", size, seed=seed).parent
            Job([SITEGEN, "build"], project)()
            rounds = []
            for _ in range(runs):
                page = browser.new_page()
                page.goto((project / "site/index.html").as_uri())
                rounds.append([page.evaluate(_TIME_A_QUERY, query) for query in _QUERIES])
                page.close()
            yield f"{size:,}", *(f"{median(times):.0f} ms" for times in zip(*rounds, strict=True))
