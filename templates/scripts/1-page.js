// What the other scripts share. They are joined in the order of their names, and run in <head>.
"use strict";

const root = document.documentElement.dataset.root;
document.documentElement.classList.add("js");

function whenReady(start) {
  document.addEventListener("DOMContentLoaded", start);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

let loadingIndex;

/** The entries and codes. They come as a script, since `fetch` fails on `file://`. */
function loadIndex() {
  loadingIndex ??= new Promise((onload, onerror) => {
    document.head.append(element("script", { src: `${root}assets/index.js`, onload, onerror }));
  }).then(() => ({
    codes: window.sitegenIndex.codes,
    entries: window.sitegenIndex.entries.map(([url, kind, verdict, ref, id, title, size, terms]) => (
      { url, kind, verdict, ref, id, title, size, terms, name: id || ref }
    )),
  }));
  return loadingIndex;
}

/** A link to something in a closed <details> opens it. */
function revealTarget() {
  const target = document.querySelector(":target");
  let closed;
  while ((closed = target?.closest("details:not([open])"))) {
    closed.open = true;
    target.scrollIntoView();
  }
}

addEventListener("load", revealTarget);
addEventListener("hashchange", revealTarget);
