"use strict";
// Disproportionality: whether an event is reported with a drug more often than with the others.

const Z_95 = 1.959963984540054;
const FEWEST_REPORTS_OF_A_LEAD = 3;
const LEAST_PRR_OF_A_LEAD = 2;

const increase = (counts, key, by) => counts.set(key, (counts.get(key) ?? 0) + by);

/** Counts reports. One is the set of pairs of a patient, or of a note that has no patient. */
class Reports {
  constructor() {
    Object.assign(this, { total: 0, pairs: new Map(), drugs: new Map(), events: new Map(), together: new Map() });
  }

  count(pairs, by) {
    if (!pairs.length) return;
    const [drugs, events] = [new Set(pairs.map(ingredientOf)), new Set(pairs.map(eventOf))];
    this.total += by;
    for (const pair of pairs) increase(this.pairs, pair, by);
    for (const event of events) increase(this.events, event, by);
    for (const drug of drugs) {
      increase(this.drugs, drug, by);
      for (const event of events) increase(this.together, pairOf(drug, event), by);
    }
  }

  /** The reports with the pair, with its drug for other events only, with its event but not its drug, and with neither. */
  table(pair) {
    const [own, withDrug] = [this.pairs.get(pair) ?? 0, this.drugs.get(ingredientOf(pair)) ?? 0];
    const eventOnly = (this.events.get(eventOf(pair)) ?? 0) - (this.together.get(pair) ?? 0);
    return [own, withDrug - own, eventOnly, this.total - withDrug - eventOnly];
  }
}

/** The ratios of a two-by-two table, each with its 95% interval. There are none without something to compare with. */
function ratiosOf(counts) {
  const [own, drugOnly, eventOnly, neither] = counts;
  if (!own || !(eventOnly + neither) || !(drugOnly + neither)) return { counts, lead: false };
  // Haldane's correction: where a cell is empty, a half is added to all four.
  const corrected = counts.includes(0);
  const [a, b, c, d] = counts.map((count) => count + (corrected ? 0.5 : 0));
  const withInterval = (value, logVariance) => [0, -1, 1].map((side) => value * Math.exp(side * Z_95 * Math.sqrt(logVariance)));
  const prr = withInterval(a / (a + b) / (c / (c + d)), 1 / a - 1 / (a + b) + 1 / c - 1 / (c + d));
  const ror = withInterval((a * d) / (b * c), 1 / a + 1 / b + 1 / c + 1 / d);
  return { counts, corrected, prr, ror, lead: own >= FEWEST_REPORTS_OF_A_LEAD && prr[0] >= LEAST_PRR_OF_A_LEAD && ror[1] > 1 };
}

class Figures {
  constructor(collection, decisions) {
    Object.assign(this, { collection, decisions, found: new Reports(), standing: new Reports(), accepted: new Map(), counted: new Map() });
    for (const report of this.reportsOf(collection.casesByNote.keys())) {
      const pairs = distinctPairs(collection.notesWith(report).flatMap((note) => collection.foundIn(note)));
      this.found.count(pairs, 1);
      this.count(report, { standing: pairs, accepted: [] }, 1);
    }
  }

  /** A report goes by the first note of its patient. */
  reportsOf(notes) {
    return new Set(Array.from(notes, (note) => this.collection.notesWith(note)[0]));
  }

  update(notes) {
    const { collection, decisions } = this;
    for (const report of this.reportsOf(notes)) {
      if (this.counted.has(report)) this.count(report, this.counted.get(report), -1);
      const cases = collection.notesWith(report).flatMap((note) => decisions.casesIn(note));
      const accepted = cases.filter((each) => decisions.of(each) === "accepted");
      const undecided = cases.filter((each) => each.found && !decisions.of(each));
      this.count(report, { standing: distinctPairs([...accepted, ...undecided]), accepted: distinctPairs(accepted) }, 1);
    }
  }

  count(report, pairs, by) {
    this.counted.set(report, pairs);
    this.standing.count(pairs.standing, by);
    for (const pair of pairs.accepted) increase(this.accepted, pair, by);
  }

  ofPipeline(pair) {
    return ratiosOf(this.found.table(pair));
  }

  /** The pair's accepted reports against all others that stand. Accepted ones alone would show what was read first. */
  confirmed(pair) {
    return ratiosOf([this.accepted.get(pair) ?? 0, ...this.standing.table(pair).slice(1)]);
  }

  /** Without the rejected cases, and with the added ones. */
  isLead(pair) {
    return ratiosOf(this.standing.table(pair)).lead;
  }
}

const distinctPairs = (cases) => [...new Set(cases.map((each) => each.pair))];
