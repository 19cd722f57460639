// Streamlit adds a step to the browser's history whenever the address changes. Keep a step for each
// page, not for each slider move, so that Back leaves the page.
window.wpcorePush ??= history.pushState.bind(history);
history.pushState = (state, title, address) =>
  new URL(address, location).pathname === location.pathname
    ? history.replaceState(state, title, address)
    : window.wpcorePush(state, title, address);

// The Link pop-up's button. The clipboard API is closed to a plain http address on a staff's network.
document.onclick = ({ target }) => {
  if (!target.matches(".link button")) return;
  target.parentElement.querySelector("textarea").select();
  target.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
};

// Click a hidden button as soon as Streamlit has drawn it.
window.wpcoreClicked ??= new Set();
window.wpcoreClickOnce = (key, tries = 200) => {
  const button = document.querySelector(`.st-key-${key} button`);
  if (!button) return tries && setTimeout(wpcoreClickOnce, 50, key, tries - 1);
  if (!wpcoreClicked.has(key)) button.click();
  wpcoreClicked.add(key);
};

// Plotly takes a click to be on the point that it last hovered, and takes a swipe for itself. So it
// hears no press: a swipe scrolls the page, and a tap's cell is worked out from where it landed.
window.wpcoreNoDrag ??= (event) => event.target.matches(".nsewdrag") && event.stopPropagation();
for (const press of ["touchstart", "mousedown"]) document.addEventListener(press, wpcoreNoDrag, true);
document.addEventListener("click", (window.wpcoreTap ??= ({ target, clientX, clientY }) => {
  if (!target.matches('[class*="st-key-tapped_"] .nsewdrag')) return;
  const plot = target.closest(".js-plotly-plot"), box = target.getBoundingClientRect();
  const along = ({ range: [from, to] }, share) => Math.round(from + share * (to - from));
  const x = along(plot.layout.xaxis, (clientX - box.left) / box.width);
  const y = along(plot.layout.yaxis, (box.bottom - clientY) / box.height);
  const cells = plot.data.find((trace) => trace.hoverinfo === "text");
  if (cells.x.some((cell, at) => cell === x && cells.y[at] === y))
    plot.emit("plotly_selected", { points: [{ x, y, at: Date.now(), data: {} }] });
}), true);

// Streamlit draws a new figure, measures its place, and draws it again. With the width filled in
// here, the second drawing has nothing to do. Plotly arrives with the first chart.
window.wpcoreSized ??= (plotly) => {
  const draw = plotly.react;
  plotly.react = (plot, figure) => {
    figure.layout.width ??= plot.closest('[data-testid="stPlotlyChart"]')?.clientWidth || undefined;
    return draw(plot, figure);
  };
  Object.defineProperty(window, "Plotly", { value: plotly, writable: true, configurable: true });
  window.wpcoreSized = () => {};
};
if (window.Plotly) wpcoreSized(Plotly);
else Object.defineProperty(window, "Plotly", { set: (plotly) => wpcoreSized(plotly), configurable: true });

// A chart's camera. The words above the chart go into the image, so that it explains itself.
document.addEventListener("click", (window.wpcoreCamera ??= ({ target }) => {
  if (!target.matches(".camera")) return;
  const { data, layout } = target.closest('[data-testid="stVerticalBlock"]').querySelector(".js-plotly-plot");
  const [title, key, situation] = ["b", "span", "small"].map((tag) => target.parentElement.querySelector(tag).innerHTML);
  const lines = situation.match(/\S.{0,150}(?=\s|$)/g) ?? [], room = 44 + 21 * lines.length;
  const [open, br] = ["\x3c", "\x3cbr>"]; // Streamlit drops a script that has a tag written out in it
  const text = `${open}b>${title}${open}/b>\u2003${open}span style="font-size: 80%">${key}${br}${lines.join(br)}${open}/span>`;
  const heading = { text, font: { size: 16, color: "#14181F" }, x: 0, y: 1, xanchor: "left", yanchor: "top", pad: { t: 26, l: 8 } };
  const titled = { ...layout, title: heading, margin: { ...layout.margin, t: layout.margin.t + room } };
  Plotly.downloadImage({ data, layout: titled }, { filename: target.value, width: 1000, height: layout.height + room, scale: 2 });
}));

// A live reading's age goes on counting between runs.
window.wpcoreAges ??= setInterval(() => {
  for (const age of document.querySelectorAll(".age")) {
    age.readAt ??= Date.now() - 1000 * age.dataset.seconds;
    const seconds = Math.round((Date.now() - age.readAt) / 1000);
    age.textContent = seconds < 120 ? `${seconds} s` : `${Math.floor(seconds / 60)} min`;
  }
}, 1000);
