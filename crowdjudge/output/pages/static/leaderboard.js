
// The leaderboard: sortable, searchable, and every score a way in to its evidence.

const ABOUT = { writing: "Writing quality", coverage: "Coverage", clusters: "Bug rarity", scores: "Custom", failure: "Failed" };

function leaderboardColumns() {
  const score = (label, value, dimension) => ({
    label,
    note: dimension ? ABOUT[dimension.type] : "Out of 100",
    kind: `score.${dimension?.type ?? "overall"}`,
    value,
    cell: (tester) =>
      h("button.plain",
        { onclick: () => openTester(tester, dimension), "aria-label": `${label} of ${tester.tester}: ${figure(value(tester))}` },
        h("span", figure(value(tester))),
        bar(value(tester)),
      ),
  });
  const number = (label, value, cell = value) => ({ label, kind: "number", value, cell });
  return [
    { label: "Rank", kind: "muted", rising: true, value: (one) => one.rank, cell: (one) => one.rank ?? "–" },
    { label: "Tester", kind: "name", rising: true, value: (one) => one.tester, cell: (one) => [testerLink(one), " ", statusTag(one.status)] },
    score("Overall", (one) => one.overall),
    ...data.dimensions.map((each) => score(capital(each.name), (one) => one.dimensions[each.name], each)),
    number("Cases", (one) => one.cases),
    number("Defects", (one) => one.defects),
    data.testers.some((one) => one.pay) &&
      number("Pay", (one) => one.pay && Number(one.pay.amount), (one) => (one.pay ? money(one.pay.amount) : "–")),
  ].filter(Boolean);
}

function leaderboard() {
  const columns = leaderboardColumns();
  const collator = new Intl.Collator("en", { numeric: true });
  let [sorted, rising, matches] = [columns[0], true, () => true];

  const body = h("tbody");
  const row = (tester) => h("tr", columns.map((column) => h(`td.${column.kind}`, column.cell(tester))));
  const none = h("tr", h("td.muted", { colspan: columns.length }, "No tester matches."));
  const pages = pager(25, (page) => fill(body, page.length ? page.map(row) : none));
  const heads = columns.map((column) => {
    const onclick = () => {
      [sorted, rising] = [column, column === sorted ? !rising : Boolean(column.rising)];
      draw();
    };
    const button = h("button.plain", { onclick }, column.label);
    return h(column.kind === "number" ? "th.number" : "th", { scope: "col" }, button, column.note && h("small", column.note));
  });

  // An unknown value comes last either way.
  function compare(first, second) {
    const [a, b] = [sorted.value(first), sorted.value(second)];
    if (a == null || b == null) return (a == null) - (b == null);
    return (rising ? 1 : -1) * (typeof a === "string" ? collator.compare(a, b) : a - b);
  }
  function draw() {
    heads.forEach((head) => head.removeAttribute("aria-sort"));
    heads[columns.indexOf(sorted)].setAttribute("aria-sort", rising ? "ascending" : "descending");
    pages.set(data.testers.filter((tester) => matches(tester.tester)).sort(compare));
  }
  draw();

  const box = search("Search testers", (test) => {
    matches = test;
    draw();
  });
  return h("div.card.stack",
    h("div.spread", h("div.controls", box), h("small", "Select any score to see its evidence.")),
    h("div.scroll", h("table.board", h("thead", h("tr", heads)), body)),
    pages,
  );
}
