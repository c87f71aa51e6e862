"use strict";
// Every node is built here from names and strings, never from markup, so a note's text stays text.

const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

const element = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

const shape = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function setChildren(node, children) {
  node.replaceChildren();
  fill(node, {}, children);
}

/** Offers these [value, label] pairs. */
function setOptions(select, options) {
  setChildren(select, options.map(([value, label]) => element("option", { value }, label)));
}

/** The second click of a double click would act on whatever the first has brought up. */
function onSingleClick(id, act) {
  byId(id).onclick = (event) => event.detail < 2 && act();
}

function download(name, parts) {
  element("a", { href: URL.createObjectURL(new Blob(parts)), download: name }).click();
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

const worded = (value) => value?.replaceAll("_", " ");
const figure = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Shows a message until it is clicked or, if `seconds` is given, for that long. */
function say(text, seconds) {
  const message = byId("message");
  message.textContent = text;
  message.hidden = false;
  message.onclick = () => (message.hidden = true);
  clearTimeout(say.timer);
  if (seconds) say.timer = setTimeout(message.onclick, seconds * 1000);
}
