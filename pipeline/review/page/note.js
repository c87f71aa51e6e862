"use strict";
// Draws one note: its marked text, the links between mentions, and its tables.

const MOST_LINKS_DRAWN = 1000;

class NoteView {
  constructor(collection, decisions, onChoose) {
    Object.assign(this, { collection, decisions, onChoose });
    new ResizeObserver(() => this.note && this.drawLinks()).observe(byId("page"));
  }

  /** A note that is to be read whole opens at its top; any other, at the chosen case. */
  show(note, chosen, { fromTop }) {
    const isNew = note !== this.note;
    const hasMoved = chosen?.pair !== this.chosen?.pair && !this.wasClicked;
    Object.assign(this, { note, chosen });
    const added = this.shownCases
      .flatMap(({ links }) => links.flatMap((link) => [[...link.slice(0, 2), "drug"], [...link.slice(2), "event"]]))
      .filter((span) => !holding(span[2] === "drug" ? note.drugs : note.conditions, span));
    if (isNew || String(added) !== this.added) this.drawText(added);
    for (const mark of this.marks) mark.node.classList.toggle("chosen", Boolean(chosen?.links.some((link) => isEndOf(link, mark))));
    this.drawCases();
    this.drawLinks();
    const scroller = byId("note-scroll");
    const target = !(isNew && fromTop) && byId("text").querySelector(".chosen");
    const top = target ? target.getBoundingClientRect().top - scroller.getBoundingClientRect().top : 0;
    if (isNew || (hasMoved && (top < 0 || top > scroller.clientHeight - 80))) {
      scroller.scrollTop = target ? scroller.scrollTop + top - scroller.clientHeight / 3 : 0;
    }
  }

  drawText(added) {
    const { note } = this;
    this.added = String(added);
    this.marks = added.reduce(withMark, note.marks).map(([begin, end, styles, title]) => {
      const click = () => this.click({ begin, end });
      return { begin, end, node: element("span", { class: styles, title, click }, note.words(begin, end)) };
    });
    this.nodeAt = new Map(this.marks.map((mark) => [mark.begin, mark.node]));
    setChildren(byId("text"), [
      ...this.marks.map((mark, index) => [note.words(this.marks[index - 1]?.end ?? 0, mark.begin), mark.node]),
      note.words(this.marks.at(-1)?.end ?? 0),
    ]);
    const columns = Object.entries(note.record.columns ?? {}).map(([name, value]) => `${name}: ${value}`);
    byId("note-about").textContent = [this.collection.documents[note.number], ...columns].join(" · ");
    const { medications } = note;
    drawSummary(byId("medications"), "Medications", Object.keys(medications[0] ?? {}), medications.map((line) => (
      element("tr", {}, Object.values(line).map((cell) => element("td", {}, cell))))));
  }

  /** Chooses a mention's case or, if it has none, its likeliest candidate. Another click goes on to its next. */
  click(mark) {
    if (!getSelection().isCollapsed) return;
    const { note } = this;
    let cases = this.decisions.casesIn(note.number).filter(({ links }) => links.some((link) => isEndOf(link, mark)));
    if (!cases.length) cases = note.candidates.filter(({ link }) => isEndOf(link, mark)).map(({ link }) => note.caseAt(link));
    cases = [...groupBy(cases, (each) => each.pair).values()].map(([first]) => first);
    if (!cases.length) return;
    this.wasClicked = true;
    this.onChoose(cases[(cases.findIndex((each) => each.pair === this.chosen?.pair) + 1) % cases.length]);
    this.wasClicked = false;
  }

  get shownCases() {
    const cases = this.decisions.casesIn(this.note.number);
    return !this.chosen || cases.some((each) => each.pair === this.chosen.pair) ? cases : [...cases, this.chosen];
  }

  drawCases() {
    const { collection, decisions, note } = this;
    const rows = this.shownCases.map((each) => {
      const [, , details, evidence] = note.summaries.find(([ingredient, event]) => pairOf(ingredient, event) === each.pair) ?? [];
      const said = [details, ...["serious", "outcome"].map((name) => worded(decisions.detail(each, name)))];
      const cells = [collection.ingredientName(each.pair), collection.eventName(each.pair), said.filter(Boolean).join(", "), evidence];
      return element("tr", { class: "choice", "aria-current": each.pair === this.chosen?.pair, click: () => this.onChoose(each) },
        cells.map((cell) => element("td", {}, cell)), element("td", {}, verdictLabel(decisions.of(each))));
    });
    drawSummary(byId("cases"), "Cases", ["Suspect", "Harm", "Details", "Evidence", "Decision"], rows);
  }

  drawLinks() {
    const { entities, relations } = this.note.record;
    const begins = new Map(entities.map((entity) => [entity.id, entity.begin]));
    const fields = relations.filter((relation) => relation.label === "attribute")
      .map((relation) => [begins.get(relation.head), begins.get(relation.tail), "attribute"]);
    const pairs = this.shownCases.flatMap((each) => {
      const styles = [each.pair === this.chosen?.pair && "chosen", !each.found && "candidate", this.decisions.of(each)];
      return each.links.map((link) => [link[0], link[2], styles.filter(Boolean).join(" ")]);
    });
    const origin = byId("page").getBoundingClientRect();
    setChildren(byId("links"), [...pairs, ...fields].slice(0, MOST_LINKS_DRAWN).map(([from, to, style]) => {
      const [a, b] = [from, to].map((begin) => this.nodeAt.get(begin)?.getClientRects()[0]);
      return a && b && shape("path", { class: style, d: curve(a, b, origin, style === "attribute") });
    }));
  }
}

const isEndOf = (link, mark) => [0, 2].some((i) => link[i] <= mark.begin && mark.end <= link[i + 1]);

/** The marks with one more, which takes the place of those that it covers. */
function withMark(marks, [begin, end, style]) {
  const before = marks.filter((mark) => mark[0] < begin).map(([from, to, ...rest]) => [from, Math.min(to, begin), ...rest]);
  const after = marks.filter((mark) => mark[1] > end).map(([from, ...rest]) => [Math.max(from, end), ...rest]);
  return [...before, [begin, end, style, "added by a reviewer"], ...after];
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

function drawSummary(table, caption, headings, rows) {
  const head = element("tr", {}, headings.map((heading) => element("th", {}, heading)));
  setChildren(table, rows.length ? [element("caption", {}, caption), head, rows] : []);
}
