
// What nobody tested, then the requirement tree with a cell for each tester.

function coverage() {
  const untested = data.points.filter((point) => point.untested);
  const nobody = data.provisional ? "No graded case tests" : "Nobody tested";
  const gap = (point) => h("div", h("b", pointName(point)), h("small", dotted(point.path.join(" › "), point.scenario)));
  return [
    untested.length
      ? h("div.card.untested", h("h3.warn", `${nobody} ${count(untested.length, "functional point")}`), paged(untested, gap, 6))
      : h("p.muted", "Every functional point was tested at least once."),
    heatMap(),
  ];
}

function heatMap() {
  let [points, testers] = [[], []];
  const table = h("table.heat", { onkeydown: moveInGrid });
  const draw = () => {
    fill(table, h("thead", heatHead(testers)), h("tbody", points.map((point, at) => heatRows(point, points[at - 1], testers))));
    table.querySelector("button")?.setAttribute("tabindex", 0);
  };
  const down = pager(40, (page) => draw((points = page)), "Points");
  const across = pager(25, (page) => draw((testers = page)), "Testers");
  down.set(data.points);
  across.set(data.testers.filter((tester) => tester.excluded == null));

  const box = search("Search requirements", (matches) =>
    down.set(data.points.filter((point) => matches(point.id, point.text, ...point.path))),
  );
  const hint = h("small", "A cell counts a tester's cases for a point. Testers are in order of rank.");
  return h("div.card.stack", h("div.spread", h("div.controls", box), hint), h("div.scroll", table), h("div.spread", down, across));
}

function heatHead(testers) {
  const short = testers.every((one) => one.tester.length * testers.length <= 90);
  return h("tr",
    h("th", { scope: "col" }, "Functional point"),
    h("th.total", { scope: "col" }, "Testers"),
    testers.map((one) => h("th", { scope: "col", title: one.tester }, h(short ? "span.name" : "span.name.upright", one.tester))),
  );
}

/** A point's row, after a row for each group that it opens. */
function heatRows(point, previous, testers) {
  const indented = (depth, cell) => (cell.style.setProperty("--depth", depth), cell);
  const opened = point.path.findIndex((group, depth) => group !== previous?.path[depth]);
  const groups = point.path.map((group, depth) => h("tr.group", indented(depth, h("th", group))));
  const cell = (tester) => {
    const cases = tester.covered.get(point.number);
    if (!cases) return h("td.cell");
    const about = `${tester.tester}: ${count(cases, "case")} for ${point.text}`;
    const button = h("button.plain", { tabindex: -1, "aria-label": about, title: about, onclick: () => openCell(tester, point) }, cases);
    return h(`td.cell.level-${cases > 3 ? 3 : cases > 1 ? 2 : 1}`, button);
  };
  return [
    opened >= 0 && groups.slice(opened),
    h("tr",
      indented(point.path.length, h("th", { scope: "row" }, h("span.muted", point.id), " ", point.text)),
      h("td.total", point.testers || tag("none", "warn")),
      testers.map(cell),
    ),
  ];
}

/** The map is one tab stop. Left and right pass through every filled cell; up and down keep the column. */
function moveInGrid(event) {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!step) return;
  const vertical = ["ArrowUp", "ArrowDown"].includes(event.key);
  const column = event.target.parentNode.cellIndex;
  const cells = [...event.currentTarget.querySelectorAll("button")];
  const line = vertical ? cells.filter((one) => one.parentNode.cellIndex === column) : cells;
  const next = line[line.indexOf(event.target) + step] ?? event.target;
  for (const one of cells) one.tabIndex = one === next ? 0 : -1;
  next.focus();
  event.preventDefault();
}
