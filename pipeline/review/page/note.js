"use strict";
// Draws one note: its marked text, the links between mentions, and its tables.

const MOST_LINKS_DRAWN = 1000;

class NoteView {
  constructor(collection, decisions, onChoose) {
    Object.assign(this, { collection, decisions, onChoose });
    new ResizeObserver(() => this.note && this.drawLinks()).observe(byId("page"));
  }

  show(note, chosen) {
    const isNew = note.number !== this.note?.number;
    Object.assign(this, { note, chosen });
    if (isNew) this.drawText();
    const within = (mark, [begin, end]) => begin <= mark.begin && mark.end <= end;
    for (const mark of this.marks) {
      mark.node.classList.toggle("chosen", Boolean(chosen) && (within(mark, chosen.drug) || within(mark, chosen.condition)));
    }
    this.drawPairs();
    this.drawLinks();
    const target = byId("text").querySelector(".chosen");
    const scroller = byId("note-scroll");
    const top = target ? target.getBoundingClientRect().top - scroller.getBoundingClientRect().top : null;
    if (isNew || top < 0 || top > scroller.clientHeight - 80) {
      scroller.scrollTop = target ? scroller.scrollTop + top - scroller.clientHeight / 3 : 0;
    }
  }

  drawText() {
    const { record, marks, medications, cases, number } = this.note;
    // Offsets count code points, where JavaScript's strings count UTF-16 units.
    const characters = Array.from(record.text);
    this.words = (begin, end) => characters.slice(begin, end).join("").replace(/\r\n?/g, "\n");
    this.marks = marks.map(([begin, end, styles, title]) => (
      { begin, end, node: element("span", { class: styles, title }, this.words(begin, end)) }));
    this.nodeAt = new Map(this.marks.map((mark) => [mark.begin, mark.node]));
    setChildren(byId("text"), [
      ...this.marks.map((mark, index) => [this.words(this.marks[index - 1]?.end ?? 0, mark.begin), mark.node]),
      this.words(this.marks.at(-1)?.end ?? 0),
    ]);
    const columns = Object.entries(record.columns ?? {}).map(([name, value]) => `${name}: ${value}`);
    byId("note-about").textContent = [this.collection.documents[number], ...columns].join(" · ");
    drawLines(byId("cases"), "Cases", cases);
    drawLines(byId("medications"), "Medications", medications);
  }

  get shownPairs() {
    return this.note.candidates.filter((pair) => pair.found || pair === this.chosen || this.decisions.of(pair));
  }

  drawPairs() {
    const rows = this.shownPairs.map((pair) => {
      const verdict = this.decisions.of(pair);
      const cells = [this.words(...pair.drug), this.words(...pair.condition), pair.confidence?.toFixed(2)];
      return element("tr", { class: "choice", "aria-current": pair === this.chosen, click: () => this.onChoose(pair) },
        cells.map((cell) => element("td", {}, cell)),
        element("td", { class: verdict ?? "quiet" }, verdict ? `${VERDICT_SIGNS[verdict]} ${verdict}` : "undecided"));
    });
    drawSummary(byId("note-pairs"), "Pairs in this note", ["Drug", "Event", "Confidence", "Decision"], rows);
  }

  drawLinks() {
    const { entities, relations } = this.note.record;
    const begins = new Map(entities.map((entity) => [entity.id, entity.begin]));
    const fields = relations.filter((relation) => relation.label === "attribute")
      .map((relation) => [begins.get(relation.head), begins.get(relation.tail), "attribute"]);
    const pairs = this.shownPairs.map((pair) => [pair.drug[0], pair.condition[0],
      [pair === this.chosen && "chosen", !pair.found && "candidate", this.decisions.of(pair)].filter(Boolean).join(" ")]);
    const origin = byId("page").getBoundingClientRect();
    setChildren(byId("links"), [...pairs, ...fields].slice(0, MOST_LINKS_DRAWN).map(([from, to, style]) => {
      const [a, b] = [from, to].map((begin) => this.nodeAt.get(begin)?.getClientRects()[0]);
      return a && b && shape("path", { class: style, d: curve(a, b, origin, style === "attribute") });
    }));
  }
}

/** Between two boxes: a bracket in the gap above or below their line, or a curve from one line to the other. */
function curve(one, other, origin, below) {
  const [a, b] = one.top <= other.top ? [one, other] : [other, one];
  const [x1, x2] = [a, b].map((box) => box.left + box.width / 2 - origin.left);
  if (b.top - a.top > a.height / 2) {
    const [y1, y2] = [a.bottom - origin.top, b.top - origin.top];
    const turn = Math.min(y1 + 9, (y1 + y2) / 2);
    return `M${x1},${y1} V${turn} H${x2} V${y2}`;
  }
  const y = (below ? a.bottom : a.top) - origin.top;
  return `M${x1},${y} v${below ? 3 : -5} H${x2} V${y}`;
}

function drawLines(table, caption, lines) {
  const rows = lines.map((line) => element("tr", {}, Object.values(line).map((cell) => element("td", {}, cell))));
  drawSummary(table, caption, Object.keys(lines[0] ?? {}), rows);
}

function drawSummary(table, caption, headings, rows) {
  const head = element("tr", {}, headings.map((heading) => element("th", {}, heading)));
  setChildren(table, rows.length ? [element("caption", {}, caption), head, rows] : []);
}
