// Comforts for browsing. Every page also works without this script.

for (const row of document.querySelectorAll(".columns tbody tr")) {
  row.addEventListener("click", (event) => {
    if (!event.target.closest("a") && getSelection().isCollapsed) row.querySelector("a").click();
  });
}

for (const button of document.querySelectorAll("[data-open]")) {
  button.addEventListener("click", () => {
    for (const branch of document.querySelectorAll(".tree details")) {
      branch.open = button.dataset.open === "true";
    }
  });
}
