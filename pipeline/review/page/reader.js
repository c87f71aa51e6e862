"use strict";
// Walks through the notes of the chosen row, and takes a decision on each of its mentions.

const NOTES_LISTED_EACH_SIDE = 25;

class Reader {
  constructor(collection, decisions, describePosition, nextRow) {
    Object.assign(this, { collection, decisions, describePosition, nextRow, history: [], requests: 0 });
    this.noteView = new NoteView(collection, decisions, (pair) => this.choose(pair));
    byId("note-number").onchange = ({ target }) => {
      target.blur();
      this.openNote(Math.min(Math.max(Math.round(target.valueAsNumber) || 1, 1), this.row.notes.length) - 1);
    };
  }

  /** `candidatesFor` picks the row's own from a note's candidates. */
  open(row, candidatesFor) {
    Object.assign(this, { row, candidatesFor });
    return this.openNote(0);
  }

  async openNote(index, pick = (queue) => queue[0]) {
    const request = ++this.requests;
    // Until the note has arrived there is nothing to decide, though the last one is still on the screen.
    this.chosen = null;
    const note = await this.collection.note(this.row.notes[index]);
    if (request !== this.requests) return;
    Object.assign(this, { index, note, queue: this.candidatesFor(note.candidates) });
    this.choose(pick(this.queue, note));
  }

  async step(by) {
    if (!this.note) return;
    const place = this.queue.indexOf(this.chosen);
    if (place >= 0 && this.queue[place + by]) this.choose(this.queue[place + by]);
    else if (this.index + by in this.row.notes) await this.openNote(this.index + by, (queue) => queue.at(by > 0 ? 0 : -1));
    else if (by > 0) await this.nextRow();
  }

  async decide(verdict) {
    const { row, candidatesFor, index, chosen } = this;
    if (!chosen) return;
    this.history.push({ row, candidatesFor, index, chosen, before: this.decisions.of(chosen) });
    this.decisions.set(chosen, verdict);
    this.choose(chosen);
    if (this.queue.includes(chosen)) await this.step(1);
  }

  async undo() {
    if (!this.history.length) return;
    const { row, candidatesFor, index, chosen, before } = this.history.pop();
    this.decisions.set(chosen, before);
    Object.assign(this, { row, candidatesFor });
    await this.openNote(index, (_, note) => note.candidates.find((candidate) => candidate.key === chosen.key));
  }

  choose(pair) {
    this.chosen = pair;
    byId("no-note").hidden = true;
    byId("note").hidden = false;
    byId("verdict").hidden = !pair;
    byId("pair-name").textContent = pair ? this.collection.pairName(pair) : this.collection.documents[this.note.number];
    byId("pair-facts").textContent = pair ? this.facts(pair) : "No pair was found in this note.";
    const verdict = pair && this.decisions.of(pair);
    byId("accept").setAttribute("aria-pressed", verdict === "accepted");
    byId("reject").setAttribute("aria-pressed", verdict === "rejected");
    this.drawPager();
    this.noteView.show(this.note, pair);
  }

  facts(pair) {
    const place = this.queue.indexOf(pair) + 1;
    return [
      pair.found ? "Found" : "Candidate",
      pair.confidence && `confidence ${pair.confidence.toFixed(2)}`,
      this.describePosition(pair.position),
      place && this.queue.length > 1 && `${place} of ${this.queue.length} here`,
    ].filter(Boolean).join(" · ");
  }

  drawPager() {
    const { notes } = this.row;
    Object.assign(byId("note-number"), { max: notes.length, value: this.index + 1 });
    byId("note-count").textContent = figure(notes.length);
    const first = Math.max(this.index - NOTES_LISTED_EACH_SIDE, 0);
    const list = byId("note-list");
    setChildren(list, notes.slice(first, this.index + NOTES_LISTED_EACH_SIDE).map((number, offset) => (
      element("button", { "aria-current": first + offset === this.index, click: () => this.openNote(first + offset) },
        this.collection.documents[number], this.decisions.signs(this.row, this.collection.keys[number])))));
    list.scrollLeft = list.children[this.index - first].offsetLeft - list.offsetLeft - list.clientWidth / 3;
  }
}
