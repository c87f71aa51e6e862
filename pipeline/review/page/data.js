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

class Collection {
  constructor(overview) {
    const { documents, keys, notesInAFile, ingredients, events } = overview;
    Object.assign(this, { documents, keys, notesInAFile, ingredients, events });
    this.dots = overview.dots.map(([distance, trigger, negation, notes, candidates, found]) => (
      { position: [distance, trigger, negation], notes, candidates, found }));
    this.pairs = overview.pairs.map(([ingredient, event, notes, counts, lead, prr, ror]) => (
      { ingredient, event, notes, counts, lead, prr, ror }));
    this.combinations = overview.combinations.map(([bothBlamed, notes, [ingredient, other], event, withBoth]) => (
      { ingredient, other, event, notes, bothBlamed, withBoth }));
  }

  pairNumber(ingredient, event) {
    return ingredient * this.events.length + event;
  }

  pairName({ ingredient, event }) {
    return `${this.ingredients[ingredient]} → ${this.events[event]}`;
  }

  async note(number) {
    const batch = await loadFile(`notes-${Math.floor(number / this.notesInAFile)}`);
    const note = batch[number % this.notesInAFile];
    const key = this.keys[number];
    const candidates = note.candidates.map((cells) => {
      const [ingredient, event] = cells;
      const [drug, condition, position] = [cells.slice(2, 4), cells.slice(4, 6), cells.slice(6, 9)];
      const [confidence, found] = cells.slice(9);
      return { ingredient, event, drug, condition, position, confidence, found, key: [key, ...drug, ...condition].join(":") };
    });
    return { ...note, number, key, candidates };
  }

  /** The pairs at these dots, each with its notes there. Gives up, with null, once `isWanted` says no. */
  async pairsAt(dots, isWanted) {
    const rows = new Map();
    for (const dot of dots) {
      const pairs = await loadFile(`dot-${dot.position.join("-")}`);
      if (!isWanted()) return null;
      for (const [ingredient, event, notes] of pairs) {
        const number = this.pairNumber(ingredient, event);
        const row = rows.get(number);
        if (row) row.notes = merged(row.notes, notes);
        else rows.set(number, { ingredient, event, notes });
      }
    }
    for (const pair of this.pairs) {
      const row = rows.get(this.pairNumber(pair.ingredient, pair.event));
      if (row) Object.assign(row, { ...pair, notes: row.notes });
    }
    return [...rows.values()];
  }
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
