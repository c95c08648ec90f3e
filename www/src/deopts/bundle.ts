/** A log and its program's files as one attachment, so that they are kept or dropped together. */

const DIGITS = 10;

export function bundle(files: readonly File[]): File {
  const index = new Blob([JSON.stringify(files.map(({ name, size }) => [name, size]))]);
  return new File([String(index.size).padStart(DIGITS), index, ...files], "the log");
}

export async function unbundle(whole: Blob): Promise<File[]> {
  let at = 0;
  const next = (size: number) => {
    at += size;
    return whole.slice(at - size, at);
  };
  const indexSize = Number(await next(DIGITS).text());
  const index: [string, number][] = JSON.parse(await next(indexSize).text());
  return index.map(([name, size]) => new File([next(size)], name));
}
