// Changes a slot's contents to new HTML in place, so that focus, scrolling, half-typed text and
// open sections survive. A slot inside it is left for its own update.

export function fill(slot, html) {
  const range = document.createRange();
  range.selectNodeContents(slot);
  morphChildren(slot, range.createContextualFragment(html));
}

function morphChildren(old, fresh) {
  let next = old.firstChild;
  const wanted = new Set([...fresh.children].map((child) => child.id));
  const keyed = new Map([...old.children].filter((c) => c.id).map((c) => [c.id, c]));
  const drop = () => {
    const gone = next;
    next = next.nextSibling;
    gone.remove();
  };
  for (const node of [...fresh.childNodes]) {
    while (next?.id && !wanted.has(next.id)) drop();
    const alike = next && !next.id && next.nodeName === node.nodeName ? next : null;
    const twin = node.id ? keyed.get(node.id) : alike;
    if (twin && twin === next) next = next.nextSibling;
    else old.insertBefore(twin ?? node, next);
    if (twin) morph(twin, node);
  }
  while (next) drop();
}

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.hasAttribute("data-slot")) return;
  const live = old.matches("input[data-do], select[data-do]");
  const { value, checked } = fresh;
  const typing = old === document.activeElement && old.type !== "checkbox" && old.matches("input");
  const kept = typing && old.defaultValue === fresh.defaultValue;
  if (!old.isEqualNode(fresh)) {
    for (const { name } of [...old.attributes]) {
      if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    morphChildren(old, fresh);
  }
  if (live && !kept) Object.assign(old, { value }, "checked" in old ? { checked } : {});
}

// A control shows what the server holds, until the server says otherwise.
export function reset(control) {
  if (control.options) for (const each of control.options) each.selected = each.defaultSelected;
  else Object.assign(control, { value: control.defaultValue, checked: control.defaultChecked });
}
