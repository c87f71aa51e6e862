"use strict";
// The controls that change a note's review. Each acts only on what the reviewer can see, and can be undone.

/** Milliseconds after the page has moved on by itself, in which nobody can have read the next case. */
const LEAST_TIME_TO_READ = 350;

class Deciding {
  constructor(collection, decisions, reader, app) {
    Object.assign(this, { collection, decisions, reader, app, history: [], movedOnAt: -Infinity });
    this.adding = new Adding(collection, (link) => this.add(link), () => this.arm());
    onSingleClick("accept", () => this.decide("accepted"));
    onSingleClick("reject", () => this.decide("rejected"));
    onSingleClick("undecide", () => this.decide());
    onSingleClick("undo", () => this.undo());
    onSingleClick("flag", () => this.flag());
    onSingleClick("read", () => this.markRead());
    for (const [name, values] of Object.entries(collection.correctable)) {
      setOptions(byId(name), [["", `${byId(name).title}…`], ...values.map((value) => [value, worded(value)])]);
      // R, meant for Reject, would pick "recovered".
      byId(name).onkeydown = (event) => {
        if (!/^\p{L}$/u.test(event.key)) return;
        event.preventDefault();
        event.target.blur();
      };
      byId(name).onchange = ({ target }) => {
        target.blur();
        this.correct(name, target.value);
      };
    }
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.arm());
  }

  /** Makes a change to the open note, and says what it was. */
  record(label, change) {
    const { number } = this.reader.note;
    const { place } = this.app;
    this.history.push({ label: `${label} in ${this.collection.documents[number]}`, number, before: this.decisions.review(number), place });
    change();
  }

  get isSettled() {
    return performance.now() - this.movedOnAt >= LEAST_TIME_TO_READ;
  }

  async moveOn(move) {
    this.movedOnAt = Infinity;
    try {
      await move();
    } finally {
      this.movedOnAt = performance.now();
      this.arm();
      setTimeout(() => this.arm(), LEAST_TIME_TO_READ + 10);
    }
  }

  /** No verdict takes the decision back. */
  async decide(verdict) {
    const { reader, decisions } = this;
    const { chosen } = reader;
    if (!chosen || !this.isSettled || this.adding.isOpen || !(verdict || decisions.state(chosen))) return;
    if (!reader.isInSight) {
      reader.bringIntoSight();
      say("Nothing was decided, as the note was out of sight.", 5);
      return;
    }
    const isQueued = reader.placeInQueue >= 0;
    const label = { accepted: "✓ Accepted", rejected: "✗ Rejected" }[verdict] ?? "Left undecided";
    this.record(`${label} ${this.collection.pairName(chosen.pair)}`, () => decisions.decide(chosen, verdict));
    if (verdict && isQueued) await this.moveOn(() => reader.step(1, { withinNote: reader.view.isReadWhole }));
  }

  correct(name, value) {
    const { chosen } = this.reader;
    if (!chosen) return;
    const label = `Set ${name} to ${worded(value) || "none"} for ${this.collection.pairName(chosen.pair)}`;
    this.record(label, () => this.decisions.correct(chosen, name, value));
  }

  add(link) {
    const { reader, decisions } = this;
    if (!reader.note) return;
    const added = decisions.caseOf(reader.note.number, decisionsOn([link])[0]) ?? reader.note.caseAt(link);
    this.record(`✓ Added ${this.collection.pairName(added.pair)}`, () => decisions.decide(added, "accepted"));
    reader.choose(added);
  }

  flag() {
    const { note } = this.reader;
    if (!note) return;
    const flagged = !this.decisions.review(note.number).flagged;
    this.record(flagged ? "Set the flag for INCEpTION" : "Removed the flag", () => this.decisions.change(note.number, { flagged }));
  }

  async markRead() {
    const { note, view } = this.reader;
    if (!note || !this.isSettled) return;
    const read = !this.decisions.isRead(note.number);
    this.record(read ? "Marked all as read" : "Removed the mark of being read", () => this.decisions.change(note.number, { read }));
    if (read && view.isReadWhole) await this.moveOn(() => this.app.table.step(1));
  }

  async undo() {
    if (!this.history.length) return;
    const { number, before, place } = this.history.pop();
    this.decisions.put([[number, before]]);
    await this.app.goTo(place);
  }

  /** Gives a function that takes back all that happens from now on. That function says whether a decision was among it. */
  checkpoint() {
    const [length, history, place] = [this.decisions.journal.length, [...this.history], this.app.place];
    return () => {
      const hasChanged = this.decisions.journal.length > length;
      this.history = history;
      this.decisions.rollBack(length);
      if (place.row !== undefined) this.app.goTo(place);
      return hasChanged;
    };
  }

  draw() {
    const { decisions, collection, reader: { note, chosen } } = this;
    byId("last").textContent = byId("last").title = this.history.at(-1)?.label ?? "";
    byId("undo").hidden = !this.history.length;
    this.adding.show(note);
    this.arm();
    if (!note) return;
    const verdict = chosen && decisions.of(chosen);
    byId("accept").setAttribute("aria-pressed", verdict === "accepted");
    byId("reject").setAttribute("aria-pressed", verdict === "rejected");
    for (const name of Object.keys(collection.correctable)) {
      Object.assign(byId(name), { value: chosen ? decisions.detail(chosen, name) : "", disabled: !chosen?.found && verdict !== "accepted" });
    }
    byId("flag").setAttribute("aria-pressed", Boolean(decisions.review(note.number).flagged));
    byId("whole").hidden = !collection.strata.has(note.number);
    byId("whole").firstElementChild.textContent = decisions.isAllDecided(note.number)
      ? "This note is in the sample. Have you added every event that was missed?" : "This note is in the sample. Decide all its cases first.";
    byId("read").setAttribute("aria-pressed", decisions.isRead(note.number));
  }

  arm() {
    const { note, chosen, isInSight } = this.reader;
    const isReady = chosen && isInSight && this.isSettled && !this.adding.isOpen;
    byId("accept").disabled = byId("reject").disabled = !isReady;
    byId("undecide").disabled = !isReady || !this.decisions.of(chosen);
    byId("read").disabled = !note || !this.isSettled || !this.decisions.isAllDecided(note.number);
  }
}
