// Lays out a Picture as SVG or PNG. The same code runs in a visitor's browser and in the exporter's Chrome.
const SVG = "http://www.w3.org/2000/svg";
const LINE = 1.32;
const SHRINK = 0.92;
const MOST_SHRINKS = 7;
const MOST_TEXT = 0.45; // of a picture whose height is fixed

async function pictureAsSvg(picture) {
  const { frame } = picture;
  const edge = 1.3 * frame.fontSize;
  const width = frame.width - 2 * edge;
  const { head, foot } = fitTexts(picture, width);
  const gap = 0.6 * frame.fontSize;
  const around = 2 * (edge + gap) + heightOf(head) + heightOf(foot);
  const figure = await fitFigure(picture.figure, frame.width - edge, frame.height && frame.height - around);
  const height = frame.height || Math.ceil(around + figure.height);

  const size = { width: frame.width, height };
  const svg = element("svg", { ...size, viewBox: `0 0 ${frame.width} ${height}`, role: "img" });
  const place = `translate(${edge / 2} ${edge + heightOf(head) + gap}) scale(${figure.scale})`;
  svg.append(
    element("title", {}, picture.title),
    element("desc", {}, picture.caption),
    element("rect", { ...size, fill: frame.paper }),
    element("g", { transform: place }, ...figure.svg.childNodes),
    ...setLines(head, edge, edge, frame),
    ...setLines(foot, height - edge - heightOf(foot), edge, frame),
  );
  return { text: new XMLSerializer().serializeToString(svg), ...size };
}

async function pictureAsPng(picture, dpi) {
  const svg = await pictureAsSvg(picture);
  const image = new Image();
  image.src = svgAddress(svg);
  await image.decode();
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [svg.width, svg.height].map((length) => Math.round((length * dpi) / 96));
  const context = canvas.getContext("2d");
  context.fillStyle = picture.frame.paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const bytes = Uint8Array.from(atob(canvas.toDataURL("image/png").split(",")[1]), (each) => each.charCodeAt(0));
  const afterHeader = 33;
  return new Blob([bytes.slice(0, afterHeader), resolutionChunk(dpi), bytes.slice(afterHeader)], { type: "image/png" });
}

