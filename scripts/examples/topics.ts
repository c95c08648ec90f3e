import { readdirSync } from "node:fs";
import { basename } from "node:path";
import type { Topic } from "./lesson.ts";

export const TOPIC_NAMES = readdirSync(new URL("topics", import.meta.url)).map((file) =>
  basename(file, ".ts"),
);

export async function loadTopic(name: string): Promise<Topic> {
  return (await import(`./topics/${name}.ts`)).default;
}
