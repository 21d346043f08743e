/** Presses "Mark as read" for a reader who has the page in view. Fetching a page marks nothing. */

function markRead() {
  if (document.hidden) return;
  for (const form of document.querySelectorAll("form[data-read]")) {
    if (!(form instanceof HTMLFormElement) || form.hidden) continue;
    form.hidden = true;
    const body = new FormData(form);
    fetch(form.action, { method: "POST", body, redirect: "manual", keepalive: true }).catch(
      () => (form.hidden = false),
    );
  }
}

document.addEventListener("visibilitychange", markRead);
markRead();
