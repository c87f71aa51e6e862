"use strict";
// The keyboard's shortcuts, and the difference between using them and typing a word.

const LONGEST_GAP_IN_A_WORD = 700;
const PAUSE_AFTER_TYPING = 1500;
const MOST_KEYS_TAKEN_BACK = 6;

/** A letter that is no shortcut shows that a word is being typed. What its first letters did is then taken back. */
function listenToKeys({ changes, moves, search, checkpoint }) {
  let [last, isTyping, recent] = [-Infinity, false, []];
  document.onkeydown = (event) => {
    const key = event.key.toLowerCase();
    const isInField = event.target.matches("[type=search], [type=number], select");
    if (key.length > 1 || isInField || event.ctrlKey || event.metaKey || event.altKey) return;
    const gap = event.timeStamp - last;
    last = event.timeStamp;
    isTyping &&= gap < PAUSE_AFTER_TYPING;
    if (gap > LONGEST_GAP_IN_A_WORD) recent = [];
    const action = changes[key] ?? moves[key];
    if (action || key === "/") event.preventDefault();
    if (key === "/") {
      [isTyping, recent] = [false, []];
      search();
    } else if (isTyping || (event.repeat && changes[key])) {
      // A key that is held down must not decide a run of cases unseen.
    } else if (action) {
      recent = [...recent, checkpoint()].slice(-MOST_KEYS_TAKEN_BACK);
      action();
    } else if (/\p{L}/u.test(key)) {
      const tookBack = recent[0]?.();
      [isTyping, recent] = [true, []];
      say(`That looked like typing, so ${tookBack ? "its decisions were taken back" : "nothing was decided"}. Press / to search.`, 8);
    }
  };
}
