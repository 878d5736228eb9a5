// On a narrow screen a figure scrolls sideways rather than being squeezed.
for (const holder of document.querySelectorAll(".plot")) {
  const { figure, frame } = JSON.parse(holder.nextElementSibling.textContent);
  const plot = holder.appendChild(document.createElement("div"));
  plot.style.cssText = `min-width: ${28 * frame.fontSize}px; height: ${figure.layout.height}px`;
  Plotly.newPlot(plot, figure.data, figure.layout, { responsive: true, displayModeBar: false, showSendToCloud: false });
}
