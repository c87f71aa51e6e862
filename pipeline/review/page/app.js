"use strict";
// Joins the plot, the lists and the reader, and knows the reviewer's place among them.

class App {
  constructor(collection) {
    Object.assign(this, { collection, openings: 0, added: "" });
    const decisions = this.decisions = new Decisions(collection, (notes) => this.decisionsChanged(notes));
    this.figures = new Figures(collection, decisions);
    this.views = makeViews(collection, decisions, this.figures);
    this.filters = new Filters(collection, decisions, this.figures, () => this.list());
    this.plot = new Plot(collection.dots, () => this.open(this.plot.narrowed ? this.views.candidates : this.views.pairs));
    this.reader = new Reader(collection, decisions, this);
    this.deciding = new Deciding(collection, decisions, this.reader, this);
    this.table = new Table((row, at) => this.reader.open(this.view, row, at));
    this.listen();
  }

  async start() {
    const { documents, casesByNote, failed } = this.collection;
    byId("totals").textContent = `${counted(documents.length, "note")}, ${figure(casesByNote.size)} with an adverse drug event`;
    byId("failed").hidden = !failed;
    byId("failed").textContent = `${counted(failed, "note")} failed and ${failed > 1 ? "are" : "is"} missing: see errors.jsonl`;
    const loading = this.decisions.load();
    const place = this.storedPlace;
    await (place ? this.goTo(place) : this.open(Object.values(this.views)[0]));
    await loading;
  }

  get place() {
    const { view, reader: { note, chosen } } = this;
    return {
      view: view.name, sort: [view.columns.indexOf(view.sort.column), view.sort.descending],
      filters: this.filters.values, plot: this.plot.selection,
      row: this.table.chosen?.key, note: note?.number, pair: chosen?.pair, link: chosen?.links[0],
    };
  }

  /** A place holds numbers that mean something else on another page. */
  get placeName() {
    const { keys, cases, sample } = this.collection;
    return `casflow-place:${[keys[0], keys.length, cases.length, sample?.notes.length, sample?.design.seed]}`;
  }

  get storedPlace() {
    let place;
    withStorage(() => (place = JSON.parse(sessionStorage.getItem(this.placeName))));
    return place;
  }

  async goTo(place) {
    const view = Object.values(this.views).find(({ name }) => name === place.view);
    const isListed = view === this.view && ["sort", "filters", "plot"].every((key) => JSON.stringify(place[key]) === JSON.stringify(this.place[key]));
    const row = isListed && this.table.rows.find(({ key }) => key === place.row);
    if (row) return this.table.choose(row, place);
    view.sort = { column: view.columns[place.sort[0]], descending: place.sort[1] };
    this.filters.values = place.filters;
    this.plot.selection = place.plot;
    return this.open(view, place);
  }

  /** Opens a note that the row does not have, and offers the way back. */
  visit(note) {
    this.left ??= this.place;
    this.filters.values = {};
    return this.open(this.views.notes, { row: note });
  }

  async open(view, place = {}) {
    const opening = ++this.openings;
    this.view = view;
    this.table.chosen = null;
    this.reader.close();
    if (view === this.views.candidates && !isSameSelection(view.dots, this.plot.selected)) {
      const dots = this.plot.selected;
      Object.assign(view, { loaded: [], dots: [], empty: "Loading…" });
      this.list();
      const loaded = await this.collection.pairsAt(dots, () => opening === this.openings);
      if (!loaded || opening !== this.openings) return;
      Object.assign(view, { loaded, dots });
    }
    this.views.candidates.empty = "No candidate lies in these ranges.";
    this.list(place.row);
    const row = this.table.rows.find(({ key }) => key === place.row) ?? this.table.rows[0];
    if (row) await this.table.choose(row, place);
  }

  /** The row with the key `kept` stays even if it no longer meets the filters. An open row that goes is closed. */
  list(kept) {
    const { view, table, reader } = this;
    const [rows, isWanted] = [view.rows(), this.filters.testFor(view)];
    table.show(view, rows.filter((row) => row.key === kept || isWanted(row)), rows.length ? "Nothing matches the search and filters." : view.empty);
    if (!table.chosen) reader.close();
    byId("table-help").textContent = view.help;
    byId("export-list").disabled = !table.rows.length;
    setChildren(byId("tabs"), Object.values(this.views).map((tab) => (
      element("button", { role: "tab", "aria-selected": tab === view, click: () => this.open(tab) }, tab.name,
        tab === view && element("span", { class: "quiet" }, ` ${figure(table.rows.length)}`)))));
    this.drawProgress();
  }

