"use strict";
// Walks through the notes of the chosen row, and through the row's cases in each.

const NOTES_LISTED_EACH_SIDE = 25;
const LEAST_OF_A_NOTE_IN_SIGHT = 80;

class Reader {
  /** `app` hears of each move, and does what leaves the row. */
  constructor(collection, decisions, app) {
    Object.assign(this, { collection, decisions, app, requests: 0 });
    this.noteView = new NoteView(collection, decisions, (each) => this.choose(each));
    this.timeline = new Timeline(collection, decisions, (note) => app.visit(note));
    byId("note-number").onchange = ({ target }) => {
      target.blur();
      this.openNote(Math.min(Math.max(Math.round(target.valueAsNumber) || 1, 1), this.row.notes.length) - 1);
    };
  }

  async open(view, row, { note, pair, link, inSight } = {}) {
    Object.assign(this, { view, row });
    const index = row.notes.indexOf(note);
    const asked = (queue, loaded) => [...queue, ...this.decisions.casesIn(note)].find((each) => each.pair === pair)
      ?? (link && loaded.caseAt(link)) ?? queue[0];
    await this.openNote(Math.max(index, 0), index < 0 ? undefined : asked);
    if (inSight) this.bringIntoSight();
  }

  close() {
    this.requests++;
    this.row = this.note = this.chosen = null;
    byId("no-note").hidden = false;
    byId("note").hidden = true;
    this.app.moved();
  }

  /** Whether the case's name and enough of its note are on the screen, which on a narrow page they need not be. */
  get isInSight() {
    const [title, text] = ["pair-name", "note-scroll"].map((id) => byId(id).getBoundingClientRect());
    return Boolean(this.note) && title.top >= 0 && text.top + LEAST_OF_A_NOTE_IN_SIGHT <= innerHeight;
  }

  bringIntoSight() {
    if (this.note && !this.isInSight) byId("reader").scrollIntoView();
  }

  async openNote(index, pick = (queue) => queue[0]) {
    const request = ++this.requests;
    // Until the note has arrived there is nothing to decide, though the last one is still on the screen.
    this.note = this.chosen = null;
    const note = await this.collection.note(this.row.notes[index]);
    if (request !== this.requests) return;
    Object.assign(this, { index, note });
    this.choose(pick(this.queue, note));
  }

  /** The row's cases in the open note. A candidate stands for its likeliest link in the chosen part of the plot. */
  get queue() {
    const { note, view } = this;
    const isPlotted = (candidate) => view.dots.some((dot) => String(dot.position) === String(candidate.position));
    return view.cases(this.row, note.number).map((each) => (
      each.links ? each : note.caseAt(note.candidates.find((candidate) => candidate.pair === each.pair && isPlotted(candidate)).link)));
  }

  get placeInQueue() {
    return this.queue.findIndex((each) => each.pair === this.chosen?.pair);
  }

  async step(by, { withinNote = false } = {}) {
    if (!this.note) return;
    const next = this.placeInQueue >= 0 && this.queue[this.placeInQueue + by];
    if (next) this.choose(next);
    else if (withinNote) return;
    else if (this.index + by in this.row.notes) await this.openNote(this.index + by, (queue) => queue.at(by > 0 ? 0 : -1));
    else if (by > 0) await this.app.table.step(1);
  }

  choose(chosen = null) {
    if (!this.note) return;
    const { collection, note } = this;
    this.chosen = chosen;
    byId("no-note").hidden = true;
    byId("note").hidden = false;
    byId("pair-name").textContent = byId("pair-name").title = chosen ? collection.pairName(chosen.pair) : collection.documents[note.number];
    byId("pair-facts").textContent = byId("pair-facts").title = chosen ? this.facts(chosen) : "No case was found in this note.";
    this.drawPager();
    this.timeline.show(note.number);
    this.app.moved();
    this.noteView.show(note, chosen, { fromTop: this.view.isReadWhole });
  }

  facts({ links, found, ...chosen }) {
    const surest = this.note.candidates.find((candidate) => links.some((link) => isSameLink(link, candidate.link)));
    const verdicts = new Set(this.decisions.state(chosen)?.decisions.map((decision) => decision.verdict));
    return [
      found ? "Found" : surest ? "Candidate" : "Added",
      verdicts.has("rejected") && this.decisions.of(chosen) !== "rejected" && "one of its passages was rejected",
      this.placeInQueue >= 0 && this.queue.length > 1 && `${this.placeInQueue + 1} of ${this.queue.length} here`,
      links.length > 1 && `${links.length} passages`,
      surest?.confidence && `confidence ${surest.confidence.toFixed(2)}`,
      surest && this.app.plot.describe(surest.position),
    ].filter(Boolean).join(" · ");
  }

  drawPager() {
    const { notes } = this.row;
    Object.assign(byId("note-number"), { max: notes.length, value: this.index + 1 });
    byId("note-count").textContent = figure(notes.length);
    const first = Math.max(this.index - NOTES_LISTED_EACH_SIDE, 0);
    const list = byId("note-list");
    setChildren(list, notes.slice(first, this.index + NOTES_LISTED_EACH_SIDE).map((number, offset) => {
      const cases = this.view.cases(this.row, number);
      return element("button", { "aria-current": first + offset === this.index, click: () => this.openNote(first + offset) },
        this.collection.documents[number], verdictSigns(verdictCounts(cases, this.decisions), { numbered: cases.length > 1 }));
    }));
    list.scrollLeft = list.children[this.index - first].offsetLeft - list.offsetLeft - list.clientWidth / 3;
  }
}
