// The Prep view. The server builds the encounter from the form each time, and words every answer.
const $ = (id) => document.getElementById(id);
const { gm, fighting } = document.querySelector(".prep").dataset;
const form = $("setup");
const kept = JSON.parse(sessionStorage.getItem("prep") ?? "{}");
let { counts = {}, added = [], ran = "" } = kept;
let party = "party";
let looks = 0;
let poll;

const setup = () => ({ ...Object.fromEntries(new FormData(form)), counts, added });
const fight = () => JSON.stringify({ ...setup(), name: "" });
const remember = () => sessionStorage.setItem("prep", JSON.stringify({ ...setup(), ran }));

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function complain(words) {
  $("error").textContent = words ?? "";
  $("error").hidden = !words;
  if (words) $("error").scrollIntoView({ block: "nearest" });
}

async function ask(path, order) {
  const request = order && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ setup: setup(), ...order }),
  };
  try {
    const answer = await fetch(`${gm}/prep/${path}`, request);
    return answer.ok ? await answer.json() : { error: await answer.text() };
  } catch {
    return { error: "The table is not answering. Start it again, and reload this page." };
  }
}

function stepper(name, count, set) {
  const shown = make("b", {}, count);
  const button = (sign, step, word) =>
    make("button", { type: "button", ariaLabel: `${word} ${name}`, onclick() {
      count = Math.min(100, Math.max(0, count + step));
      shown.textContent = count;
      set(count);
      look();
    } }, sign);
  const row = [make("span", {}, name), button("−", -1, "Fewer"), shown, button("+", 1, "More")];
  return make("div", { className: "prep-line prep-count" }, ...row);
}

async function look() {
  added = added.filter((monster) => monster.count > 0);
  remember();
  $("stale").hidden = ran === fight();
  $("saved").textContent = "";
  const mine = ++looks;
  const seen = await ask("look", {});
  if (mine !== looks) return seen;
  complain(seen.error);
  if (!seen.groups) return seen;
  const rows = [
    ...seen.groups
      .filter((group) => group.foe)
      .map(({ name, count }) => stepper(name, counts[name] ?? count, (n) => (counts[name] = n))),
    ...added.map((monster, index) =>
      stepper(seen.added[index].name, monster.count, (n) => (monster.count = n))),
  ];
  // Rows that have not changed stay, and so keep the keyboard's focus.
  const words = (elements) => [...elements].map((each) => each.textContent).join("\n");
  if (words(rows) !== words($("counts").children)) $("counts").replaceChildren(...rows);
  $("caveats").innerHTML = seen.caveats ?? "";
  $("grid").innerHTML = seen.grid ?? "";
  if (seen.error) return seen;
  party = seen.party;
  form.elements.name.placeholder = seen.name;
  const chosen = $("who").value;
  $("who").replaceChildren(
    ...seen.foes.map(([value, name]) => new Option(name, value, false, value === chosen)),
  );
  return seen;
}

async function add(sheet) {
  const monster = { sheet, count: 1 };
  added.push(monster);
  const seen = await look();
  if (!seen.groups) added = added.filter((each) => each !== monster);
  remember();
  return Boolean(seen.groups);
}

function follow(status) {
  clearTimeout(poll);
  $("running").hidden = !status.running;
  if (status.error) complain(status.error);
  if (status.running) {
    $("words").textContent = status.words;
    $("done").value = status.done ?? 0;
    poll = setTimeout(async () => follow(await ask("status")), 250);
  }
  $("result").hidden = !status.html;
  if (!status.html) return;
  $("title").textContent = status.title;
  $("subtitle").textContent = status.subtitle;
  $("report").innerHTML = status.html;
  $("stories").replaceChildren(
    ...Object.entries(status.stories).map(([name, text]) =>
      make("details", { className: "sheet" }, make("summary", {}, `Replay: ${name}`), make("pre", {}, text))),
  );
}

async function run(order) {
  complain();
  ran = fight();
  remember();
  $("stale").hidden = true;
  follow(await ask("run", order));
  $("running").scrollIntoView({ block: "nearest" });
}

function start() {
  for (const field of form.elements) {
    const known = !field.options || [...field.options].some((each) => each.value === kept[field.name]);
    if (field.name in kept && known) field.value = kept[field.name];
  }
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = ({ target }) => {
    if (target.name === "source") counts = {};
    if (target.name === "name") remember();
    else if (target.name) look();
  };
  $("monster").onchange = ({ target }) => {
    add(target.value);
    target.value = "";
  };
  $("paste").onclick = async () => {
    if (await add($("pasted").value)) $("pasted").value = "";
  };
  $("simulate").onclick = () => run({ task: "simulate" });
  $("sweep").onclick = () => {
    const tactics = form.elements.party_tactics.value ? "" : `, ${party}.tactics=plain/sharp`;
    const numbers = `${$("from").value}..${$("to").value}`;
    run({ task: "compare", variants: `${$("who").value}.count=${numbers}${tactics}` });
  };
  $("find").onclick = () => run({ task: "find", who: $("who").value, target: +$("target").value });
  $("compare").onclick = () => run({ task: "compare", variants: $("variants").value });
  $("stop").onclick = () => ask("stop", {});
  $("save").onclick = async () => {
    const { name, error } = await ask("save", {});
    complain(error);
    $("saved").textContent = error ? "" : `“${name}” is under Encounters at the table.`;
  };
  $("play").onclick = async () => {
    if (fighting && !confirm("A fight is under way. Open this one instead? Undo brings it back.")) return;
    const { error } = await ask("play", {});
    complain(error);
    if (!error) location.assign(gm);
  };
  look();
  ask("status").then(follow);
}

if (form) start();
