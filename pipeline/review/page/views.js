"use strict";
// The four lists: their columns and rows, and which of a note's candidates a row stands for.

function makeViews(collection, decisions) {
  const { ingredients, events, documents } = collection;
  const text = (name, value) => ({ name, value, cell: value });
  const count = (name, value, help) => ({ name, value, help, number: true, cell: (row) => figure(value(row)) });
  const short = (number) => (number >= 100 ? figure(number) : number.toFixed(number >= 10 ? 0 : number >= 1 ? 1 : 2));
  const ratio = (name, key, help) => ({
    name, help, number: true,
    value: (row) => row[key]?.[0],
    cell: (row) => {
      if (!row[key]) return ["– ", element("small")];
      const [value, low, high] = row[key].map(short);
      const [pair, drugOnly, eventOnly, neither] = row.counts;
      const corrected = row.counts.includes(0);
      const title = `Reports with the pair: ${pair}; the drug only: ${drugOnly}; the event only: ${eventOnly}; neither: ${neither}.`
        + (corrected ? " A half is added to each, as one is 0." : "");
      return element("span", { title }, value, corrected && "*", " ", element("small", {}, `${low}–${high}`));
    },
  });
  const notes = count("Notes", (row) => row.notes.length);
  const event = text("Event", (row) => events[row.event]);
  const pairColumns = [
    text("Ingredient", (row) => ingredients[row.ingredient]),
    { ...event, cell: (row) => [events[row.event], row.lead && element("span", { class: "lead" }, "lead")] },
    notes,
    ratio("PRR, 95% CI", "prr", "Proportional reporting ratio"),
    ratio("ROR, 95% CI", "ror", "Reporting odds ratio"),
    {
      name: "Decided", number: true,
      value: (row) => decisions.tally(row).accepted + decisions.tally(row).rejected,
      cell: (row) => decisions.signs(row),
    },
  ];
  const pairList = () => ({
    columns: pairColumns,
    sort: { column: notes, descending: true },
    words: (row) => collection.pairName(row),
  });
  const isOf = (row, candidate) => (
    candidate.event === row.event && [row.ingredient, row.other].includes(candidate.ingredient));
  const foundOf = (row, candidates) => candidates.filter((candidate) => candidate.found && isOf(row, candidate));
  const bothBlamed = count("Both blamed", (row) => row.bothBlamed, "Notes that blame the event on both");
  const both = (row) => [ingredients[row.ingredient], ingredients[row.other]].sort().join(" + ");
  const order = count("Number", (row) => row.notes[0] + 1);

  return {
    pairs: {
      ...pairList(), name: "Pairs found", rows: collection.pairs, candidatesFor: foundOf,
      empty: "No adverse drug event was found. The candidates may still be worth a look.",
      help: "Leads for review, not evidence of cause. Lead: reports ≥ 3, PRR ≥ 2, ROR interval above 1. * Corrected for a zero count.",
    },
    candidates: {
      ...pairList(), name: "Candidates", rows: [], dots: null,
      help: "Every drug and condition near each other in the chosen part of the plot, weak and negated ones too.",
      candidatesFor(row, candidates, dots) {
        const places = new Set(dots.map((dot) => String(dot.position)));
        const here = candidates.filter((candidate) => isOf(row, candidate) && places.has(String(candidate.position)));
        const settled = here.filter((candidate) => candidate.found || decisions.of(candidate));
        return settled.length ? settled : here.sort((a, b) => b.confidence - a.confidence).slice(0, 1);
      },
    },
    combinations: {
      name: "Combinations", rows: collection.combinations, candidatesFor: foundOf,
      columns: [
        text("Ingredients", both), event, notes, bothBlamed,
        count("Given both", (row) => row.withBoth, "Notes in which both were given, with the event or without"),
      ],
      sort: { column: bothBlamed, descending: true },
      words: (row) => `${both(row)} ${events[row.event]}`,
      empty: "No two drugs recur with the same event.",
      help: "Leads for review: two ingredients given in the same notes, with an event that is blamed on one or both.",
    },
    notes: {
      name: "Notes", rows: documents.map((_, number) => ({ notes: [number] })),
      columns: [text("Document", (row) => documents[row.notes[0]]), order],
      sort: { column: order, descending: false },
      words: (row) => documents[row.notes[0]],
      candidatesFor: (_, candidates) => candidates.filter((candidate) => candidate.found),
      empty: "The run has no notes.",
      help: "Every note of the run, with or without a pair.",
    },
  };
}
