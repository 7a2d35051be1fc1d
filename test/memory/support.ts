import { createEditor } from "../../shared/edit/editor.js";
import { buildMemory } from "../../shared/propose/memory/store/index.js";

export const FRENCH = { source: "en", target: "fr" };

const unitOf = (unit) =>
  Array.isArray(unit) ? { src: unit[0], target: unit[1], ...unit[2] } : unit;

/** Edits drafts with nothing but a memory, whose units may be given as `[src, target, more]`. */
export async function editWith(units, drafts, languages = FRENCH, options = {}) {
  const memories = [buildMemory(units.map(unitOf), { languages, tokenized: false })];
  const editor = await createEditor({
    model: "none",
    estimator: false,
    memories,
    threads: 1,
    ...options,
  });
  return editor.edit(drafts).finally(editor.close);
}

/** What is delivered, and what is only suggested. */
export const fateOf = (edit) => ({ text: edit.text, suggested: edit.suggestions?.[0].text });

export const tmxOf = (units, target = "fr") => `<?xml version="1.0" encoding="UTF-8"?>
<tmx version="1.4"><header srclang="en"/><body>
${units
  .map(
    ([src, text, attributes = ""]) =>
      `<tu ${attributes}><tuv xml:lang="en"><seg>${src}</seg></tuv><tuv xml:lang="${target}"><seg>${text}</seg></tuv></tu>`,
  )
  .join("\n")}
</body></tmx>
`;

const THINGS = [
  ["folder", "dossier"],
  ["report", "rapport"],
  ["chart", "graphique"],
  ["profile", "profil"],
  ["filter", "filtre"],
  ["calendar", "calendrier"],
  ["contract", "contrat"],
  ["ticket", "billet"],
  ["printer driver", "pilote"],
  ["template", "modèle"],
];
const FRAMES = [
  ["Select the # that you want to delete.", "Sélectionnez le # à supprimer."],
  ["Enter a name for the new #.", "Saisissez un nom pour le nouveau #."],
  ["Displays the current # in a window.", "Affiche le # actif dans une fenêtre."],
  ["The # could not be saved.", "Le # n'a pas pu être enregistré."],
  ["Enter a password to protect the #.", "Saisissez un mot de passe pour protéger le #."],
  ["Select a colour for this #.", "Sélectionnez une couleur pour ce #."],
];

/** A product's memory. It lacks one frame of each thing, so that new text has near matches only. */
export const PRODUCT = FRAMES.flatMap((frame, f) =>
  THINGS.filter((_, t) => t % FRAMES.length !== f).map((thing) =>
    frame.map((side, k) => side.replace("#", thing[k])),
  ),
);
