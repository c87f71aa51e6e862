"use strict";
// Joins the plot, the table and the reader, and listens to the keyboard.

class App {
  constructor(collection) {
    this.collection = collection;
    this.decisions = new Decisions(collection, () => this.decisionsChanged());
    this.views = makeViews(collection, this.decisions);
    this.plot = new Plot(collection.dots, () => this.open(this.plot.narrowed ? this.views.candidates : this.views.pairs));
    this.reader = new Reader(collection, this.decisions, (place) => this.plot.describe(place), () => this.table.step(1));
    this.table = new Table((row, view) => {
      const { dots } = view;
      return this.reader.open(row, (candidates) => view.candidatesFor(row, candidates, dots));
    });
    this.openings = 0;
    this.listen();
  }

  async start() {
    const { documents, pairs } = this.collection;
    const flagged = new Set(pairs.flatMap((pair) => pair.notes)).size;
    byId("totals").textContent = `${counted(documents.length, "note")}, ${figure(flagged)} with an adverse drug event`;
    await this.open(this.views.pairs);
    this.decisionsChanged();
  }

  async open(view) {
    const opening = ++this.openings;
    const isWanted = () => opening === this.openings;
    this.view = view;
    if (view === this.views.candidates) {
      const dots = this.plot.selected;
      Object.assign(view, { rows: [], dots, empty: "Loading…" });
      this.list();
      const rows = await this.collection.pairsAt(dots, isWanted);
      if (!isWanted()) return;
      Object.assign(view, { rows, empty: "No candidate lies in these ranges." });
    }
    this.list();
    if (this.table.rows.length) await this.table.choose(this.table.rows[0]);
  }

  list() {
    const { view } = this;
    this.table.show(view, byId("search").value);
    byId("table-help").textContent = view.help;
    setChildren(byId("tabs"), Object.values(this.views).map((tab) => (
      element("button", { role: "tab", "aria-selected": tab === view, click: () => this.open(tab) }, tab.name,
        tab === view && element("span", { class: "quiet" }, ` ${figure(this.table.rows.length)}`)))));
  }

  decisionsChanged() {
    const { size } = this.decisions;
    byId("export").textContent = size ? `Export ${counted(size, "decision")}` : "Export decisions";
    byId("export").disabled = !size;
    this.table.redraw();
  }

  listen() {
    const search = byId("search");
    const keys = {
      a: () => this.reader.decide("accepted"),
      r: () => this.reader.decide("rejected"),
      u: () => this.reader.undo(),
      j: () => this.reader.step(1),
      k: () => this.reader.step(-1),
      n: () => this.table.step(1),
      p: () => this.table.step(-1),
      "/": () => search.select(),
    };
    document.onkeydown = (event) => {
      const key = event.key.toLowerCase();
      const isTyping = event.target.matches("[type=search], [type=number]");
      // A key that is held down must not decide a run of pairs unseen.
      const isHeldVerdict = event.repeat && "ar".includes(key);
      if (!keys[key] || isTyping || isHeldVerdict || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[key]();
    };
    search.oninput = () => this.list();
    search.onkeydown = ({ key }) => {
      if (key === "Enter" || key === "Escape") search.blur();
      if (key === "Enter" && this.table.rows.length) this.table.choose(this.table.rows[0]);
    };
    byId("accept").onclick = keys.a;
    byId("reject").onclick = keys.r;
    byId("export").onclick = () => exportDecisions(this.collection, this.decisions);
    byId("import").onclick = () => byId("import-file").click();
    byId("import-file").onchange = async ({ target }) => {
      const [file] = target.files;
      target.value = "";
      await importDecisions(file, this.collection, this.decisions);
      if (this.reader.note) this.reader.choose(this.reader.chosen);
    };
  }
}

loadFile("overview").then((overview) => new App(new Collection(overview)).start());
