"use strict";
// Decisions: kept in the browser under hashes and offsets, without note text, and exported as a labelled corpus.

const STORAGE_PREFIX = "casflow-decision-1:";
const EXPORT_FORMAT = { format: "casflow decisions", version: 1 };
const NO_DECISIONS = { accepted: 0, rejected: 0 };
const VERDICT_SIGNS = { accepted: "✓", rejected: "✗" };

/** FNV-1a, which lets the table count a pair's decisions without its name being stored. */
function hashOf(name) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}

class Decisions {
  constructor(collection, onChange) {
    Object.assign(this, { collection, onChange });
    this.noteNumbers = new Map(collection.keys.map((key, number) => [key, number]));
    this.load();
    // Another tab has decided something.
    window.onstorage = () => {
      this.load();
      onChange();
    };
  }

  get size() {
    return this.entries.size;
  }

  get notes() {
    const numbers = new Set(Array.from(this.entries.keys(), (key) => this.noteNumbers.get(key.split(":")[0])));
    return [...numbers].sort((a, b) => a - b);
  }

  load() {
    this.entries = new Map();
    this.tallies = new Map();
    this.withStorage((storage) => {
      for (const [name, value] of Object.entries(storage)) {
        const key = name.slice(STORAGE_PREFIX.length);
        if (name.startsWith(STORAGE_PREFIX) && this.noteNumbers.has(key.split(":")[0])) this.remember(key, ...value.split(" "));
      }
    });
  }

  of(candidate) {
    return this.entries.get(candidate.key)?.verdict;
  }

  /** The ticks and crosses of a pair, with their counts: in the whole collection, or in the note with this key. */
  signs(pair, note = "") {
    return Object.entries(this.tally(pair, note)).map(([verdict, times]) => (
      times > 0 && element("span", { class: verdict }, ` ${VERDICT_SIGNS[verdict]}`, !note && ` ${times}`)));
  }

  tally(pair, note = "") {
    return this.tallies.get(`${hashOf(this.collection.pairName(pair))}:${note}`) ?? NO_DECISIONS;
  }

  /** No verdict takes the decision back. */
  set(candidate, verdict, { quietly = false } = {}) {
    const [name, pair] = [STORAGE_PREFIX + candidate.key, hashOf(this.collection.pairName(candidate))];
    this.remember(candidate.key, verdict, pair);
    this.withStorage((storage) => (verdict ? storage.setItem(name, `${verdict} ${pair}`) : storage.removeItem(name)));
    if (!quietly) this.onChange();
  }

  remember(key, verdict, pair) {
    const before = this.entries.get(key);
    if (before) this.count(key, before, -1);
    this.entries.delete(key);
    if (!verdict) return;
    this.entries.set(key, { verdict, pair });
    this.count(key, { verdict, pair }, 1);
  }

  count(key, { verdict, pair }, by) {
    for (const name of [`${pair}:`, `${pair}:${key.split(":")[0]}`]) {
      if (!this.tallies.has(name)) this.tallies.set(name, { ...NO_DECISIONS });
      this.tallies.get(name)[verdict] += by;
    }
  }

  withStorage(use) {
    try {
      use(localStorage);
    } catch {
      say("This browser's storage is full or turned off, so decisions end with this tab. Export them before you leave.");
      window.onbeforeunload = (event) => event.preventDefault();
    }
  }

  /** Each note's decisions as the export lists them, also those on pairs that a later run no longer has. */
  byNote() {
    const notes = new Map();
    for (const [key, { verdict }] of [...this.entries].sort()) {
      const [note, ...offsets] = key.split(":");
      if (!notes.has(note)) notes.set(note, []);
      notes.get(note).push({ drug: offsets.slice(0, 2).map(Number), event: offsets.slice(2).map(Number), verdict });
    }
    return notes;
  }
}

/** The note's record with accepted pairs added and rejected ones taken out. What was not decided stays as found. */
function correctedRecord({ record, key }, decisions) {
  const entities = structuredClone(record.entities);
  const isCondition = ({ label }) => label === "problem" || label === "adverse_event";
  const entityAt = ([begin, end], isOfKind, label) => {
    const known = entities.find((entity) => isOfKind(entity) && entity.begin === begin && entity.end === end);
    if (known || !label) return known;
    entities.push({ id: `T${entities.length + 1}`, label, begin, end });
    return entities.at(-1);
  };
  let { relations } = record;
  for (const { drug, event, verdict } of decisions) {
    const accepted = verdict === "accepted";
    const head = entityAt(drug, ({ label }) => label === "drug", accepted && "drug")?.id;
    const tail = entityAt(event, isCondition, accepted && "problem")?.id;
    relations = relations.filter((link) => !(link.label === "causes" && link.head === head && link.tail === tail));
    if (accepted) relations.push({ label: "causes", head, tail, source: "review" });
  }
  const caused = new Set(relations.filter(({ label }) => label === "causes").map(({ tail }) => tail));
  for (const entity of entities.filter(isCondition)) entity.label = caused.has(entity.id) ? "adverse_event" : "problem";
  return { ...record, entities, relations, review: { ...EXPORT_FORMAT, note: key, decisions } };
}

async function exportDecisions(collection, decisions) {
  const lines = [];
  const byNote = decisions.byNote();
  let undecided = 0;
  for (const number of decisions.notes) {
    const note = await collection.note(number);
    undecided += note.candidates.filter((candidate) => candidate.found && !decisions.of(candidate)).length;
    // These are valid in JSON as they are, but many programs take them for line ends.
    const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    lines.push(JSON.stringify(correctedRecord(note, byNote.get(note.key))).replace(/[\x85\u2028\u2029]/g, escape), "\n");
  }
  const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
  element("a", { href, download: "decisions.jsonl" }).click();
  say(`Exported ${counted(decisions.size, "decision")} with the text of ${counted(byNote.size, "note")}.`
    + (undecided ? ` Those notes have ${counted(undecided, "undecided pair")}, which training takes as right.` : ""), 10);
}

async function importDecisions(file, collection, decisions) {
  const refuse = () => say(`${file.name} is not a whole export of this version of the page. Nothing was imported.`);
  let reviews;
  try {
    reviews = (await file.text()).split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line).review);
  } catch {
    return refuse();
  }
  const isOurs = (review) => review?.format === EXPORT_FORMAT.format && review.version === EXPORT_FORMAT.version
    && review.decisions?.every?.((decision) => Object.hasOwn(VERDICT_SIGNS, decision.verdict));
  if (!reviews.length || !reviews.every(isOurs)) return refuse();
  const counts = { taken: 0, differing: 0, foreign: 0 };
  for (const review of reviews) {
    const number = decisions.noteNumbers.get(review.note);
    const candidates = number === undefined ? [] : (await collection.note(number)).candidates;
    for (const { drug, event, verdict } of review.decisions) {
      const candidate = candidates.find(({ key }) => key === [review.note, drug, event].flat().join(":"));
      const outcome = !candidate ? "foreign" : (decisions.of(candidate) ?? verdict) === verdict ? "taken" : "differing";
      if (outcome === "taken") decisions.set(candidate, verdict, { quietly: true });
      counts[outcome]++;
    }
  }
  decisions.onChange();
  say(`Imported ${counted(counts.taken, "decision")}.`
    + (counts.differing ? ` Yours stand on ${counted(counts.differing, "pair")} where the file differs.` : "")
    + (counts.foreign ? ` Left out ${figure(counts.foreign)} on pairs that this run does not have.` : ""), 10);
}
