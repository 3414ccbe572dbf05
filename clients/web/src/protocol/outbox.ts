import { computed, signal } from "@preact/signals-core";
import { randomId } from "./random";
import type { Stored } from "./storage";
import type { Action, Refusal } from "./types";

const REFUSALS_KEPT = 20;

export interface Command {
  id: string;
  action: Action;
  /** The latest record that its sender had seen. */
  after: number;
  refusal?: Refusal;
}

/** One seat's unanswered commands, oldest first. They outlive a reload, and its tabs share them. */
export class Outbox {
  private readonly entries = signal<readonly Command[]>([]);
  /** Commands that the server has not answered yet. */
  readonly commands = computed(() => this.entries.value.filter(({ refusal }) => !refusal));
  /** Refused commands, kept until their sender has seen why. */
  readonly refused = computed(() => this.entries.value.filter(({ refusal }) => refusal));
  /** This tab's own commands, which it keeps until it hears their answer itself. */
  private readonly listeners = new Map<string, (accepted: boolean) => void>();

  constructor(private readonly saved?: Stored<readonly Command[]>) {
    this.sync();
  }

  add(action: Action, after: number, onSettled: (accepted: boolean) => void): Command {
    const command = { id: randomId(), action, after };
    this.listeners.set(command.id, onSettled);
    this.change((entries) => [...entries, command]);
    return command;
  }

  /** Records the answer to a command. With a `refusal`, the command stays until it is dismissed. */
  settle(id: string, accepted: boolean, refusal?: Refusal): void {
    const listener = this.listeners.get(id);
    if (refusal)
      this.change((entries) =>
        entries.map((each) => (each.id === id ? { ...each, refusal } : each)),
      );
    else this.dismiss(id);
    this.listeners.delete(id);
    listener?.(accepted);
    const [oldest] = this.refused.peek().slice(0, -REFUSALS_KEPT);
    if (oldest) this.dismiss(oldest.id);
  }

  dismiss(id: string): void {
    this.change((entries) => entries.filter((command) => command.id !== id));
  }

  /** Takes in what other tabs have added or settled. */
  sync(): void {
    if (!this.saved) return;
    const own = this.entries.peek().filter(({ id }) => this.listeners.has(id));
    const shared = this.saved.read() ?? [];
    const isShared = ({ id }: Command) => shared.some((command) => command.id === id);
    this.entries.value = [
      ...own.filter((command) => !isShared(command)),
      ...shared.map((command) => own.find(({ id }) => id === command.id) ?? command),
    ];
  }

  private change(edit: (entries: readonly Command[]) => readonly Command[]): void {
    this.sync();
    this.entries.value = edit(this.entries.peek());
    this.saved?.write(this.entries.peek());
  }
}
