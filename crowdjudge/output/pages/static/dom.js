"use strict";
// Building blocks for any page. Text only ever enters as text nodes, never as markup.

/** An element. `tag` may carry classes, as in "p.muted"; attributes are optional. */
function h(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const drawn = ["svg", "rect", "path", "text"].includes(name);
  const node = drawn ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
  node.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(key, value);
  }
  return fill(node, children);
}

/** Replace a node's children. Lists are flattened, and null and false left out. */
function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child != null && child !== false) node.append(child);
  return node;
}

const figure = (value) => (value == null ? "–" : value.toFixed(2));
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");
const dotted = (...parts) => parts.filter(Boolean).join(" · ");
const tag = (text, tone = "") => h(`span.tag.${tone}`, text);
const link = (text, onclick) => h("button.link", { onclick }, text);
const bar = (value) => h("svg.bar", { "aria-hidden": true }, h("rect", { width: `${value ?? 0}%`, height: "100%" }));

/** A list of terms, without those that have no value. */
function facts(pairs) {
  const given = pairs.filter(([, value]) => value && value.length !== 0);
  return h("dl", given.map(([term, value]) => [h("dt", term), h("dd", value)]));
}

/** A row that opens. Its body is made the first time that it does. */
function fold(title, side, body) {
  const content = h("div.stack");
  const row = h("details.fold", h("summary", h("div", title), side && h("div.side", side)), content);
  row.addEventListener("toggle", () => fill(content, body()), { once: true });
  return row;
}

/** Previous and Next. `node.set(list)` starts again, and `draw` gets each page of the list. */
function pager(size, draw, noun = "") {
  let list = [];
  let start = 0;
  const step = (label, by) => h("button", { onclick: () => turn(by) }, label);
  const [back, place, next] = [step("Previous", -size), h("span", { role: "status" }), step("Next", size)];
  const node = h("div.pager", back, place, next);

  function turn(by) {
    start += by;
    const end = Math.min(start + size, list.length);
    place.textContent = `${noun} ${start + 1}–${end} of ${list.length.toLocaleString("en")}`;
    [back.disabled, next.disabled, node.hidden] = [!start, end === list.length, list.length <= size];
    draw(list.slice(start, end));
    if (by && (back.disabled || next.disabled)) (back.disabled ? next : back).focus();
  }
  node.set = (entries) => {
    [list, start] = [entries, 0];
    turn(0);
  };
  return node;
}

/** A list of any length, a page at a time. `node.set(list)` replaces it. */
function paged(list, row, size = 25) {
  const rows = h("div.rows");
  const pages = pager(size, (page) => fill(rows, page.length ? page.map(row) : h("p.muted", "Nothing to show.")));
  pages.set(list);
  return Object.assign(h("div", rows, pages), { set: pages.set });
}

/** A row of buttons, of which one is pressed. `options` are [value, label] pairs. */
function choice(options, chosen, onchoose) {
  const buttons = options.map(([value, label]) => h("button", { onclick: () => choose(value) }, label));
  function choose(value) {
    buttons.forEach((button, at) => button.setAttribute("aria-pressed", options[at][0] === value));
    onchoose(value);
  }
  choose(chosen);
  return buttons;
}

/** A search box. `onsearch` gets a test for whether some texts hold what was typed. */
function search(label, onsearch) {
  const oninput = ({ target }) => {
    const typed = target.value.trim().toLowerCase();
    onsearch((...texts) => texts.some((text) => text?.toLowerCase().includes(typed)));
  };
  return h("input", { type: "search", placeholder: label, "aria-label": label, oninput });
}
