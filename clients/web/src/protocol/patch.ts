/**
 * Applies the server's JSON Patch operations. A view's keys may be players' words, and the
 * libraries either refuse or misread `-`, `constructor` and `__proto__`.
 */
import type { Operation } from "./messages.generated";

/** The document is left as it was, and shares with the result every part that did not change. */
export function applyPatch<T>(document: T | undefined, operations: readonly Operation[]): T {
  return operations.reduce<unknown>(
    (patched, operation) => edited(patched, keysOf(operation.path), operation),
    document,
  ) as T;
}

const keysOf = (path: string) =>
  path
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));

function edited(node: unknown, [key, ...deeper]: string[], operation: Operation): unknown {
  if (key === undefined) return operation.value;
  if (typeof node !== "object" || node === null) throw new Error(`No ${operation.path} to patch`);
  const op = deeper.length ? "replace" : operation.op;
  if (Array.isArray(node)) {
    const items = [...(node as unknown[])];
    const index = key === "-" ? items.length : Number(key);
    if (op === "remove") items.splice(index, 1);
    else if (op === "add") items.splice(index, 0, operation.value);
    else items[index] = edited(items[index], deeper, operation);
    return items;
  }
  // Spreading and computed keys define own members, where assigning would set the prototype.
  if (op === "remove") {
    const members = { ...node };
    Reflect.deleteProperty(members, key);
    return members;
  }
  return { ...node, [key]: edited(own(node as Record<string, unknown>, key), deeper, operation) };
}

/** `record[key]`, but never something that every object inherits. */
export const own = <T>(record: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.prototype.hasOwnProperty.call(record, key) ? record[key] : undefined;
