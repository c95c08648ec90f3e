import { closeDialog, desk, openDoc } from "../model/index.ts";
import { loadExample } from "./catalogue.ts";

export async function openExample(id: string): Promise<void> {
  closeDialog();
  const wanted = desk.begin();
  const example = await loadExample(id);
  if (example && wanted()) desk.show(openDoc(example.scene, { example }));
}
