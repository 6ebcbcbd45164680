// Asking the server. These scripts share the report's scope, and fill in its `server`.

/** Return the server's answer. With a `form`, post that. A refusal is thrown, with the server's message. */
async function askServer(path, parameters = [], form) {
  const options = form && { method: "POST", body: new URLSearchParams(form) };
  const stopped = "The server does not answer. Start “gramprof explore” again, and open the address that it prints.";
  const response = await fetch(`${path}?${new URLSearchParams(parameters)}`, options).catch(() => null);
  if (!response || response.status === 403) throw new Error(stopped);
  const answer = await response.json().catch(() => ({ error: `The server failed (${response.status}).` }));
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

const failureNote = (error) => h("p.caution.failure", { role: "alert" }, error.message);

/** A labelled field of a form. */
const formField = (label, control, hint) => h("label.field", h("span", label), control, hint && h("small", hint));
const textInput = (name, value, more) =>
  h("input", { name, value, autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...more });

/** Some text with a button that copies it. */
function copyable(text, label, element = h("pre", { tabindex: 0 }, text)) {
  const status = h("span.quiet", { role: "status" });
  const onclick = () =>
    navigator.clipboard.writeText(text).then(
      () => (status.textContent = "Copied."),
      () => {
        getSelection().selectAllChildren(element);
        status.textContent = "It is selected: copy it with the keyboard.";
      },
    );
  return h("div.copyable", element, h("p", h("button.button", { onclick }, label), " ", status));
}

const session = await askServer("state");
document.querySelector("header").after(...session.warnings.map((text) => h("p.caution.session-warning", text)));
