let segmenter: Intl.Segmenter | undefined;

/** Terraform counts what a reader sees as one character, and so takes CRLF as one. */
export function charactersOf(text: string): string[] {
  if (/^[\t\n -~]*$/.test(text)) return text.split("");
  segmenter ??= new Intl.Segmenter();
  const characters: string[] = [];
  // By line, because segmenting takes time that grows with the square of the length.
  for (const line of text.split(/(?<=\n)/)) {
    for (const { segment } of segmenter.segment(line)) characters.push(segment);
  }
  return characters;
}
