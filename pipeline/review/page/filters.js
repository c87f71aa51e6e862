"use strict";
// The search and the filters, which together say which rows are listed.

/** In lower case, without accents or the British vowels of "diarrhoea" and "anaemia", and with a space before each word. */
const plain = (text) => ` ${text.normalize("NFD").toLowerCase().replace(/\p{M}/gu, "").replace(/[ao]e/g, "e").replace(/[^\p{L}\p{N}]+/gu, " ")}`;

class Filters {
  constructor(collection, decisions, figures, onChange) {
    Object.assign(this, { collection, decisions, figures, form: byId("filters"), search: byId("search") });
    const { verdict, drugClass, group } = this.form.elements;
    const offer = (select, any, values) => setOptions(select, [["", any], ...values.map((value) => [value, value])]);
    offer(verdict, "Any verdict", ["undecided", "accepted", "rejected"]);
    offer(drugClass, "Any class", [...new Set(collection.ingredients.groups.flat())].sort());
    offer(group, "Any group", [...new Set(collection.events.groups.flat())].sort());
    this.search.oninput = onChange;
    this.form.onchange = ({ target }) => {
      target.blur();
      onChange();
    };
  }

  get values() {
    return { ...Object.fromEntries(new FormData(this.form)), search: this.search.value };
  }

  set values(values) {
    this.search.value = values.search ?? "";
    for (const field of this.form.querySelectorAll("[name]")) {
      if (field.type === "checkbox") field.checked = field.name in values;
      else field.selectedIndex = Math.max([...field.options].findIndex(({ value }) => value === values[field.name]), 0);
    }
  }

  /** Gives the test of whether a row of this view is listed. */
  testFor(view) {
    const { collection: { ingredients, events }, decisions, figures } = this;
    const { search, verdict, drugClass, group, lead, serious, unfound } = this.values;
    const isWantedPair = (pair) => (!drugClass || ingredients.groups[ingredientOf(pair)].includes(drugClass))
      && (!group || events.groups[eventOf(pair)].includes(group)) && (!lead || figures.isLead(pair));
    const isWantedCase = (each) => isWantedPair(each.pair) && (!serious || view.isSerious(each)) && (!unfound || !each.found)
      && (!verdict || (decisions.of(each) ?? "undecided") === verdict);
    const tests = plain(search).split(" ").filter(Boolean).map((word) => this.wordTest(word, view));
    if (verdict || serious || unfound) {
      // A note in which nothing was found has no case to meet the filter with.
      const wantsEmpty = unfound && !(verdict || serious || drugClass || group || lead);
      tests.push((row) => {
        const cases = view.allCases(row);
        return cases.length ? cases.some(isWantedCase) : wantsEmpty;
      });
    } else if (drugClass || group || lead) tests.push((row) => view.pairs(row).some(isWantedPair));
    return (row) => tests.every((test) => test(row));
  }

  /** A word may lie anywhere in a name, or begin a word of a synonym or of what the notes wrote. */
  wordTest(word, view) {
    const [drugs, events] = [this.collection.ingredients, this.collection.events].map((each) => {
      if (each.searched?.length !== each.names.length) each.searched = each.names.map((name, i) => [plain(name), plain(each.wordings[i])]);
      return each.searched.map(([name, wordings]) => name.includes(word) || wordings.includes(` ${word}`));
    });
    const written = this.collection.cases.filter((each) => each.words && (each.searched ??= plain(each.words)).includes(` ${word}`));
    const notesByPair = groupBy(written, (each) => each.pair);
    const isWritten = (row, pair) => notesByPair.get(pair)?.some((each) => row.notes.includes(each.note));
    return (row) => view.pairs(row).some((pair) => drugs[ingredientOf(pair)] || events[eventOf(pair)] || isWritten(row, pair))
      || Boolean(view.words && plain(view.words(row)).includes(word));
  }
}
