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
window.wpcoreClick = (selector, tries = 100) => {
  const button = document.querySelector(selector);
  if (button) button.click();
  else if (tries) setTimeout(wpcoreClick, 50, selector, tries - 1);
};

// Plotly takes a click to be on the cell that it last hovered, and a finger does not hover.
document.addEventListener("touchstart", (window.wpcoreHover ??= ({ target, touches: [finger] }) => {
  const { clientX, clientY } = finger;
  if (target.matches(".nsewdrag")) target.dispatchEvent(new MouseEvent("mousemove", { clientX, clientY }));
}), true);

// A live reading's age goes on counting between runs.
window.wpcoreAges ??= setInterval(() => {
  for (const age of document.querySelectorAll(".age")) {
    age.readAt ??= Date.now() - 1000 * age.dataset.seconds;
    const seconds = Math.round((Date.now() - age.readAt) / 1000);
    age.textContent = seconds < 120 ? `${seconds} s` : `${Math.floor(seconds / 60)} min`;
  }
}, 1000);
