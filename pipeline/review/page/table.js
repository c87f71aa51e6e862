"use strict";
// A table that sorts any number of rows, and draws only as many as have been scrolled to.

const ROWS_AT_A_TIME = 80;

class Table {
  constructor(onChoose) {
    Object.assign(this, { onChoose, rows: [], scroller: byId("table-scroll"), body: byId("table").tBodies[0] });
    this.scroller.onscroll = () => {
      const { scrollTop, clientHeight, scrollHeight } = this.scroller;
      if (scrollTop + 2 * clientHeight > scrollHeight) this.drawUpTo(this.drawn + ROWS_AT_A_TIME);
    };
  }

  /** A view has `columns` and a `sort`. Each row has a `key`. `empty` is what to say if there is none. */
  show(view, rows, empty) {
    Object.assign(this, { view, empty, rows: sorted(rows, view.sort) });
    this.chosen = this.rows.find((row) => row.key === this.chosen?.key);
    setChildren(byId("table").tHead, [element("tr", {}, view.columns.map((column) => this.heading(column)))]);
    this.scroller.scrollTop = 0;
    this.redraw(ROWS_AT_A_TIME, 0);
    this.reveal();
  }

  heading(column) {
    const { sort } = this.view;
    const isSorted = sort.column === column;
    const click = () => {
      this.view.sort = { column, descending: isSorted ? !sort.descending : Boolean(column.number) };
      this.show(this.view, this.rows, this.empty);
    };
    const order = isSorted ? (sort.descending ? "descending" : "ascending") : null;
    return element("th", { class: column.number && "number", "aria-sort": order, title: column.help },
      element("button", { click }, column.name));
  }

  /** Draws `count` rows from `first`, so that a jump far down the list need not draw all before it. */
  redraw(count = this.drawn - this.first, first = this.first) {
    const { scrollTop } = this.scroller;
    const across = (child) => element("tr", {}, element("td", { class: "empty", colspan: this.view.columns.length }, child));
    const click = () => this.redraw(2 * ROWS_AT_A_TIME, Math.max(first - ROWS_AT_A_TIME, 0));
    Object.assign(this, { first, drawn: first, lines: new Map() });
    setChildren(this.body, [first > 0 && across(element("button", { click }, "Earlier rows")), !this.rows.length && across(this.empty)]);
    this.drawUpTo(first + count);
    this.scroller.scrollTop = scrollTop;
  }

  drawUpTo(end) {
    for (; this.drawn < Math.min(end, this.rows.length); this.drawn++) {
      const row = this.rows[this.drawn];
      const cells = this.view.columns.map((column) => element("td", { class: column.number && "number" }, column.cell(row)));
      const click = () => this.choose(row, { inSight: true });
      this.lines.set(row, element("tr", { class: "choice", "aria-current": row === this.chosen, click }, cells));
      this.body.append(this.lines.get(row));
    }
  }

  /** `at` can name a note and a pair of the row. */
  choose(row, at) {
    this.chosen = row;
    this.reveal();
    return this.onChoose(row, at);
  }

  /** Scrolls the list alone: moving the page could take the note out of sight. */
  reveal() {
    const index = this.rows.indexOf(this.chosen);
    if (index < 0) return;
    if (index < this.first || index >= this.drawn + ROWS_AT_A_TIME) this.redraw(ROWS_AT_A_TIME, Math.max(index - 2, 0));
    this.drawUpTo(index + 2);
    const line = this.lines.get(this.chosen);
    this.body.querySelector('[aria-current="true"]')?.setAttribute("aria-current", false);
    line.setAttribute("aria-current", true);
    const [box, frame] = [line, this.scroller].map((node) => node.getBoundingClientRect());
    const above = box.top - frame.top - byId("table").tHead.offsetHeight;
    this.scroller.scrollTop += Math.min(above, 0) + Math.max(box.bottom - frame.bottom, 0);
  }

  /** Chooses a neighbour of the chosen row, if it has one. */
  step(by) {
    const row = this.rows[this.rows.indexOf(this.chosen) + by];
    return row && this.choose(row);
  }
}

/** Rows without a value come last either way. */
function sorted(rows, { column, descending }) {
  const values = rows.map(column.value);
  const direction = descending ? -1 : 1;
  const compare = (a, b) => (a == null) - (b == null) || direction * ((a > b) - (a < b));
  return Array.from(rows.keys()).sort((i, j) => compare(values[i], values[j])).map((index) => rows[index]);
}
