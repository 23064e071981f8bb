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

// Pointing at a table in a diagram picks out its lines.
for (const box of document.querySelectorAll(".diagram [data-node]")) {
  const lines = box.closest("svg").querySelectorAll(`[data-ends~="${box.dataset.node}"]`);
  for (const [type, lit] of Object.entries({ mouseenter: true, focus: true, mouseleave: false, blur: false })) {
    box.addEventListener(type, () => lines.forEach((line) => line.classList.toggle("lit", lit)));
  }
}

// Back brings a page's old list, but the controls as they were left.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  for (const form of document.querySelectorAll("form[autocomplete=off], [role=search]")) form.reset();
});
