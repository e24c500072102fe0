// Follows the round as it moves on, unless that would throw away something half written.
"use strict";

document.addEventListener("input", (event) => event.target.form?.setAttribute("data-touched", ""));

document.addEventListener("htmx:load", () => {
  const movedOn = document.querySelector("a[data-moved-on]");
  if (movedOn && !document.querySelector("form[data-touched]")) location.replace(movedOn.href);
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden && event.target.matches("[data-pulse]")) event.preventDefault();
});

document.addEventListener("visibilitychange", () => {
  document.querySelector("[data-pulse]")?.dispatchEvent(new Event("wake"));
});
