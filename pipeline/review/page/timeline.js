"use strict";
// The notes of the open note's patient, by date, with their cases and changes of drugs.

const MOST_NOTES_EACH_SIDE = 20;

class Timeline {
  constructor(collection, decisions, onOpen) {
    Object.assign(this, { collection, decisions, onOpen, box: byId("timeline") });
    this.box.ontoggle = () => this.show(this.note);
  }

  async show(note) {
    const { collection, decisions, box } = this;
    const { dates } = collection;
    this.note = note;
    // Notes without a date come last.
    const all = [...collection.notesWith(note)].sort((a, b) => (dates[a] || "9").localeCompare(dates[b] || "9"));
    box.hidden = all.length < 2;
    box.firstElementChild.textContent = `This patient's ${counted(all.length, "note")}`;
    if (box.hidden || !box.open) return;
    const place = all.indexOf(note);
    const near = all.slice(Math.max(place - MOST_NOTES_EACH_SIDE, 0), place + MOST_NOTES_EACH_SIDE + 1);
    if (this.drawn !== note) box.lastElementChild.replaceChildren();
    const loaded = await Promise.all(near.map((number) => collection.note(number)));
    if (this.note !== note) return;
    this.drawn = note;
    const caption = near.length < all.length && `The ${near.length} nearest in time`;
    drawSummary(box.lastElementChild, caption, ["Date", "Document", "Drugs", "Cases"], loaded.map(({ number, changes }) => {
      const cases = decisions.casesIn(number).map((each) => (
        element("div", {}, collection.pairName(each.pair), verdictSigns(verdictCounts([each], decisions), { numbered: false }))));
      return element("tr", { class: "choice", "aria-current": number === note, click: () => number !== note && this.onOpen(number) },
        [dates[number], collection.documents[number], changes.join("; "), cases].map((cell) => element("td", {}, cell)));
    }));
  }
}
