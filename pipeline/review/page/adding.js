"use strict";
// Records an event that the pipeline missed: the reviewer selects its words, and chooses the drug.

const OTHER_DRUG = "other";

class Adding {
  /** `onAdd` is given the link; `onToggle` hears when the bar opens or closes. */
  constructor(collection, onAdd, onToggle) {
    Object.assign(this, { collection, onToggle, bar: byId("adding"), choice: byId("added-drug") });
    document.addEventListener("pointerup", ({ target }) => !this.bar.contains(target) && this.note && this.takeSelection());
    this.choice.onchange = () => this.draw();
    byId("cancel-adding").onclick = () => this.close();
    onSingleClick("add", () => {
      const link = [...this.drugs[this.choice.value].slice(0, 2), ...this.event];
      this.close();
      onAdd(link);
    });
  }

  get isOpen() {
    return !this.bar.hidden;
  }

  show(note) {
    if (note?.number !== this.note?.number) this.close();
    this.note = note;
  }

  close() {
    if (!this.isOpen) return;
    this.bar.hidden = true;
    getSelection().removeAllRanges();
    this.onToggle();
  }

  takeSelection() {
    const span = selectedSpan(this.note.characters);
    if (!span || (this.isOpen && String(span) === String(this.event))) return;
    const isDrug = this.isOpen && this.choice.value === OTHER_DRUG;
    if (!isDrug) this.event = span;
    const distance = ([begin]) => Math.abs(begin - this.event[0]);
    const nearestFirst = [...this.note.drugs].sort((a, b) => distance(a) - distance(b));
    this.drugs = [...(isDrug ? [span] : []), ...Array.from(groupBy(nearestFirst, (drug) => drug[2]).values(), ([nearest]) => nearest)];
    const name = ([begin, end, ingredient]) => this.collection.ingredients.names[ingredient] ?? this.note.words(begin, end);
    setOptions(this.choice, [["", "Choose the drug…"], ...this.drugs.map((drug, i) => [i, name(drug)]), [OTHER_DRUG, "Another, not marked…"]]);
    this.choice.value = isDrug ? "0" : "";
    this.bar.hidden = false;
    this.draw();
    this.onToggle();
  }

  draw() {
    const words = `“${this.note.words(...this.event)}”`;
    this.bar.firstElementChild.textContent = this.choice.value === OTHER_DRUG ? `Select the drug that caused ${words}` : `${words} was caused by`;
    byId("add").disabled = !this.drugs[this.choice.value];
  }
}

/** The offsets of what is selected in the note, widened to whole words. Null if that is no word. */
function selectedSpan(characters) {
  const [selection, text] = [getSelection(), byId("text")];
  if (selection.isCollapsed || !text.contains(selection.anchorNode)) return null;
  const offsetOf = (node, offset) => {
    const before = new Range();
    before.setStart(text, 0);
    before.setEnd(node, offset);
    let [units, index] = [before.toString().length, 0];
    while (units > 0 && index < characters.length) units -= characters[index++].length;
    return index;
  };
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  let [begin, end] = [offsetOf(startContainer, startOffset), offsetOf(endContainer, endOffset)];
  const isWord = (index) => /[\p{L}\p{N}\p{M}]/u.test(characters[index] ?? "");
  while (begin < end && !isWord(begin)) begin++;
  while (begin < end && !isWord(end - 1)) end--;
  if (begin === end) return null;
  while (isWord(begin - 1)) begin--;
  while (isWord(end)) end++;
  return [begin, end];
}
