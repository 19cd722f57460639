// Streamlit adds a step to the browser's history whenever the address changes. Keep a step for each
// page, not for each slider move, so that Back leaves the page.
window.wpcorePush ??= history.pushState.bind(history);
history.pushState = (state, title, address) =>
  new URL(address, location).pathname === location.pathname
    ? history.replaceState(state, title, address)
    : window.wpcorePush(state, title, address);