  /** The reader shows something else, or the same with other decisions. */
  moved() {
    this.deciding.draw();
    if (this.view !== this.views.notes) this.left = null;
    byId("back").hidden = !this.left;
    if (this.reader.note) withStorage(() => sessionStorage.setItem(this.placeName, JSON.stringify(this.place)));
  }

  decisionsChanged(notes) {
    const { collection, decisions, reader, table } = this;
    this.figures.update(notes);
    const states = decisions.allStates;
    byId("export").textContent = `Export ${states.length ? counted(states.length, "decision") : "decisions"}`;
    byId("export").disabled = !notesToExport(collection, decisions).length;
    const flagged = flaggedNotes(decisions).length;
    Object.assign(byId("export-flagged"), { hidden: !flagged, textContent: `Export ${counted(flagged, "note")} for INCEpTION` });
    // Rows keep their places while they are decided, unless an added case needs a row of its own.
    const added = String(states.filter((each) => !each.found && each.verdict === "accepted").map((each) => [each.note, each.pair]));
    const needsRows = added !== this.added && [this.views.pairs, this.views.cases].includes(this.view);
    this.added = added;
    if (!this.view) return;
    if (needsRows) this.list(table.chosen?.key);
    else table.redraw();
    this.drawProgress();
    if (reader.note) reader.choose(reader.chosen);
    else this.deciding.draw();
  }

  drawProgress() {
    const { collection: { cases, strata }, decisions } = this;
    byId("progress").textContent = this.view.isReadWhole
      ? `${figure([...strata.keys()].filter((note) => decisions.isRead(note)).length)} of ${counted(strata.size, "note")} read`
      : `${figure(decisions.allStates.filter((each) => each.found && each.verdict).length)} of ${counted(cases.length, "case")} decided`;
  }

  /** Goes on from the open case to the end of the list, and then from its top. */
  nextUndecided() {
    const { view, decisions, reader, table: { rows, chosen } } = this;
    const start = Math.max(rows.indexOf(chosen), 0);
    const stopsOf = (row) => row.notes.flatMap((note) => {
      const stops = view.cases(row, note).map((each) => ({ note, pair: each.pair, isDue: !decisions.of(each) }));
      return view.isReadWhole && decisions.isAllDecided(note) ? [{ note, isDue: !decisions.isRead(note) }] : stops;
    });
    for (let step = 0; rows.length && step <= rows.length; step++) {
      const row = rows[(start + step) % rows.length];
      const stops = stopsOf(row);
      const here = step ? -1 : stops.findIndex(({ note, pair }) => note === reader.note?.number && (pair ?? reader.chosen?.pair) === reader.chosen?.pair);
      const stop = stops.slice(here + 1).find(({ isDue }) => isDue);
      if (stop) return this.table.choose(row, { ...stop, inSight: true });
    }
    return say("Everything in this list is decided.", 5);
  }

  listen() {
    const { collection, decisions, deciding, reader, table } = this;
    const search = byId("search");
    listenToKeys({
      changes: { a: () => deciding.decide("accepted"), r: () => deciding.decide("rejected"), x: () => deciding.decide(), u: () => deciding.undo() },
      moves: { j: () => reader.step(1), k: () => reader.step(-1), n: () => table.step(1), p: () => table.step(-1), g: () => this.nextUndecided() },
      search: () => search.select(),
      checkpoint: () => deciding.checkpoint(),
    });
    search.onkeydown = ({ key }) => {
      if (key === "Escape") search.blur();
      if (key !== "Enter") return;
      // Where nothing matches, the next word is another search.
      if (!table.rows.length) search.select();
      else {
        search.blur();
        table.choose(table.rows[0], { inSight: true });
      }
    };
    byId("next-undecided").onclick = () => this.nextUndecided();
    byId("back").onclick = () => {
      const { left } = this;
      this.left = null;
      this.goTo(left);
    };
    onSingleClick("export", () => exportDecisions(collection, decisions));
    onSingleClick("export-flagged", () => exportFlagged(collection, decisions));
    onSingleClick("export-list", () => {
      this.list();
      if (table.rows.length) exportList(this.view, table.rows);
    });
    byId("import").onclick = () => byId("import-file").click();
    byId("import-file").onchange = async ({ target }) => {
      const [file] = target.files;
      target.value = "";
      const { length } = decisions.journal;
      await importDecisions(file, collection, decisions);
      // Undoing a change from before the import would take the imported decisions of its note with it.
      if (decisions.journal.length > length) deciding.history = [];
      deciding.draw();
    };
  }
}

const isSameSelection = (one, other) => one.length === other.length && one.every((dot, i) => dot === other[i]);

loadFile("overview").then((overview) => {
  for (const part of document.querySelectorAll("header, main")) part.hidden = false;
  return new App(new Collection(overview)).start();
});
