/** Users' text goes into Markdown through these, so that it stays text. */
export function codeBlock(text: string, language: string): string {
  const fence = "`".repeat(Math.max(3, longestBacktickRun(text) + 1));
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

export function inlineCode(text: string): string {
  const fence = "`".repeat(longestBacktickRun(text) + 1);
  const padding = text === "" || text.includes("`") ? " " : "";
  return `${fence}${padding}${text.replace(/\r?\n|\r/g, " ")}${padding}${fence}`;
}

export function plainText(text: string): string {
  return text.replace(/[\\`*_[\]<>#|~&!$]/g, "\\$&");
}

/** Keeps the lines and their indentation. Only a web address becomes more than text: a link to itself. */
export function plainLines(text: string): string {
  return text
    .split(/\r?\n|\r/)
    .map((line) =>
      line
        .split(/(https?:\/\/[^\s<>`"')\]]*[\w/])/)
        .map((part, index) => (index % 2 === 1 ? `<${part}>` : plainText(part)))
        .join("")
        .replace(/^[-+=]|(?<=^\d+)[.)]/, "\\$&")
        .replace(/^[ \t]+/, (indent) => "&nbsp;".repeat(indent.length)),
    )
    .join("  \n");
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
