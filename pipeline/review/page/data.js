"use strict";
// The collection, loaded piece by piece from the script files that site.py writes.

const MOST_FILES_KEPT = 24;
const arrived = new Map();
const recentFiles = new Map();

function casflowData(name, value) {
  arrived.set(name, value);
}

function loadFile(name) {
  const loading = recentFiles.get(name) ?? new Promise((resolve, reject) => {
    const script = element("script", { src: `casflow-data/${name}.js` });
    script.onload = script.onerror = () => {
      script.remove();
      if (arrived.has(name)) resolve(arrived.get(name));
      else {
        recentFiles.delete(name);
        say(`casflow-data/${name}.js is missing or damaged. Copy the whole folder, or run casflow review again.`);
        reject(new Error(`${name}.js did not load`));
      }
      arrived.delete(name);
    };
    document.head.append(script);
  });
  recentFiles.delete(name);
  recentFiles.set(name, loading);
  if (recentFiles.size > MOST_FILES_KEPT) recentFiles.delete(recentFiles.keys().next().value);
  return loading;
}

/** A link is four offsets: the begin and end of a drug, and then those of a condition. */
const isSameLink = (one, other) => one.every((offset, i) => offset === other[i]);
const linksOverlap = (one, other) => [0, 2].every((i) => one[i] < other[i + 1] && other[i] < one[i + 1]);

/** A pair is an ingredient and an event in one number. A case is a pair in one note. */
const MOST_EVENTS = 2 ** 24;
const pairOf = (ingredient, event) => ingredient * MOST_EVENTS + event;
const ingredientOf = (pair) => Math.floor(pair / MOST_EVENTS);
const eventOf = (pair) => pair % MOST_EVENTS;

/** The run's ingredients or its events, by number, with their other wordings and their classes or groups. */
class Names {
  constructor({ names, wordings, groups }) {
    Object.assign(this, { names, wordings, groups });
  }

  /** A reviewer's own words get a new number. */
  numberOf(words) {
    const name = words.trim().split(/\s+/).join(" ").toLowerCase();
    if (!this.names.includes(name)) {
      this.names.push(name);
      this.wordings.push("");
      this.groups.push([]);
    }
    return this.names.indexOf(name);
  }
}

class Collection {
  constructor(overview) {
    const { documents, keys, notesInAFile, patients, dates, failed, kept, sample, correctable } = overview;
    Object.assign(this, { documents, keys, notesInAFile, patients, dates, failed, kept, sample, correctable });
    this.ingredients = new Names(overview.ingredients);
    this.events = new Names(overview.events);
    this.dots = overview.dots.map(([distance, trigger, negation, notes, candidates, found]) => (
      { position: [distance, trigger, negation], notes, candidates, found }));
    this.cases = overview.cases.map(([note, ingredient, event, links, serious, outcome, words]) => (
      { note, pair: pairOf(ingredient, event), links, serious, outcome, words, found: true }));
    this.combinations = overview.combinations.map(([bothBlamed, notes, ingredients, event, withBoth]) => (
      { key: `${ingredients} ${event}`, pairs: ingredients.map((each) => pairOf(each, event)), notes, bothBlamed, withBoth }));
    this.casesByNote = groupBy(this.cases, (each) => each.note);
    this.notesByPatient = groupBy(patients.keys(), (note) => patients[note]);
    this.strata = new Map(sample?.notes);
  }

  foundIn(note) {
    return this.casesByNote.get(note) ?? [];
  }

  /** All the notes of this note's patient, or itself alone. */
  notesWith(note) {
    return this.patients[note] ? this.notesByPatient.get(this.patients[note]) : [note];
  }

  ingredientName(pair) {
    return this.ingredients.names[ingredientOf(pair)];
  }

  eventName(pair) {
    return this.events.names[eventOf(pair)];
  }

  pairName(pair) {
    return `${this.ingredientName(pair)} → ${this.eventName(pair)}`;
  }

  async note(number) {
    const batch = await loadFile(`notes-${Math.floor(number / this.notesInAFile)}`);
    return new Note(this, number, batch[number % this.notesInAFile]);
  }

  /** The pairs at these dots, each with its notes there. Gives up, with null, once `isWanted` says no. */
  async pairsAt(dots, isWanted) {
    const rows = new Map();
    for (const dot of dots) {
      const pairs = await loadFile(`dot-${dot.position.join("-")}`);
      if (!isWanted()) return null;
      for (const [ingredient, event, notes] of pairs) {
        const pair = pairOf(ingredient, event);
        const row = rows.get(pair);
        if (row) row.notes = merged(row.notes, notes);
        else rows.set(pair, { key: pair, pair, notes });
      }
    }
    return [...rows.values()];
  }
}

class Note {
  constructor(collection, number, data) {
    Object.assign(this, data, { collection, number });
    // Offsets count code points, where JavaScript's strings count UTF-16 units.
    this.characters = Array.from(data.record.text).map((character, i, all) => (
      character !== "\r" ? character : all[i + 1] === "\n" ? "" : "\n"));
    this.candidates = data.candidates.map(([ingredient, event, link, position, confidence]) => (
      { pair: pairOf(ingredient, event), link, position, confidence })).sort((a, b) => b.confidence - a.confidence);
  }

  words(begin, end) {
    return this.characters.slice(begin, end).join("");
  }

  /** The case that a link belongs to, whether the pipeline found it, weighed it or never saw it. */
  caseAt(link) {
    const { ingredients, events } = this.collection;
    const [drug, condition] = [holding(this.drugs, link.slice(0, 2)), holding(this.conditions, link.slice(2))];
    const whole = [...(drug ?? link).slice(0, 2), ...(condition?.slice(0, 2) ?? link.slice(2))];
    const pair = this.candidates.find((each) => isSameLink(each.link, whole))?.pair ?? pairOf(
      drug?.[2] ?? ingredients.numberOf(this.words(link[0], link[1])),
      condition?.[2] ?? events.numberOf(this.words(link[2], link[3])));
    return this.collection.foundIn(this.number).find((each) => each.pair === pair)
      ?? { note: this.number, pair, links: [whole], found: false };
  }
}

/** The shortest mention that holds a span. */
function holding(mentions, [begin, end]) {
  return mentions.filter((each) => each[0] <= begin && end <= each[1]).sort((a, b) => a[1] - a[0] - (b[1] - b[0]))[0];
}

/** The union of two ascending lists. */
function merged(one, other) {
  const union = [];
  for (let i = 0, j = 0; i < one.length || j < other.length;) {
    const next = Math.min(one[i] ?? Infinity, other[j] ?? Infinity);
    if (one[i] === next) i++;
    if (other[j] === next) j++;
    union.push(next);
  }
  return union;
}
