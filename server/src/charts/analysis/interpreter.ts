import {
  currentSerial,
  literal,
  NIL,
  scalarsOf,
  truthOf,
  union,
  UNKNOWN,
  type Value,
} from "./abstract-value.js";
import { SAYS_GONE } from "./demands.js";
import { Evaluator, type Runtime } from "./evaluator.js";
import type { Frame } from "./frame.js";
import { guardsOf } from "./guards.js";
import type { Action, Block, Statement } from "./template/syntax.js";

const MAX_UNROLLED_ITEMS = 64;
const MAX_LOOP_ROUNDS = 4;

/** Runs the statements of one template, taking every branch that may be taken. */
export class Interpreter {
  private readonly evaluator: Evaluator;

  constructor(
    private readonly runtime: Runtime,
    private readonly frame: Frame,
  ) {
    this.evaluator = new Evaluator(runtime, frame);
  }

  run(statements: readonly Statement[]): void {
    this.runtime.heap.spend((statements.length + 1) * (1 + (this.frame.size >> 3)));
    for (const statement of statements) {
      if (statement.kind === "text") {
        this.runText(statement.text);
        continue;
      }
      this.runtime.consumer.site = this.frame.siteAt(statement.offset);
      if (statement.kind === "action") this.runAction(statement);
      else if (statement.kind === "range") this.frame.scoped(() => this.runRange(statement));
      else this.frame.scoped(() => this.runBranches(statement));
    }
  }

  private runText(text: string): void {
    const { frame } = this;
    frame.write(literal(text));
    if (this.runtime.consumer.site.file.endsWith("NOTES.txt") && SAYS_GONE.test(text)) {
      const message = text
        .replace(/[#*=]{2,}/g, " ")
        .replace(/\s+/g, " ")
        .trim();
      frame.demands.push({ kind: "note", message, guards: frame.guards });
    }
  }

  private runAction({ expression, inQuotes }: Action): void {
    const value = this.evaluator.evaluate(expression);
    if (expression.kind === "assign") return;
    const scalars = scalarsOf(value);
    // Helm prints a missing value as nothing.
    const text = scalars?.flatMap((scalar) => literal(String(scalar ?? "")));
    this.frame.write(text ?? this.runtime.consumer.render(value, inQuotes ? "quoted" : "printed"));
  }

  private runBranches({ kind, expression, body, otherwise }: Block): void {
    const { frame } = this;
    const { heap, consumer } = this.runtime;
    const value = this.evaluator.evaluate(expression);
    consumer.touch(value, { kind: "tested" });
    const truth = truthOf(value);
    const scene = { frame, heap, site: consumer.site };
    const runBody = () => {
      if (kind === "with")
        frame.declare(
          ".",
          value.filter((atom) => truthOf([atom]) !== false),
        );
      this.run(body);
    };
    if (truth !== undefined) return truth ? runBody() : this.run(otherwise);
    const before = frame.snapshot();
    frame.guarded(guardsOf(expression, true, scene), () => frame.scoped(runBody));
    const afterBody = frame.snapshot();
    frame.restore(before);
    if (otherwise.length > 0) {
      frame.guarded(guardsOf(expression, false, scene), () => frame.scoped(() => this.run(otherwise)));
    }
    frame.join(afterBody);
  }

  private runRange(block: Block): void {
    const { frame } = this;
    const { expression, otherwise, jumps } = block;
    const collection = this.evaluator.evaluate(expression.kind === "assign" ? expression.value : expression);
    this.runtime.consumer.touch(collection, { kind: "ranged", keys: undefined });
    const before = frame.snapshot();
    const { maySkip } = frame;
    frame.maySkip ||= jumps;
    const lists = collection.flatMap((atom) => (atom.kind === "list" && atom.isExact ? [atom.items] : []));
    const isExact = lists.length === collection.length && lists.flat().length <= MAX_UNROLLED_ITEMS;
    frame.guarded(isExact && lists.length === 1 && !jumps ? [] : [undefined], () => {
      if (isExact) this.unroll(block, lists);
      else this.repeat(block, collection);
    });
    frame.maySkip = maySkip;
    if (otherwise.length === 0) return;
    const afterLoop = frame.snapshot();
    frame.restore(before);
    frame.guarded([undefined], () => frame.scoped(() => this.run(otherwise)));
    frame.join(afterLoop);
  }

  /** Follows literal lists item by item, as charts walk paths such as `splitList "." "auth.password"`. */
  private unroll(block: Block, lists: readonly (readonly Value[])[]): void {
    const before = this.frame.snapshot();
    let afterOthers: readonly Value[] = [];
    for (const items of lists) {
      this.frame.restore(before);
      items.forEach((item, index) => this.runRound(block, literal(index), item));
      this.frame.join(afterOthers);
      afterOthers = this.frame.snapshot();
    }
  }

  /** Runs the body until a round passes no more of the user's values on to the next. */
  private repeat(block: Block, collection: Value): void {
    const { heap, consumer } = this.runtime;
    const members = heap.members(collection);
    const keys = heap.keys(collection);
    const [oldestBefore, firstSerial] = [heap.oldestChanged, currentSerial()];
    let oldest = oldestBefore;
    let passedOn: Value = [];
    for (let round = 1; ; round++) {
      const before = this.frame.snapshot();
      const [sharedChanges, vague] = [heap.sharedChanges, this.frame.countVague()];
      heap.oldestChanged = Infinity;
      this.runRound(block, keys.length > 0 ? keys : UNKNOWN, members.length > 0 ? members : NIL);
      const changedDict = heap.oldestChanged <= firstSerial || heap.sharedChanges > sharedChanges;
      oldest = Math.min(oldest, heap.oldestChanged);
      const changed = [...this.frame.widen(before), ...(changedDict ? before.flat() : [])];
      if (changed.length === 0) break;
      const references = heap
        .leaves(changed, (dict) => !dict.isContext)
        .filter((atom) => atom.kind === "reference");
      const all = union(passedOn, references);
      if (round > 1 && all === passedOn && this.frame.countVague() === vague) break;
      if (round === MAX_LOOP_ROUNDS) {
        consumer.lose(all.slice(passedOn.length));
        break;
      }
      passedOn = all;
    }
    heap.oldestChanged = oldest;
  }

  private runRound({ expression, body }: Block, key: Value, member: Value): void {
    const { frame } = this;
    frame.scoped(() => {
      if (expression.kind === "assign") {
        expression.names.forEach((name, index) => {
          const value = index === expression.names.length - 1 ? member : key;
          if (expression.declares) frame.declare(name, value);
          else frame.assign(name, value);
        });
      }
      frame.declare(".", member);
      this.run(body);
    });
  }
}
