// A restless player, who fills in everything on the page, and later says what is not as they left it.

let left;
let turn = 0;

const visible = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
const shownIn = (field) => (/radio|checkbox/.test(field.type) ? field.checked : field.value);
const nameOf = (part) => part.id || part.name || part.outerHTML.slice(0, 80);
const caretOf = (field) => [field.selectionStart, field.selectionEnd].join();
const FIELDS = ":is(input, textarea, select):enabled:not([readonly], [type=file], [data-prefer], #notepad)";

function scribbleIn(field) {
  if (field.type === "radio") field.checked = true;
  else if (field.type === "checkbox") field.checked = !field.defaultChecked;
  else if (field.type === "number") field.value = field.max;
  else if (field.options) field.selectedIndex = field.options.length - 1;
  else field.value = `Scribbled in ${field.dataset.keep ?? nameOf(field)}`;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

window.scribble = () => {
  for (const drawer of visible("main details")) drawer.open = true;
  // One choice may bring out further fields.
  for (let pass = 0; pass < 2; pass++) visible(FIELDS).forEach(scribbleIn);
  const fields = visible(FIELDS);
  const focused = fields[turn++ % fields.length];
  focused.focus();
  if (focused.selectionStart != null) focused.setSelectionRange(2, 5);
  left = {
    focused,
    caret: caretOf(focused),
    fields: fields.map((field) => [field, shownIn(field)]),
    drawers: visible("main details"),
  };
  return fields.map(nameOf);
};

/** A part may go only if this player is now being asked something else. */
window.disturbances = (mayGo) => {
  const faults = [];
  for (const [field, shown] of left.fields) {
    const isOffered = !field.options || [...field.options].some((option) => option.value === shown);
    if (!field.isConnected && !mayGo) faults.push(`${nameOf(field)} was replaced`);
    if (field.isConnected && shownIn(field) !== (isOffered ? shown : "")) faults.push(`${nameOf(field)} was changed`);
  }
  for (const drawer of left.drawers) if (drawer.isConnected && !drawer.open) faults.push(`${nameOf(drawer)} was shut`);
  const { focused, caret } = left;
  if (focused.checkVisibility() && !focused.matches(":disabled")) {
    if (document.activeElement !== focused) faults.push(`${nameOf(focused)} lost the focus`);
    if (caretOf(focused) !== caret) faults.push(`${nameOf(focused)} lost its selection`);
  }
  for (const field of visible(FIELDS).filter((each) => each.value.startsWith("Scribbled"))) {
    const isOwn = field.value === `Scribbled in ${field.dataset.keep ?? nameOf(field)}` || "name" in field.dataset;
    if (!isOwn) faults.push(`${nameOf(field)} holds “${field.value}”`);
  }
  return faults;
};
