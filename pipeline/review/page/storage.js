"use strict";
// Each note's review in the browser's storage, under the hash of the note. It holds offsets, and no text.

const REVIEW_PREFIX = "casflow-review-2:";
const VERSION_1_PREFIX = "casflow-decision-1:";

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    say("This browser's storage is full or turned off, so decisions end with this tab. Export them before you leave.");
    window.onbeforeunload = (event) => event.preventDefault();
  }
}

/** The reviews by the keys of their notes. Version 1 had an item for each pair; a later review of the note stands. */
function storedReviews() {
  const [earlier, reviews] = [new Map(), new Map()];
  withStorage((storage) => {
    for (const [name, value] of Object.entries(storage)) {
      const [, note, ...offsets] = name.split(":");
      if (name.startsWith(REVIEW_PREFIX)) reviews.set(note, JSON.parse(value));
      if (!name.startsWith(VERSION_1_PREFIX)) continue;
      const [drug, event] = [offsets.slice(0, 2).map(Number), offsets.slice(2).map(Number)];
      earlier.set(note, { decisions: [...earlier.get(note)?.decisions ?? [], { drug, event, verdict: value.split(" ")[0] }] });
    }
  });
  return new Map([...earlier, ...reviews]);
}

function storeReview(note, review) {
  withStorage((storage) => storage.setItem(REVIEW_PREFIX + note, JSON.stringify(review)));
}

/** `listener` hears the note's key and its review when another tab changes one. */
function onStoredElsewhere(listener) {
  window.onstorage = ({ key, newValue }) => {
    if (key?.startsWith(REVIEW_PREFIX) && newValue) listener(key.slice(REVIEW_PREFIX.length), JSON.parse(newValue));
  };
}
