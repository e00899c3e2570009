/** Paints the evening's picture. The browser has laid it out, in any script, and this copies it to a canvas. */

import { all, byId, on, whenDrawn } from "./dom.js";

const SCALE = 2;
let picture = { of: "", url: "", files: /** @type {File[]} */ ([]) };

whenDrawn(async () => {
  const source = byId("souvenir");
  if (!source) return;
  for (const day of all("[data-day]", source)) {
    const date = new Date(1000 * Number(day.dataset.day));
    day.textContent = date.toLocaleDateString(document.documentElement.lang, { dateStyle: "long" });
  }
  const of = source.innerHTML;
  if (of !== picture.of) {
    const png = await paint(source);
    if (of !== byId("souvenir")?.innerHTML || !png) return;
    picture = { of, url: URL.createObjectURL(png), files: [new File([png], "munchausen.png", { type: png.type })] };
  }
  byId("picture").setAttribute("src", picture.url);
  byId("keep-picture").setAttribute("href", picture.url);
});

// Only a secure page can share a file. On any other the link saves it.
on("click", "#keep-picture", (_, event) => {
  const { files } = picture;
  if (!navigator.canShare?.({ files })) return;
  event.preventDefault();
  navigator.share({ files }).catch(() => {});
});

/** @type {(source: HTMLElement) => Promise<Blob | null>} */
async function paint(source) {
  const drawings = new Map();
  for (const svg of all("svg", source)) drawings.set(svg, await imageOf(svg));
  await document.fonts.ready;
  const { x, y, width, height } = source.getBoundingClientRect();
  const canvas = Object.assign(document.createElement("canvas"), { width: SCALE * width, height: SCALE * height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(SCALE, 0, 0, SCALE, -SCALE * x, -SCALE * y);
  for (const part of [source, ...all("*", source)]) {
    const [box, style, drawing] = [part.getBoundingClientRect(), getComputedStyle(part), drawings.get(part)];
    const border = parseFloat(style.borderTopWidth);
    pen.fillStyle = style.borderTopColor;
    if (border) pen.fillRect(box.x, box.y, box.width, box.height);
    pen.fillStyle = style.backgroundColor;
    pen.fillRect(box.x + border, box.y + border, box.width - 2 * border, box.height - 2 * border);
    if (drawing) pen.drawImage(drawing, box.x, box.y, box.width, box.height);
    const font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    Object.assign(pen, { font, fillStyle: style.color, direction: style.direction, textAlign: "left" });
    for (const node of part.childNodes) if (node instanceof Text) write(pen, node);
  }
  return new Promise((done) => canvas.toBlob(done));
}

/** Writes each line of a text where the browser put it. @type {(pen: CanvasRenderingContext2D, text: Text) => void} */
function write(pen, text) {
  const line = new Range();
  for (const { 0: character, index } of text.data.matchAll(/\S|$/gu)) {
    const letter = new Range();
    letter.setStart(text, index);
    letter.setEnd(text, index + character.length);
    const box = line.getBoundingClientRect();
    const isNewLine = !character || letter.getBoundingClientRect().bottom > box.bottom + box.height / 2;
    if (isNewLine && !line.collapsed) {
      const words = String(line).replace(/[ \n]+/g, " ");
      pen.fillText(words, box.x, box.y + pen.measureText(words).fontBoundingBoxAscent, box.width);
      line.collapse();
    }
    if (line.collapsed) line.setStart(text, index);
    line.setEnd(text, index + character.length);
  }
}

/** An image cannot reach the page's symbols, so it is given copies. @param {Element} svg */
async function imageOf(svg) {
  const copy = /** @type {Element} */ (svg.cloneNode(true));
  copy.append(...all("use", svg).map((use) => all(use.getAttribute("href") ?? "")[0].cloneNode(true)));
  copy.setAttribute("width", "300");
  copy.setAttribute("height", "372");
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  return image;
}
