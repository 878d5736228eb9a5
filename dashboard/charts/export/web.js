// On a narrow screen a figure scrolls sideways rather than being squeezed.
for (const holder of document.querySelectorAll(".plot")) {
  const { figure, frame } = JSON.parse(holder.nextElementSibling.textContent);
  const plot = holder.appendChild(document.createElement("div"));
  const least = Math.max(28 * frame.fontSize, fitCells(structuredClone(figure), 0));
  fitCells(figure, holder.clientWidth);
  plot.style.cssText = `min-width: ${least}px; height: ${figure.layout.height}px`;
  Plotly.newPlot(plot, figure.data, figure.layout, { responsive: true, displayModeBar: false, showSendToCloud: false });
}
