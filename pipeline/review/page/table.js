"use strict";
// A table that sorts and searches any number of rows, and draws only as many as have been scrolled to.

const ROWS_AT_A_TIME = 80;

class Table {
  constructor(onChoose) {
    Object.assign(this, { onChoose, rows: [], scroller: byId("table-scroll"), body: byId("table").tBodies[0] });
    this.scroller.onscroll = () => {
      const { scrollTop, clientHeight, scrollHeight } = this.scroller;
      if (scrollTop + 2 * clientHeight > scrollHeight) this.drawUpTo(this.drawn + ROWS_AT_A_TIME);
    };
  }

  /** A view has `columns`, `rows`, the `words` of a row, a `sort` and what to say when it is `empty`. */
  show(view, search) {
    Object.assign(this, { view, search });
    const wanted = search.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (row) => {
      const words = view.words(row).toLowerCase();
      return wanted.every((word) => words.includes(word));
    };
    this.rows = sorted(wanted.length ? view.rows.filter(matches) : view.rows, view.sort);
    setChildren(byId("table").tHead, [element("tr", {}, view.columns.map((column) => this.heading(column)))]);
    this.scroller.scrollTop = 0;
    this.redraw(ROWS_AT_A_TIME);
  }

  heading(column) {
    const { sort } = this.view;
    const isSorted = sort.column === column;
    const click = () => {
      this.view.sort = { column, descending: isSorted ? !sort.descending : Boolean(column.number) };
      this.show(this.view, this.search);
    };
    const order = isSorted ? (sort.descending ? "descending" : "ascending") : null;
    return element("th", { class: column.number && "number", "aria-sort": order, title: column.help },
      element("button", { click }, column.name));
  }

  redraw(count = this.drawn) {
    const { scrollTop } = this.scroller;
    this.body.replaceChildren();
    this.drawn = 0;
    this.drawUpTo(count);
    this.scroller.scrollTop = scrollTop;
    if (this.rows.length) return;
    const why = this.view.rows.length ? "Nothing matches the search." : this.view.empty;
    this.body.append(element("tr", {}, element("td", { class: "empty", colspan: this.view.columns.length }, why)));
  }

  drawUpTo(count) {
    for (; this.drawn < Math.min(count, this.rows.length); this.drawn++) {
      const row = this.rows[this.drawn];
      const cells = this.view.columns.map((column) => element("td", { class: column.number && "number" }, column.cell(row)));
      this.body.append(element("tr", { class: "choice", "aria-current": row === this.chosen, click: () => this.choose(row) }, cells));
    }
  }

  choose(row) {
    const index = this.rows.indexOf(row);
    this.chosen = row;
    this.drawUpTo(index + 2);
    this.body.querySelector('[aria-current="true"]')?.setAttribute("aria-current", false);
    this.body.rows[index].setAttribute("aria-current", true);
    this.body.rows[index].scrollIntoView({ block: "nearest" });
    return this.onChoose(row, this.view);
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
