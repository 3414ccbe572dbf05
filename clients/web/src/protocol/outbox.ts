import { signal, type Signal } from "@preact/signals";
import { randomId } from "./random";
import type { Stored } from "./storage";
import type { Action } from "./types";

export interface Command {
  id: string;
  action: Action;
}

/** Commands whose fate is unknown, oldest first. They outlive a reload. */
export class Outbox {
  readonly commands: Signal<readonly Command[]>;
  private readonly listeners = new Map<string, (accepted: boolean) => void>();

  constructor(private readonly saved?: Stored<readonly Command[]>) {
    this.commands = signal(saved?.read() ?? []);
  }

  add(action: Action, onSettled: (accepted: boolean) => void): Command {
    const command = { id: randomId(), action };
    this.listeners.set(command.id, onSettled);
    this.keep([...this.commands.value, command]);
    return command;
  }

  settle(id: string, accepted: boolean): void {
    this.keep(this.commands.value.filter((command) => command.id !== id));
    this.listeners.get(id)?.(accepted);
    this.listeners.delete(id);
  }

  private keep(commands: readonly Command[]): void {
    this.commands.value = commands;
    this.saved?.write(commands);
  }
}
