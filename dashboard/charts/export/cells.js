// The width that a figure needs where there is `room`. A table's text is sized to fit, but stays large enough to read.
function fitCells({ data, layout }, room) {
  if (!layout.meta?.letters) return room;
  const { letters, beside, smallest } = layout.meta;
  const LETTER = 0.56; // in font sizes
  const size = Math.max(smallest, Math.min(layout.font.size, (room - beside) / (letters * LETTER)));
  for (const trace of data) trace.textfont.size = size;
  return Math.max(room, Math.floor(beside + letters * LETTER * size));
}
