// The keyboard, and decisions without a page load. Every page also works without this script.

const message = document.querySelector("#message");
const queue = [...document.querySelectorAll(".queue tbody tr")];
const decided = [];
let current = queue[0];
// Keys can come faster than answers, so decisions are sent one at a time, in order.
let sending = Promise.resolve();
const lastRequests = new Map();

function select(row) {
  if (!row) return;
  current.removeAttribute("aria-current");
  current = row;
  row.setAttribute("aria-current", "true");
  row.focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
}

function show(row, action, value) {
  const output = row.querySelector("output");
  row.classList.toggle("decided", action !== "undo");
  output.className = `chip ${action}ed`;
  output.textContent = `${action === "accept" ? "✓" : "✕"} ${value}`;
  output.form.elements.value.value = value;
}

async function send(url, fields) {
  const options = { method: "POST", body: fields, headers: { Accept: "application/json" } };
  const response = await fetch(url, { ...options, keepalive: true }).catch(() => null);
  if (response?.ok) return;
  const answer = await response?.json().catch(() => null);
  throw new Error(answer?.message ?? "The explorer does not answer. Is semcat serve running?");
}

function decide(event) {
  event.preventDefault();
  const row = event.target.closest("tr");
  const fields = new URLSearchParams(new FormData(event.target, event.submitter));
  const action = event.target.closest(".outcome") ? "undo" : fields.get("do");
  const value = fields.get("value");
  const before = row.querySelector("output").classList.contains("accepted") ? "accept" : "reject";
  message.textContent = "";
  show(row, action, value);
  if (action === "undo") {
    select(row);
  } else {
    decided.push(row);
    select(queue.slice(queue.indexOf(row)).find((other) => !other.matches(".decided")) ?? row);
    // Decided columns leave the queue, so the ones that follow move up into this page.
    document.querySelector("a[rel=next]")?.setAttribute("href", location.search || "?");
  }
  row.ariaBusy = "true";
  const request = sending
    .then(() => send(event.target.action, fields))
    .catch((error) => {
      show(row, action === "undo" ? before : "undo", value);
      select(row);
      message.textContent = `Not saved. ${error.message}`;
    })
    .finally(() => lastRequests.get(row) === request && (row.ariaBusy = null));
  lastRequests.set(row, request);
  sending = request;
}

const open = (selector) => current.querySelector(`tr:not(.decided) .choices ${selector}`);
const move = (step) => select(queue[queue.indexOf(current) + step]);
const follow = (link) => sending.then(() => document.querySelector(link)?.click());

function undo() {
  const row = [...decided, current].findLast((other) => other.matches(".decided"));
  row?.querySelector(".outcome button").click();
}

const keys = {
  "/": () => document.querySelector("#search").select(),
  n: () => follow("a[rel=next]"),
  p: () => follow("a[rel=prev]"),
  ...(current && {
    j: () => move(1),
    k: () => move(-1),
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    a: () => open("button[value=accept]")?.click(),
    r: () => open("button[value=reject]")?.click(),
    s: () => open("input[list]")?.select(),
    u: undo,
    o: () => follow("tr[aria-current] a.name"),
  }),
};

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, select")) {
    if (event.key === "Escape") current ? select(current) : event.target.blur();
  } else if (Object.hasOwn(keys, event.key)) {
    event.preventDefault();
    // A key that is held down must not decide a whole page.
    if (!(event.repeat && "aru".includes(event.key))) keys[event.key]();
  }
});

for (const row of queue) {
  row.addEventListener("submit", decide);
  row.addEventListener("click", (event) => event.target.closest("form") || select(row));
}
select(current);
