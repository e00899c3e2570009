// Lists the words that are cut off and the controls that are out of reach.
async () => {
  await document.fonts.ready;
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  const isTelevision = document.documentElement.matches(".screen");
  const faults = new Set();
  const ancestry = (part) => (part ? [part, ...ancestry(part.parentElement)] : []);
  const isShownOnAnOldSet = (part) => part.getClientRects().length && getComputedStyle(part).visibility === "visible";
  const isShown = (part) =>
    (part.checkVisibility?.({ visibilityProperty: true }) ?? isShownOnAnOldSet(part)) &&
    !part.closest("svg, select, textarea, #flash, #chatter") &&
    ancestry(part).every((each) => getComputedStyle(each).clipPath !== "inset(50%)");

  /** Whether a box sticks out of something that nobody can scroll. */
  function isCut(box, part, [start, end, overflow], slack) {
    for (const frame of ancestry(part)) {
      const style = getComputedStyle(frame)[overflow];
      if (overflow === "overflowY" && frame.matches("[data-follow], [data-creep], #talk")) return false;
      // The page's own parts scroll sideways only by mistake. One that means to takes the focus.
      const isMeant = overflow === "overflowY" || frame.matches("[tabindex]:not(#dock):not([data-follow]), .document *");
      if (/auto|scroll/.test(style) && isMeant && !isTelevision) return false;
      const edge = frame.getBoundingClientRect();
      if (style !== "visible" && (box[start] < edge[start] - slack || box[end] > edge[end] + slack)) return true;
    }
    return false;
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const [part, words, range] = [text.parentElement, text.data.trim().slice(0, 40), new Range()];
    if (!words || !isShown(part)) continue;
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    const size = parseFloat(getComputedStyle(part).fontSize);
    const acrossOrDown = [[["left", "right", "overflowX"], 2], [["top", "bottom", "overflowY"], size / 3]];
    if (box.width && acrossOrDown.some(([axis, slack]) => isCut(box, part, axis, slack))) faults.add(`cut: ${words}`);
    if (box.width && isTelevision && size < 14) faults.add(`small: ${words}`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");

  const scrolls = [...document.querySelectorAll("*")]
    .filter((each) => each.scrollHeight > each.clientHeight || each.scrollWidth > each.clientWidth)
    .map((each) => [each, each.scrollLeft, each.scrollTop]);
  const front = document.querySelector("dialog[open], .side-open .side") ?? document;
  for (const control of [...front.querySelectorAll("button, .button, summary, select")].filter(isShown)) {
    if (getComputedStyle(control).pointerEvents === "none") continue;
    control.scrollIntoView({ block: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!control.contains(hit)) faults.add(`out of reach: ${control.id || control.textContent.trim().slice(0, 40)}`);
  }
  for (const [part, left, top] of scrolls) part.scrollTo(left, top);
  return [...faults];
}
