import { MAX_FILE_LENGTH, type PassedLimit } from "../passed-limit.js";
import { matchesPattern, type Pattern } from "./abstract-value.js";
import type { Heap } from "./heap.js";
import { parseTemplate } from "./template/parse.js";
import type { Statement, Template } from "./template/syntax.js";

const CHARACTERS_PER_STEP = 32;

/** Something to run: a file, a named template, or text given to `tpl`. */
export interface Routine {
  readonly id: number;
  readonly body: readonly Statement[];
  /** Undefined for text given to `tpl`, whose uses are put down to the call. */
  readonly file: string | undefined;
}

interface Candidate {
  readonly routine: Routine;
  readonly text: string;
  readonly isFromTopChart: boolean;
}

/** The named templates of a chart and all its subcharts, which share one namespace. */
export class Library {
  /** False when a dependency is not at hand, and so may define more. */
  isComplete = true;
  /** The first file that is past one. */
  limit: PassedLimit | undefined;
  private readonly candidates = new Map<string, Candidate[]>();
  private readonly parsed = new Map<string, Template>();
  private readonly texts = new Map<string, Routine | undefined>();
  private count = 0;

  constructor(private readonly heap: Heap) {}

  /** Undefined when the file does not parse. The top chart's files must come first. */
  addFile(name: string, file: string, source: string): Routine | undefined {
    const template = this.parsed.get(source) ?? this.parse(source);
    this.parsed.set(source, template);
    if (template.limit) this.limit ??= { file, limit: template.limit };
    if (template.broken) return undefined;
    const routine = this.addTemplate(template, file);
    this.candidates.set(name, [{ routine, text: source, isFromTopChart: false }]);
    return routine;
  }

  /** Undefined when the text does not parse. */
  parseText(source: string): Routine | undefined {
    if (!this.texts.has(source)) {
      const template = this.parse(source);
      this.texts.set(source, template.broken ? undefined : this.addTemplate(template, undefined));
    }
    return this.texts.get(source);
  }

  private parse(source: string): Template {
    const template = parseTemplate(source);
    this.heap.spend(template.tokenCount + Math.min(source.length, MAX_FILE_LENGTH) / CHARACTERS_PER_STEP);
    return template;
  }

  private addTemplate({ body, definitions }: Template, file: string | undefined): Routine {
    const isFromTopChart = file?.startsWith("templates/") ?? false;
    for (const { name, body: definedBody, text } of definitions) {
      // The top chart's definition wins. Among subcharts that depends on which are enabled, so all are kept.
      const others = this.candidates.get(name) ?? [];
      this.heap.spend(others.length);
      const isHidden = (other: Candidate) =>
        other.isFromTopChart && file?.startsWith("charts/") && other.text.trim();
      if (others.some((other) => other.text === text || isHidden(other))) continue;
      const routine = { id: this.count++, body: definedBody, file };
      this.candidates.set(name, [...others, { routine, text, isFromTopChart }]);
    }
    return { id: this.count++, body, file };
  }

  find(name: Pattern): Routine[] {
    if (name.length > 1) this.heap.spend(this.candidates.size >> 4);
    const names =
      name.length === 1 ? name : [...this.candidates.keys()].filter((key) => matchesPattern(name, key));
    return names.flatMap((key) => this.candidates.get(key) ?? []).map(({ routine }) => routine);
  }
}