function svgAddress(svg) {
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg.text)}`;
}

// Without PNG's chunk pHYs, a word processor would place the picture at three times its size.
function resolutionChunk(dpi) {
  const bytes = new Uint8Array([0, 0, 0, 9, ...new TextEncoder().encode("pHYs"), ...Array(8), 1, ...Array(4)]);
  const view = new DataView(bytes.buffer);
  for (const offset of [8, 12]) view.setUint32(offset, Math.round(dpi / 0.0254));
  let crc = ~0;
  for (const byte of bytes.slice(4, 17)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  view.setUint32(17, ~crc);
  return bytes;
}

function element(name, attributes, ...children) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

function fitTexts({ title, caption, footer, method, frame }, width) {
  for (let size = frame.fontSize; ; size *= SHRINK) {
    const style = { font: frame.font, weight: 400, colour: frame.ink, width, after: 0 };
    const head = [
      ...wrap(method, { ...style, size: 0.8 * size, weight: 700, colour: frame.muted, after: 0.2 * size }, frame),
      ...wrap(title, { ...style, size: 1.35 * size, weight: 700, after: 0.3 * size }, frame),
      ...wrap(caption, { ...style, size }, frame),
    ];
    const foot = wrap(footer, { ...style, size: 0.8 * size, colour: frame.muted }, frame);
    if (!frame.height || heightOf(head) + heightOf(foot) <= MOST_TEXT * frame.height) return { head, foot };
  }
}

function wrap(text, style, frame) {
  const ruler = document.createElement("canvas").getContext("2d");
  // Small type is measured large, where hinting does not round it. An SVG may meet a slightly wider font.
  ruler.font = `${style.weight} 100px ${style.font}`;
  const fits = (line) => (ruler.measureText(line).width * style.size) / 100 <= 0.97 * style.width;
  const lines = [];
  for (const paragraph of text.split("\n").filter((each) => each.trim())) {
    // A name at the start of a sentence is isolated, and does not set its direction.
    const rightToLeft = (frame.rightToLeft ? /\p{Script=Arabic}/u : /^[^\p{L}\u2068]*\p{Script=Arabic}/u).test(paragraph);
    const words = paragraph.split(/(?<= )/).flatMap((word) => (fits(word) ? [word] : [...word]));
    const texts = [""];
    for (const word of words) texts.push(fits((texts.at(-1) + word).trim()) ? texts.pop() + word : word);
    lines.push(...texts.map((line) => ({ ...style, text: withoutCutIsolates(line.trim()), rightToLeft, after: 0 })));
  }
  if (lines.length) lines.at(-1).after = style.after;
  return lines;
}

// Half an isolate would turn the rest of its line round.
function withoutCutIsolates(line) {
  const letters = [...line];
  const opened = [];
  for (const [place, letter] of letters.entries()) {
    if (/[\u2066-\u2068]/.test(letter)) opened.push(place);
    else if (letter === "\u2069" && opened.pop() === undefined) letters[place] = "";
  }
  return letters.filter((_, place) => !opened.includes(place)).join("");
}

// Arabic script needs more room between its lines.
function leading(line) {
  return line.size * LINE * (line.rightToLeft ? 1.15 : 1);
}

function heightOf(lines) {
  return lines.reduce((sum, line) => sum + leading(line) + line.after, 0);
}

function setLines(lines, top, edge, frame) {
  return lines.map((line, index) => {
    const atRight = frame.rightToLeft || line.rightToLeft;
    const attributes = {
      x: atRight ? frame.width - edge : edge,
      y: top + heightOf(lines.slice(0, index)) + 0.75 * leading(line),
      fill: line.colour,
      "text-anchor": atRight ? "end" : "start",
      "text-rendering": "geometricPrecision",
      "font-family": line.font,
      "font-size": line.size,
      "font-weight": line.weight,
    };
    return element("text", attributes, line.rightToLeft ? `\u202b${line.text}\u202c` : line.text);
  });
}

// A crowded figure is drawn on a larger sheet and scaled down, until its texts are clear of each other.
async function fitFigure({ data, layout }, width, height) {
  const sheet = document.body.appendChild(document.createElement("div"));
  sheet.style.cssText = "position: fixed; left: -20000px; top: 0; direction: ltr";
  try {
    let best;
    let scale = height ? Math.min(1, (1.1 * height) / layout.height) : 1;
    for (let shrinks = 0; shrinks <= MOST_SHRINKS && best?.faults !== 0; shrinks++, scale *= SHRINK) {
      const size = { width: width / scale, height: height ? height / scale : layout.height / Math.sqrt(scale) };
      const spec = structuredClone({ data, layout: { ...layout, ...size } });
      fitCells(spec, size.width);
      await Plotly.newPlot(sheet, spec.data, spec.layout, { staticPlot: true });
      const faults = crowding(sheet);
      if (!best || faults < best.faults) best = { faults, scale, size, spec };
    }
    const text = await Plotly.toImage(best.spec, { ...best.size, format: "svg", imageDataOnly: true });
    const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    return { scale: best.scale, height: best.size.height * best.scale, svg };
  } finally {
    Plotly.purge(sheet);
    sheet.remove();
  }
}

// How many texts run off the sheet, or into another.
function crowding(sheet) {
  const whole = sheet.querySelector("svg").getBoundingClientRect();
  const boxes = [...sheet.querySelectorAll("text")]
    .filter((text) => text.textContent.trim() && text.getBoundingClientRect().width)
    .flatMap((text) => (text.querySelector(".line") ? [...text.querySelectorAll(".line")] : [text]))
    .map(inkOf);
  const outside = boxes.filter(({ corners }) =>
    corners.some(({ x, y }) => x < whole.left - 1 || x > whole.right + 1 || y < whole.top - 1 || y > whole.bottom + 1),
  );
  const touching = boxes.filter((box, index) => boxes.slice(0, index).some((other) => overlap(box, other)));
  return outside.length + touching.length;
}

// The box around a line's letters, without the font's room above and below them. It may be turned.
function inkOf(line) {
  const { x, y, width, height } = line.getBBox();
  const matrix = line.getScreenCTM();
  const reach = Math.min(0.42 * parseFloat(getComputedStyle(line).fontSize), height / 2);
  const [top, bottom] = [y + height / 2 - reach, y + height / 2 + reach];
  const corners = [[x - 0.5, top], [x + width + 0.5, top], [x + width + 0.5, bottom], [x - 0.5, bottom]];
  return {
    corners: corners.map((corner) => new DOMPoint(...corner).matrixTransform(matrix)),
    axes: [[matrix.a, matrix.b], [matrix.c, matrix.d]],
  };
}

function overlap(first, second) {
  return [...first.axes, ...second.axes].every(([across, down]) => {
    const [one, other] = [first, second].map(({ corners }) => corners.map(({ x, y }) => x * across + y * down));
    return Math.min(...one) < Math.max(...other) && Math.min(...other) < Math.max(...one);
  });
}
