// Diagrams: drag to pan, zoom, and point at a node to see what feeds and follows it.
whenReady(() => {
  for (const figure of document.querySelectorAll(".diagram")) {
    const canvas = figure.querySelector(".canvas");
    makePannable(canvas);
    makeZoomable(canvas, figure.querySelector("figcaption"));
    makeTraceable(canvas.querySelector("svg"));
  }
});

function makePannable(canvas) {
  const CLICK_SLACK = 4;
  let grabbed;
  canvas.addEventListener("dragstart", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    // A finger scrolls the canvas as it would anything else.
    const drags = event.pointerType === "mouse" && event.button === 0;
    grabbed = drags && { x: event.clientX, y: event.clientY, left: canvas.scrollLeft, top: canvas.scrollTop };
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!grabbed || !event.buttons) return;
    const [dx, dy] = [event.clientX - grabbed.x, event.clientY - grabbed.y];
    if (!canvas.classList.contains("panning") && Math.hypot(dx, dy) < CLICK_SLACK) return;
    canvas.setPointerCapture(event.pointerId); // So the release is no click on a node.
    canvas.classList.add("panning");
    canvas.scrollTo(grabbed.left - dx, grabbed.top - dy);
  });
  addEventListener("pointerup", () => {
    grabbed = null;
    canvas.classList.remove("panning");
  });
  canvas.scrollLeft = (canvas.scrollWidth - canvas.clientWidth) / 2;
}

function makeZoomable(canvas, caption) {
  const [STEP, SMALLEST, LARGEST, PADDING] = [1.25, 0.05, 3, 28];
  const svg = canvas.querySelector("svg");
  const natural = svg.viewBox.baseVal;

  /** Keeps the point at `x`, `y` on the screen where it is. */
  function zoom(factor, x, y) {
    const [frame, before] = [canvas.getBoundingClientRect(), svg.getBoundingClientRect()];
    x ??= frame.x + frame.width / 2;
    y ??= frame.y + frame.height / 2;
    const scale = Math.min(Math.max(before.width * factor / natural.width, SMALLEST), LARGEST);
    canvas.style.height = `${frame.height}px`;
    svg.style.width = `${natural.width * scale}px`;
    const after = svg.getBoundingClientRect();
    const grown = after.width / before.width;
    canvas.scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
  }

  function fit() {
    const [frame, now] = [canvas.getBoundingClientRect(), svg.getBoundingClientRect()];
    zoom(Math.min((frame.width - PADDING) / now.width, (frame.height - PADDING) / now.height));
  }

  const actions = { "+": () => zoom(STEP), "-": () => zoom(1 / STEP), 0: fit };
  const button = (text, ariaLabel, key) => element("button", { type: "button", ariaLabel, onclick: actions[key] }, text);
  caption.append(element(
    "span", { className: "zoom" },
    button("−", "Zoom out", "-"), button("+", "Zoom in", "+"), button("Fit", "Fit the diagram", "0"),
  ));
  canvas.addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || actions[event.key]?.());
  canvas.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return; // A plain wheel scrolls. A pinch has `ctrlKey`.
    event.preventDefault();
    zoom(STEP ** Math.max(-1, Math.min(1, -event.deltaY / 40)), event.clientX, event.clientY);
  }, { passive: false });
}

function makeTraceable(svg) {
  const nodes = [...svg.querySelectorAll(".node")];
  const edges = [...svg.querySelectorAll(".edge")].map((path) => ({ path, ends: path.dataset.ends.split(" ") }));

  /** Everything that is reached from a node, against the arrows (`from` is 1) or with them. */
  function reached(start, from) {
    const found = new Set([start]);
    for (const thing of found) {
      for (const { path, ends } of edges) {
        if (nodes[ends[from]] === thing) found.add(path).add(nodes[ends[1 - from]]);
      }
    }
    return found;
  }

  function trace(node) {
    for (const each of svg.querySelectorAll(".traced")) each.classList.remove("traced");
    svg.classList.toggle("tracing", Boolean(node));
    if (node) for (const each of [...reached(node, 0), ...reached(node, 1)]) each.classList.add("traced");
  }

  // On the figure, since a focus listener would make the <svg> a tab stop.
  const figure = svg.closest("figure");
  for (const type of ["pointerover", "focusin"]) figure.addEventListener(type, (event) => trace(event.target.closest("a.node")));
  for (const type of ["pointerleave", "focusout"]) figure.addEventListener(type, () => trace(null));
}
