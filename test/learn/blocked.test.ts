import { expect, test } from "vitest";
import { createEditor } from "../../shared/edit/editor.js";
import { learn } from "../../shared/learn/learn.js";
import { embeddedModel } from "../../shared/model/manifest.js";
import { houseStyle } from "../support/customer.js";
import { scratch } from "../support/environment.js";

const draft = {
  src: "Click the button to open the file.",
  mt: "Klicken Sie auf den Schaltfläche, um die Datei zu öffnen.",
};

async function editWith(blocked) {
  const model = scratch();
  const options = { languages: { source: "en", target: "de" }, estimator: false, threads: 1 };
  await learn(houseStyle(3), { ...options, out: model, base: embeddedModel(), blocked });
  const editor = await createEditor({ ...options, model, strictness: "bold" });
  const [edit] = await editor.edit([draft]).finally(editor.close);
  return edit.text ?? draft.mt;
}

test("a block binds the neural members too", async () => {
  expect(await editWith([])).toContain("auf die Schaltfläche");
  expect(await editWith([{ from: "den", to: "die" }])).not.toContain("auf die Schaltfläche");
});
