import { copyModel, embeddedModel, readManifest, writeManifest } from "../shared/model/manifest.js";

/** Writes the embedded model with only its searching member, and gives the folder. */
export async function oneMember(folder: string): Promise<string> {
  const manifest = await readManifest(embeddedModel());
  await copyModel(embeddedModel(), folder);
  await writeManifest(folder, {
    ...manifest,
    members: manifest.members.slice(0, 1),
    weights: { ...manifest.weights, [manifest.members[0].name]: 1 },
  });
  return folder;
}
