"use strict";
// What the reviewer decided. A decision names words of a note, so it finds its case again after a new run.

const NO_REVIEW = { decisions: [] };
const VERDICT_SIGNS = { accepted: "✓", rejected: "✗" };

const linkOf = ({ drug, event }) => [...drug, ...event];
const decisionsOn = (links, values) => links.map((link) => ({ drug: link.slice(0, 2), event: link.slice(2), ...values }));
const verdictLabel = (verdict) => (
  element("span", { class: verdict ?? "quiet" }, verdict ? `${VERDICT_SIGNS[verdict]} ${verdict}` : "undecided"));

class Decisions {
  /** `onChange` is given the notes whose decisions have changed. */
  constructor(collection, onChange) {
    Object.assign(this, { collection, onChange, reviews: new Map(), states: new Map(), unfound: new Map(), journal: [] });
    this.noteNumbers = new Map(collection.keys.map((key, number) => [key, number]));
    onStoredElsewhere((key, review) => this.take([[key, review]]));
  }

  /** Begins with the decisions that the run has, and lets the browser's own stand where it has any. */
  load() {
    const { kept } = this.collection;
    const own = Array.from(storedReviews(), ([key, review]) => [key, withNewer(review, kept[key])]);
    return this.take(new Map([...Object.entries(kept), ...own]));
  }

  async take(reviewsByKey) {
    const known = [...reviewsByKey].filter(([key]) => this.noteNumbers.has(key));
    const notes = known.map(([key]) => this.noteNumbers.get(key));
    known.forEach(([, review], i) => this.keep(notes[i], review));
    this.onChange(notes);
    // A case that the pipeline did not find gets its name from its note, which has to be loaded.
    const unnamed = notes.filter((note) => this.review(note).decisions.some((each) => !this.caseOf(note, each)));
    for (const note of unnamed.sort((a, b) => a - b)) {
      await this.name(note, this.review(note).decisions);
      this.keep(note, this.review(note));
    }
    if (unnamed.length) this.onChange(unnamed);
  }

  /** Makes sure that `caseOf` knows these decisions. */
  async name(number, decisions) {
    const unnamed = decisions.filter((each) => !this.caseOf(number, each));
    const note = unnamed.length && await this.collection.note(number);
    for (const link of unnamed.map(linkOf)) this.unfound.set(`${number} ${link}`, note.caseAt(link));
  }

  caseOf(note, decision) {
    const link = linkOf(decision);
    const having = (matches) => this.collection.foundIn(note).find(({ links }) => links.some((each) => matches(each, link)));
    return having(isSameLink) ?? having(linksOverlap) ?? this.unfound.get(`${note} ${link}`);
  }

  review(note) {
    return this.reviews.get(note) ?? NO_REVIEW;
  }

  /** The case with its `decisions`, `verdict` and `corrections`, if anything was decided about it. */
  state({ note, pair }) {
    return this.states.get(note)?.get(pair);
  }

  get allStates() {
    return [...this.states.values()].flatMap((states) => [...states.values()]);
  }

  of(each) {
    return this.state(each)?.verdict;
  }

  /** Seriousness or outcome, as corrected or else as found. */
  detail(each, name) {
    return this.state(each)?.corrections[name] ?? each[name] ?? "";
  }

  /** A note's found cases, and the others that were decided. */
  casesIn(note) {
    const found = this.collection.foundIn(note);
    return this.states.has(note) ? [...found, ...[...this.states.get(note).values()].filter((each) => !each.found)] : found;
  }

  isAllDecided(note) {
    return this.collection.foundIn(note).every((each) => this.of(each));
  }

  isRead(note) {
    return Boolean(this.review(note).read) && this.isAllDecided(note);
  }

  /** No verdict takes the decision back. */
  decide(each, verdict) {
    const corrections = each.found || verdict === "accepted" ? this.state(each)?.corrections : undefined;
    if (!each.found) for (const link of each.links) this.unfound.set(`${each.note} ${link}`, each);
    this.replace(each, decisionsOn(each.links, { verdict, scope: "case", corrections }));
  }

  correct(each, name, value) {
    const state = this.state(each);
    const corrections = { ...state?.corrections, [name]: value };
    if (value === (each[name] ?? "")) delete corrections[name];
    const decisions = state?.decisions ?? decisionsOn(each.links, { scope: "case" });
    this.replace(each, decisions.map((decision) => ({ ...decision, corrections })));
  }

  replace(each, decisions) {
    const others = this.review(each.note).decisions.filter((other) => this.caseOf(each.note, other)?.pair !== each.pair);
    const telling = decisions.filter(({ verdict, corrections }) => verdict || Object.keys(corrections ?? {}).length);
    this.change(each.note, { decisions: [...others, ...telling] });
  }

  change(note, values) {
    this.put([[note, { ...this.review(note), ...values }]]);
  }

  /** Stores these [note, review] pairs. */
  put(reviews) {
    for (const [note, review] of reviews) {
      this.journal.push([note, this.review(note)]);
      this.keep(note, review);
      const key = this.collection.keys[note];
      storeReview(key, { ...review, seen: hashOf(this.collection.kept[key]) });
    }
    this.onChange(reviews.map(([note]) => note));
  }

  /** Reverses all changes since the journal had this length. */
  rollBack(length) {
    this.put(this.journal.slice(length).reverse());
  }

  keep(note, review) {
    this.reviews.set(note, review);
    const named = review.decisions.filter((each) => this.caseOf(note, each));
    const byPair = groupBy(named, (each) => this.caseOf(note, each).pair);
    this.states.set(note, new Map([...byPair].map(([pair, decisions]) => [pair, stateOf(this.caseOf(note, decisions[0]), decisions)])));
  }
}

/** The browser's review, with what the run has gained since on other words, as from a colleague. */
function withNewer(review, kept) {
  if (!kept || review.seen === hashOf(kept)) return review;
  const others = kept.decisions.filter((each) => !review.decisions.some((own) => linksOverlap(linkOf(own), linkOf(each))));
  return { decisions: [...review.decisions, ...others], read: review.read || kept.read, flagged: review.flagged || kept.flagged };
}

/** FNV-1a. */
function hashOf(value) {
  return value && Array.from(JSON.stringify(value)).reduce((hash, each) => Math.imul(hash ^ each.charCodeAt(0), 0x01000193), 0x811c9dc5);
}

/** Version 1 decided each link by itself: one accepted link accepts its case, and it takes all to reject it. */
function stateOf(each, decisions) {
  const rejections = decisions.filter(({ verdict }) => verdict === "rejected");
  const isRejected = each.links.every((link) => rejections.some((decision) => (
    (decision.scope === "case" ? each.links : [link]).some((own) => linksOverlap(own, linkOf(decision))))));
  const verdict = decisions.some((decision) => decision.verdict === "accepted") ? "accepted" : isRejected ? "rejected" : undefined;
  return { ...each, decisions, verdict, corrections: Object.assign({}, ...decisions.map((decision) => decision.corrections)) };
}
