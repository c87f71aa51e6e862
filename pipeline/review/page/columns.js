"use strict";
// The kinds of column that the lists have. Each has a `value` to sort by, and a `cell` to show.

const textColumn = (name, value, cell = value) => ({ name, value, cell });
const countColumn = (name, value, help) => ({ name, value, help, number: true, cell: (row) => figure(value(row)) });

/** `ratiosFor` gives a row's figures: the pipeline's, and those of its confirmed cases. */
function ratioColumn(key, help, ratiosFor) {
  const short = (number) => (
    number >= 100 ? figure(Number(number.toPrecision(3))) : number.toFixed(number >= 10 ? 0 : number >= 1 ? 1 : 2));
  const line = (ratios, style, sign) => {
    if (!ratios[key]) return null;
    const [value, low, high] = ratios[key].map(short);
    const [pair, drugOnly, eventOnly, neither] = ratios.counts;
    const title = `Reports with the pair: ${pair}; the drug only: ${drugOnly}; the event only: ${eventOnly}; neither: ${neither}.`
      + (ratios.corrected ? " A half is added to each, as one is 0." : "");
    return element("div", { title, class: style }, sign, value, ratios.corrected && "*", " ", element("small", {}, `${low}–${high}`));
  };
  return {
    name: `${key.toUpperCase()}, 95% CI`, help, number: true,
    value: (row) => ratiosFor(row)[0][key]?.[0],
    cell: (row) => {
      const [found, confirmed] = ratiosFor(row);
      return [line(found) ?? element("div", {}, "– ", element("small")), line(confirmed, "accepted", "✓ ")];
    },
  };
}

/** A table's counts and ratios as cells of a CSV file. */
function ratioCells({ counts, prr, ror, corrected }, prefix) {
  const cells = counts.map((count, i) => ["abcd"[i], count]);
  for (const [name, ratio] of Object.entries({ prr, ror })) {
    cells.push(...["", "_low", "_high"].map((end, i) => [name + end, ratio && Number(ratio[i].toPrecision(4))]));
  }
  return Object.fromEntries([...cells, ["zero_corrected", corrected]].map(([name, value]) => [prefix + name, value]));
}

function verdictCounts(cases, decisions) {
  const counts = { accepted: 0, rejected: 0, undecided: 0 };
  for (const each of cases) counts[decisions.of(each) ?? "undecided"]++;
  return counts;
}

/** Such as "✓ 2 ✗ 1 ? 4". One case needs no number, and nothing is shown until one is decided. */
function verdictSigns(counts, { numbered = true } = {}) {
  const signs = { ...VERDICT_SIGNS, undecided: "?" };
  return Object.entries(counts.accepted + counts.rejected ? counts : {}).map(([verdict, times]) => times > 0 && element(
    "span", { class: verdict in VERDICT_SIGNS ? verdict : "quiet", title: `${times} ${verdict}` }, ` ${signs[verdict]}`, numbered && ` ${times}`));
}
