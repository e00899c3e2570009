/**
 * Changes on the page only what the server has changed between two drawings of a panel.
 *
 * Idiomorph and its kin come only through npm, and Parlour installs with pip alone. They also
 * compare the new drawing with the page, and so undo whatever a person or a script has done to it.
 * This compares it with the drawing before.
 */

import { all, allFields } from "./dom.js";

/** An element that differs in one of these is a different element, and starts afresh. */
const IDENTITY = ["id", "name", "type", "data-key", "data-keep", "data-move", "data-do"];

/** @type {WeakMap<Node, Node>} Each node on the page, as the server last drew it. */
const drawnAs = new WeakMap();

/**
 * @param {Node} node
 * @param {Node} drawing
 */
function note(node, drawing = node.cloneNode(true)) {
  drawnAs.set(node, drawing);
  node.childNodes.forEach((child, index) => note(child, drawing.childNodes[index]));
  return node;
}

/**
 * Keeps nothing of what was there.
 * @param {HTMLElement} part
 * @param {string} html
 */
export function replace(part, html) {
  part.innerHTML = html;
  note(part);
}

/**
 * @param {HTMLElement} panel
 * @param {string} html
 */
export function morph(panel, html) {
  const drawing = /** @type {HTMLElement} */ (panel.cloneNode());
  drawing.innerHTML = html;
  const settleUp = allFields("input, textarea, select", panel).map(holdOnTo);
  morphChildren(panel, drawing);
  for (const each of settleUp) each();
}

/**
 * @param {Node} node
 * @param {Node} next
 */
function morphNode(node, next) {
  const last = /** @type {Element} */ (drawnAs.get(node));
  if (last.isEqualNode(next)) return;
  drawnAs.set(node, next);
  if (!(node instanceof Element && next instanceof Element)) return void (node.nodeValue = next.nodeValue);
  for (const name of last.getAttributeNames()) if (!next.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of next.attributes) if (last.getAttribute(name) !== value) node.setAttribute(name, value);
  morphChildren(node, next);
}

/**
 * @param {Element} parent
 * @param {Element} next
 */
function morphChildren(parent, next) {
  const pairs = pairUp([...parent.childNodes], [...next.childNodes]);
  const kept = new Set(pairs.values());
  for (const child of [...parent.childNodes]) if (!kept.has(child)) child.remove();
  let ahead = [...parent.childNodes];
  for (const drawing of next.childNodes) {
    const child = pairs.get(drawing) ?? note(drawing.cloneNode(true), drawing);
    const place = ahead.findIndex((each) => each === child);
    // Moving an element would cost it its focus and its scroll, so the others go round it.
    if (place === 0 || (place > 0 && child instanceof Element)) ahead = ahead.slice(place + 1);
    else {
      ahead = ahead.filter((each) => each !== child);
      parent.insertBefore(child, ahead[0] ?? null);
    }
    morphNode(child, drawing);
  }
}

/** @type {((last: Node, next: Node) => boolean)[]} The surest sign first. */
const LIKENESSES = [
  (last, next) => last.isEqualNode(next),
  (last, next) => landmarks(last).some((mark) => landmarks(next).includes(mark)),
  (last) => last instanceof Element || last instanceof Text,
];

/**
 * Finds the node on the page, if any, that each of the new ones is.
 * @param {Node[]} nodes
 * @param {Node[]} drawings
 */
function pairUp(nodes, drawings) {
  /** @type {Map<Node, Node>} */
  const pairs = new Map();
  const free = nodes.flatMap((node) => {
    const last = drawnAs.get(node);
    return last ? [{ node, last, identity: identityOf(last) }] : [];
  });
  for (const alike of LIKENESSES) {
    for (const next of drawings.filter((each) => !pairs.has(each))) {
      const identity = identityOf(next);
      const found = free.findIndex((each) => each.identity === identity && alike(each.last, next));
      if (found >= 0) pairs.set(next, free.splice(found, 1)[0].node);
    }
  }
  return pairs;
}

/** @param {Node} node */
function identityOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const names = node.matches("option, [type=radio]") ? [...IDENTITY, "value"] : IDENTITY;
  return [node.nodeName, ...names.map((name) => node.getAttribute(name))].join();
}

/** What tells one wrapper from the next: the controls and named parts inside it. @param {Node} node */
const landmarks = (node) => (node instanceof Element ? all("[id], [name], button", node).map(identityOf) : []);

/**
 * A field follows the server only while nobody has a hand on it.
 * @param {HTMLInputElement} field
 * @returns {() => void} To be called after the change.
 */
function holdOnTo(field) {
  const group = field.type === "radio" ? rivalsOf(field) : [field];
  const [shown, offered] = [shownIn(field), offeredBy(field)];
  const held = group.some((each) => isEdited(each) || each.matches("input:focus, textarea:focus"));
  return () => {
    if (/hidden|file/.test(field.type)) return;
    const wanted = held || offeredBy(field) === offered ? shown : startOf(field);
    // A choice that is no longer offered leaves a menu blank, and does not slip to its neighbour.
    if (shownIn(field) !== wanted) Object.assign(field, { [isTicked(field) ? "checked" : "value"]: wanted });
  };
}

/** @param {HTMLInputElement} radio */
const rivalsOf = (radio) =>
  allFields("[type=radio]").filter((each) => each.name === radio.name && each.form === radio.form);

/** @param {HTMLInputElement} field */
const isTicked = (field) => /radio|checkbox/.test(field.type);

/** @param {HTMLInputElement} field */
const shownIn = (field) => (isTicked(field) ? field.checked : field.value);

/** What the server put in a field. It may leave a menu with nothing chosen. @param {HTMLInputElement} field */
function offeredBy(field) {
  if (field instanceof HTMLSelectElement) return [...field.options].find((each) => each.defaultSelected)?.value;
  return isTicked(field) ? field.defaultChecked : field.defaultValue;
}

/** @param {HTMLInputElement} field */
const startOf = (field) => offeredBy(field) ?? field.querySelector("option")?.value;

/** Whether a field shows something other than what the server put there. @param {HTMLInputElement} field */
export const isEdited = (field) => field.matches("input, textarea, select") && shownIn(field) !== startOf(field);

// No other script has touched them yet, but a person may have opened a drawer while these loaded.
for (const panel of all("[data-sum]")) {
  const drawing = /** @type {HTMLElement} */ (panel.cloneNode(true));
  for (const drawer of all("details", drawing)) drawer.removeAttribute("open");
  note(panel, drawing);
}
