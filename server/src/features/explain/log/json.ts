import { createScanner } from "jsonc-parser";

type Message = Map<string, string>;

const KEYS = "@level|@message|severity|summary|detail|address|filename|line|context|code";
const FIELD = new RegExp(`"(${KEYS})": ?(?=["\\d])`, "g");
const STARTS_JSON = /"(?:@level|@message|@timestamp|diagnostics?|severity|summary|snippet)": ?["{[]/;
const ENDS_JSON = /^\s*(?:$|Error: |Warning: |[╷╵])/;

/**
 * Rewrites the `-json` output among the lines as Terraform's boxed text. It picks out fields and does not parse,
 * so that a message which is cut short, wrapped or indented still counts.
 */
export function jsonAsText(lines: readonly string[]): string[] {
  const parts: string[][] = [];
  let json: string[] = [];
  for (const line of [...lines, ""]) {
    if (STARTS_JSON.test(line) || (json.length > 0 && !ENDS_JSON.test(line))) {
      json.push(line.trim());
      if (!/"type": ?"\w{1,30}"\}$/.test(line.trimEnd())) continue;
      parts.push(messagesIn(json.join(" ")).flatMap(asText));
    } else parts.push([...messagesIn(json.join(" ")).flatMap(asText), line]);
    json = [];
  }
  return parts.flat();
}

function messagesIn(json: string): Message[] {
  if (json === "") return [];
  const scanner = createScanner(json);
  let message: Message = new Map();
  const messages = [message];
  let end = 0;
  for (const { 0: label, 1: key = "", index } of json.matchAll(FIELD)) {
    if (index < end) continue;
    scanner.setPosition(index + label.length);
    scanner.scan();
    end = scanner.getPosition();
    if (key === "@level" || (key === "severity" && message.has(key))) messages.push((message = new Map()));
    if (!message.has(key)) message.set(key, scanner.getTokenValue());
  }
  return messages;
}

function asText(message: Message): string[] {
  const field = (key: string) => message.get(key) ?? "";
  const level = field("severity") || field("@level");
  const heading = /^(?:Error|Warning): /.test(field("@message"))
    ? field("@message")
    : message.has("summary") && `${level.startsWith("warn") ? "Warning" : "Error"}: ${field("summary")}`;
  if (!heading && !message.has("address") && !message.has("detail")) return [field("@message")];
  const context = field("context") && `, in ${field("context")}`;
  const lines = [
    heading || "",
    field("address") && `with ${field("address")},`,
    field("filename") && `on ${field("filename")} line ${field("line") || 1}${context}:`,
    field("code") && `${field("line") || 1}: ${field("code").replace(/\s+/g, " ")}`,
    "",
    field("detail"),
  ];
  return ["╷", ...lines.flatMap((line) => line.split("\n")), "╵"];
}
