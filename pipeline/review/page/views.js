"use strict";
// The lists. Each gives its `rows`, which have `notes`; the `cases` of a row in one note; and a row's `record` for CSV.

function makeViews(collection, decisions, figures) {
  const { documents, patients, dates } = collection;
  const isStanding = (each) => (decisions.of(each) ?? (each.found && "accepted")) === "accepted";
  const isSerious = (each) => Boolean(decisions.detail(each, "serious")) && isStanding(each);
  const isListed = (each) => each.found || decisions.of(each) === "accepted";
  const listedIn = (note) => decisions.casesIn(note).filter(isListed);
  const listedCases = () => [...collection.cases, ...decisions.allStates.filter((each) => !each.found && isListed(each))];
  const seriousFirst = (cases) => [...cases.filter((each) => each.serious), ...cases.filter((each) => !each.serious)];

  const ingredient = textColumn("Ingredient", (row) => collection.ingredientName(row.pair));
  const event = textColumn("Event", (row) => collection.eventName(row.pair));
  const noteCount = countColumn("Notes", (row) => row.notes.length);
  const documentColumns = [
    textColumn("Document", (row) => documents[row.notes[0]]),
    ...(patients.length ? [textColumn("Patient", (row) => patients[row.notes[0]])] : []),
  ];
  const pairCells = (pair) => ({
    ingredient: collection.ingredientName(pair),
    event_name: collection.eventName(pair),
    drug_classes: collection.ingredients.groups[ingredientOf(pair)].join("; "),
    event_groups: collection.events.groups[eventOf(pair)].join("; "),
  });
  const noteCells = (note) => ({ document: documents[note], patient: patients[note], date: dates[note] });

  /** Completes a view with what follows from the cases of its rows. */
  function view(own) {
    const made = { pairs: (row) => distinctPairs(made.allCases(row)), isSerious };
    made.allCases = (row) => row.notes.flatMap((note) => made.cases(row, note));
    const counts = (row) => verdictCounts(made.allCases(row), decisions);
    const serious = countColumn("Serious", (row) => made.allCases(row).filter(isSerious).length, "Serious cases that are not rejected");
    const decided = {
      ...countColumn("Decided", (row) => made.allCases(row).filter((each) => decisions.of(each)).length, "Cases accepted, rejected and undecided"),
      cell: (row) => verdictSigns(counts(row)),
    };
    const cells = (row) => ({ serious: serious.value(row), ...counts(row) });
    return Object.assign(made, own({ serious: { ...serious, cell: (row) => String(serious.value(row) || "") }, decided, cells }));
  }

  function pairList({ serious, decided, cells }) {
    const ratios = (row) => [figures.ofPipeline(row.pair), figures.confirmed(row.pair)];
    const lead = ({ pair }) => (figures.isLead(pair) ? element("span", { class: "lead" }, "lead")
      : figures.ofPipeline(pair).lead && element("span", { class: "lead withdrawn", title: "No lead after your decisions" }, "lead"));
    return {
      columns: [
        ingredient, { ...event, cell: (row) => [event.value(row), lead(row)] }, noteCount, serious,
        ratioColumn("prr", "Proportional reporting ratio", ratios), ratioColumn("ror", "Reporting odds ratio", ratios), decided,
      ],
      pairs: (row) => [row.pair],
      record: (row) => ({
        ...pairCells(row.pair), notes: row.notes.length, ...cells(row), lead: figures.isLead(row.pair), pipeline_lead: ratios(row)[0].lead,
        ...ratioCells(ratios(row)[0], ""), ...ratioCells(ratios(row)[1], "confirmed_"),
      }),
    };
  }

  function noteList({ serious, decided, cells }, ...more) {
    return {
      columns: [...documentColumns, countColumn("Cases", (row) => listedIn(row.key).length), serious, decided, ...more],
      cases: (_, note) => listedIn(note),
      words: (row) => `${documents[row.key]} ${patients[row.key] ?? ""}`,
      record: (row) => ({
        ...noteCells(row.key), cases: listedIn(row.key).length, ...cells(row),
        read_whole: decisions.isRead(row.key), flagged: Boolean(decisions.review(row.key).flagged),
      }),
    };
  }

  const sample = collection.sample && view((shared) => {
    const order = countColumn("Number", (row) => row.number);
    const read = textColumn("Read", (row) => decisions.isRead(row.key), (row) => decisions.isRead(row.key) && "✓");
    return {
      ...noteList(shared, read, order), name: "Sample", isReadWhole: true, sort: { column: order, descending: false },
      rows: () => collection.sample.notes.map(([note], index) => ({ key: note, notes: [note], number: index + 1 })),
      help: "Read each note whole: decide its cases, add what was missed, and mark it as read.",
    };
  });

  return {
    ...(sample && { sample }),
    pairs: view((shared) => ({
      ...pairList(shared), name: "Pairs", sort: { column: shared.serious, descending: true },
      rows: () => Array.from(groupBy(seriousFirst(listedCases()), (each) => each.pair), ([pair, cases]) => (
        { key: pair, pair, notes: cases.map((each) => each.note) })).sort((a, b) => b.notes.length - a.notes.length),
      cases: (row, note) => listedIn(note).filter((each) => each.pair === row.pair),
      empty: "No adverse drug event was found. The candidates may still be worth a look.",
      help: "Leads for review, not evidence of cause. Green: accepted cases alone. * Corrected for a zero count.",
    })),
    cases: view(() => {
      const detail = (name, key) => textColumn(name, (row) => worded(decisions.detail(row.case, key)) || null);
      const verdict = textColumn("Decision", (row) => decisions.of(row.case), (row) => verdictLabel(decisions.of(row.case)));
      const rank = (row) => collection.correctable.serious.indexOf(decisions.detail(row.case, "serious"));
      const serious = { ...detail("Serious", "serious"), value: rank };
      return {
        name: "Cases", columns: [...documentColumns, ingredient, event, serious, detail("Outcome", "outcome"), verdict],
        sort: { column: serious, descending: true },
        rows: () => listedCases().map((each) => ({ key: `${each.note} ${each.pair}`, pair: each.pair, notes: [each.note], case: each })),
        cases: (row) => [row.case],
        words: (row) => `${documents[row.case.note]} ${patients[row.case.note] ?? ""}`,
        record: ({ case: each }) => ({
          ...noteCells(each.note), ...pairCells(each.pair), serious: decisions.detail(each, "serious"),
          outcome: decisions.detail(each, "outcome"), found: each.found, verdict: decisions.of(each),
        }),
        empty: "No adverse drug event was found.",
        help: "One row for each note, suspect and harm, with those that you added.",
      };
    }),
    candidates: view((shared) => ({
      ...pairList(shared), name: "Candidates", sort: { column: noteCount, descending: true }, loaded: [], dots: [],
      rows() {
        return this.loaded;
      },
      cases: ({ pair }, note) => [decisions.casesIn(note).find((each) => each.pair === pair) ?? { note, pair, found: false }],
      help: "Every drug and condition near each other in the chosen part of the plot, weak and negated ones too.",
    })),
    combinations: view(({ decided, cells }) => {
      const names = (row) => row.pairs.map((pair) => collection.ingredientName(pair)).sort();
      const harm = textColumn("Event", (row) => collection.eventName(row.pairs[0]));
      const bothBlamed = countColumn("Both blamed", (row) => row.bothBlamed, "Notes that blame the event on both");
      const givenBoth = countColumn("Given both", (row) => row.withBoth, "Notes in which both were given, with the event or without");
      return {
        name: "Combinations", sort: { column: bothBlamed, descending: true },
        columns: [textColumn("Ingredients", (row) => names(row).join(" + ")), harm, noteCount, bothBlamed, givenBoth, decided],
        rows: () => collection.combinations,
        pairs: (row) => row.pairs,
        cases: (row, note) => collection.foundIn(note).filter((each) => row.pairs.includes(each.pair)),
        record: (row) => ({
          ingredient: names(row)[0], other_ingredient: names(row)[1], event_name: harm.value(row), notes: row.notes.length,
          both_blamed: row.bothBlamed, given_both: row.withBoth, ...cells(row),
        }),
        empty: "No two drugs recur with the same event.",
        help: "Leads for review: two ingredients given in the same notes, with an event that is blamed on one or both.",
      };
    }),
    notes: view((shared) => {
      const order = countColumn("Number", (row) => row.key + 1);
      return {
        ...noteList(shared, order), name: "Notes", sort: { column: order, descending: false },
        rows: () => documents.map((_, note) => ({ key: note, notes: [note] })),
        empty: "The run has no notes.",
        help: "Every note of the run, with or without a case.",
      };
    }),
  };
}
