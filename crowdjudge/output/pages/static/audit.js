
// What to check before trusting the ranking: flags, reviewers' decisions, changes, and what became of the input.

/** A list with a button for each kind of entry in it. */
function byKind(entries, kindOf, row) {
  const list = paged([], row, 8);
  const ofKind = (kind) => entries.filter((entry) => kindOf(entry) === kind);
  const kinds = [...new Set(entries.map(kindOf))].map((kind) => [kind, `${capital(kind)} ${ofKind(kind).length}`]);
  return [h("div.controls", choice(kinds, kinds[0][0], (kind) => list.set(ofKind(kind)))), list];
}

function flags() {
  return [
    h("p.muted", "Things for a person to look at. A suspected copy costs nothing until a reviewer decides."),
    h("div.card.stack", byKind(data.flags, (flag) => flag.kind, flagRow)),
  ];
}

function flagRow(flag) {
  const who = [...new Set([flag.tester, flag.other])].filter((one) => one != null).map((one) => data.testers[one].tester);
  const pair = (place, at) =>
    later(Promise.all([place, flag.matches[at]].filter(Boolean).map(itemAt)), ([item, twin]) =>
      h("div.columns", itemCard(item, twin), twin && itemCard(twin, item)),
    );
  const title = [h("b", `${who.length > 1 ? "Testers" : "Tester"} ${who.join(" and ")}`), h("small", flag.evidence)];
  return fold(title, [statusTag(flag.kind), h("span.number", count(flag.items.length, "item"))], () => [
    flag.matches.length > 0 && h("small", "Marked fields are the same word for word."),
    paged([...flag.items.entries()], ([at, place]) => pair(place, at), 3),
  ]);
}

function decisions() {
  const row = (decision) => {
    const side = decision.state === "stale" ? tag("no longer matches anything", "warn") : tag(decision.state);
    if (!decision.items.length) return h("div.spread", h("div", decisionTitle(decision)), side);
    const card = (place) => later(itemAt(place), (item) => itemCard(item));
    return fold(decisionTitle(decision), side, () => paged(decision.items, card, 5));
  };
  return h("div.card", paged(data.decisions.toReversed(), row, 10));
}

function changes() {
  const moved = (name, before, now) => before !== now && `${name} ${before ?? "–"} → ${now ?? "–"}`;
  const row = ([tester, rank0, rank, overall0, overall, pay0, pay]) =>
    h("div.spread", h("b", tester), dotted(moved("Rank", rank0, rank), moved("Overall", overall0, overall), moved("Pay", pay0, pay)));
  return h("div.card", data.changes.length ? paged(data.changes, row, 10) : "No rank, score or pay has changed.");
}

function run() {
  const order = ["unreadable", "skipped", "read"];
  const notes = data.notes.toSorted(([a], [b]) => order.indexOf(a) - order.indexOf(b));
  const row = ([, source, message]) => h("div", source, h("small", message));
  return notes.length > 0 && h("div.card.stack", h("h3", "Input"), byKind(notes, ([status]) => status, row));
}
