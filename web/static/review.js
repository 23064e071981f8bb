// The keyboard, and decisions without a page load. Every page also works without this script.
// A row is "saving" until the server has answered, and only then "saved", or else "refused".

const queue = [...document.querySelectorAll(".queue tbody tr")];
const decided = [];
const requests = new Map(); // each row's last, which gives the address that would undo it
let current = queue[0];

function select(row) {
  if (!row) return;
  current.removeAttribute("aria-current");
  current = row;
  row.setAttribute("aria-current", "true");
  row.focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
}

const isTaken = (row) => row.matches(".taken");

async function post(url, body) {
  const options = { method: "POST", body, headers: { Accept: "application/json" }, keepalive: true };
  const response = await fetch(url, options).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer.undo;
  const silence = "The explorer does not answer. Is semcat serve still running at this address?";
  throw new Error(answer?.message ?? silence);
}

// Rows do not wait for one another, so what was sent is saved even if the page is left.
// An answer never moves the focus: the steward may be typing somewhere else by then.
function send(row, takes, work) {
  row.classList.toggle("taken", takes);
  row.dataset.state = "saving";
  const request = Promise.resolve(requests.get(row)).then(async (undo) => {
    let problem = "";
    try {
      undo = await work(undo);
    } catch (error) {
      problem = `${takes ? "Not saved" : "Not undone"}. ${error.message}`;
    }
    if (requests.get(row) === request) {
      row.classList.toggle("taken", Boolean(undo));
      row.dataset.state = problem ? "refused" : undo ? "saved" : "";
      row.querySelector(".refusal").textContent = problem;
      report();
    }
    return undo;
  });
  requests.set(row, request);
}

function report() {
  const count = document.querySelectorAll("[data-state=refused]").length;
  const text = `${count} ${count === 1 ? "row is" : "rows are"} not saved. Press f to go there.`;
  document.querySelector("#message").textContent = count ? text : "";
}

function decide(event) {
  event.preventDefault();
  const row = event.target.closest("tr");
  const fields = new URLSearchParams(new FormData(event.target, event.submitter));
  const isAccepted = fields.get("do") === "accept";
  const output = row.querySelector("output");
  output.className = `chip ${isAccepted ? "accepted" : "rejected"}`;
  output.textContent = event.submitter?.name === "do" ? `${fields.get("do")}ed` : fields.get("value");
  send(row, true, (undo) => {
    if (undo) throw new Error("The decision before it still stands.");
    return post(event.target.action, fields);
  });
  decided.push(row);
  select(queue.slice(queue.indexOf(row)).find((other) => !isTaken(other)) ?? row);
}

function undo(row) {
  if (!row) return;
  send(row, false, (address) => address && post(address).then(() => null));
  select(row);
}

function isInView(row) {
  const { top, bottom } = row.getBoundingClientRect();
  const header = document.querySelector("body > header").getBoundingClientRect().bottom;
  return bottom > Math.max(header, 0) + 20 && top < innerHeight - 20;
}

// A key acts on no row that is out of sight: it chooses one that is in view instead.
const seen = (act) => () => (isInView(current) ? act() : select(queue.find(isInView) ?? current));
const open = (selector) => (isTaken(current) ? null : current.querySelector(`.choices ${selector}`));
const move = (step) => seen(() => select(queue[queue.indexOf(current) + step]));
const follow = (link) => Promise.all(requests.values()).then(() => document.querySelector(link)?.click());

const keys = {
  "/": () => document.querySelector("#search").select(),
  n: () => follow("a[rel=next]"),
  p: () => follow("a[rel=prev]"),
  ...(current && {
    j: move(1),
    k: move(-1),
    ArrowDown: move(1),
    ArrowUp: move(-1),
    a: seen(() => open("[data-key=a]")?.click()),
    r: seen(() => open("[data-key=r]")?.click()),
    s: seen(() => open("input[list]")?.select()),
    u: seen(() => undo([...decided, current].findLast(isTaken))),
    o: seen(() => follow("tr[aria-current] a.name")),
    f: () => select(document.querySelector("[data-state=refused]")),
  }),
};

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, select, textarea")) {
    if (event.key === "Escape") current ? select(current) : event.target.blur();
  } else if (Object.hasOwn(keys, event.key)) {
    event.preventDefault();
    // A key that is held down must not decide a whole page.
    if (!(event.repeat && "aru".includes(event.key))) keys[event.key]();
  }
});

addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-state=saving], [data-state=refused]")) event.preventDefault();
});

for (const row of queue) {
  row.addEventListener("submit", decide);
  row.addEventListener("click", (event) => event.target.closest("form, button") || select(row));
  row.querySelector(".outcome button").addEventListener("click", () => undo(row));
}
current?.setAttribute("aria-current", "true");
