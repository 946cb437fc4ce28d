import { listValue, stringValue } from "../values/make.js";
import type { Arguments } from "./arguments.js";
import { defineFunction, type FunctionTable } from "./function.js";

/** IPv4 only: other prefixes give an unknown. */
export const networkFunctions: FunctionTable = {
  cidrhost: defineFunction(2, (args) => {
    const { start, size } = network(args);
    const host = args.integer(1);
    if (host >= size || host < -size) args.reject("the prefix has no such host");
    return stringValue(dotted(start + (host < 0 ? size + host : host)), args.origin);
  }),

  cidrsubnet: defineFunction(3, (args) => {
    const { start, size, length } = network(args);
    const bits = args.integer(1);
    const index = args.integer(2);
    if (bits < 0 || index < 0) args.giveUp();
    if (length + bits > 32 || index >= 2 ** bits) args.reject("the prefix has no such subnet");
    return stringValue(`${dotted(start + (index * size) / 2 ** bits)}/${length + bits}`, args.origin);
  }),

  cidrsubnets: defineFunction([1, Infinity], (args) => {
    const { start, size, length } = network(args);
    let next = 0;
    const subnets = args.values.slice(1).map((value) => {
      const bits = args.integer(value);
      if (bits < 1 || length + bits > 32) args.reject("the prefix has no such subnet");
      const subnetSize = size / 2 ** bits;
      const offset = Math.ceil(next / subnetSize) * subnetSize;
      if ((next = offset + subnetSize) > size) args.reject("the prefix has no room for the subnets");
      return stringValue(`${dotted(start + offset)}/${length + bits}`, args.origin);
    });
    return listValue(subnets, args.origin);
  }),

  cidrnetmask: defineFunction(1, (args) => stringValue(dotted(2 ** 32 - network(args).size), args.origin)),
};

function network(args: Arguments): { start: number; size: number; length: number } {
  const prefix = args.string(0);
  if (prefix.includes(":")) args.giveUp();
  const octets = /^(\d+)\.(\d+)\.(\d+)\.(\d+)\/(\d+)$/.exec(prefix)?.slice(1).map(Number) ?? [];
  const length = octets.pop();
  if (length === undefined || length > 32 || octets.some((octet) => octet > 255)) {
    return args.reject("the prefix is not in CIDR notation");
  }
  const address = octets.reduce((sum, octet) => sum * 256 + octet, 0);
  const size = 2 ** (32 - length);
  return { start: address - (address % size), size, length };
}

function dotted(address: number): string {
  return [24, 16, 8, 0].map((shift) => (address >>> shift) & 255).join(".");
}
