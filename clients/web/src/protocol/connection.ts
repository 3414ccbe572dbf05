import { batch, effect, signal } from "@preact/signals-core";
import { applyPatch, own } from "./patch";
import { ServerClock } from "./clock";
import { BUSY, Refused } from "./http";
import { Link } from "./link";
import type {
  DetailsFrame,
  ErrorFrame,
  NewsItem,
  PatchFrame,
  PollInfo,
  SaidFrame,
  StateFrame,
} from "./messages.generated";
import { Outbox, type Command } from "./outbox";
import type { Stored } from "./storage";
import { isLine, isTalk, mergeLines, SAY, type TableTalk } from "./talk";
import type { Action, ClientFrame, Line, News, Refusal, ServerFrame, View } from "./types";

const NEWS_KEPT = 500;
/** A gap shorter than this is a hiccup: what it brings is as good as seen live. */
const AWAY_MS = 4000;

type Details = DetailsFrame["game"];

export interface ConnectionOptions {
  url: string;
  /** Without one, a spectator. */
  token?: string;
  /** Where this viewer's values outlive a reload. Without it, they last as long as the object. */
  storage?: <T>(name: string) => Stored<T>;
  /** Leaves the game's details out of `you.game`, for `details()` to fetch when they are needed. */
  brief?: boolean;
  /** Hears of each refusal that is not kept in `outbox.refused`. */
  onRefusal?: (refusal: Refusal) => void;
  /** For a runtime that has no `WebSocket` of its own. */
  WebSocket?: typeof WebSocket;
}

/** One viewer's live copy of a table. Each command applies once, however the link is cut. */
export class Connection {
  readonly view = signal<View>();
  /** What has happened, without the table's chat and reactions. */
  readonly news = signal<readonly News[]>([]);
  /** The table's chat and reactions. */
  readonly talk = signal<readonly TableTalk[]>([]);
  /** The lines of each side channel that this viewer may hear. */
  readonly channels = signal<Partial<Record<string, readonly Line[]>>>({});
  readonly status = signal<"connecting" | "live" | "lost">("connecting");
  /** Set when connecting again would get the same answer. */
  readonly ended = signal<Refusal>();
  /** Why the server turned the last socket away for now. */
  readonly turnedAway = signal<Refusal>();
  /** The viewer did not see the records up to this one as they happened. */
  readonly awayUntil = signal(0);
  /** The latest record in the view. */
  readonly seq = signal(0);
  /** How many spectators the table has, this viewer among them if it is one. */
  readonly watching = signal(0);
  /** The `player` numbers of the people who are at the table now, if that is known. */
  readonly connected = signal<readonly number[]>();
  /** The spectators' latest batch of reactions: how many there were of each. */
  readonly reactions = signal<Record<string, number>>({});
  /** What the spectators are voting on, or how their last vote came out. */
  readonly poll = signal<PollInfo | null>(null);
  /** How many sockets have opened so far. */
  readonly sockets = signal(0);
  readonly outbox: Outbox;
  readonly link: Link;
  private readonly clock = new ServerClock();
  private heardAt = -Infinity;
  /** From waking until the view is known to be current. */
  private isCatchingUp = false;
  /** The commands sent on this socket. There is no such set until its state has come. */
  private sent: Set<string> | undefined;
  /** The commands that went out as they were made, so that an answer finds the player there. */
  private readonly prompt = new Set<string>();
  /** The latest request for details, with the view that it was made at. */
  private asked: { view: View; answer: Promise<Details> } | undefined;
  private readonly awaitingDetails: ((details: Details) => void)[] = [];

  constructor(readonly options: ConnectionOptions) {
    const { url, token, storage, brief } = options;
    this.outbox = new Outbox(storage?.("outbox"));
    this.link = new Link(
      url,
      {
        opened: () => {
          this.sockets.value++;
          this.forgetSocket();
          this.link.send({
            t: "hello",
            token,
            since: this.seq.peek(),
            presence: true,
            talk: true,
            audience: true,
            brief,
          });
        },
        received: (frame, roundTrip) => batch(() => this.receive(frame, roundTrip)),
        confirmed: () => (this.isCatchingUp = false),
        lost: () => {
          this.forgetSocket();
          this.connected.value = undefined;
          this.status.value = "lost";
        },
      },
      options.WebSocket,
    );
  }

  /** The server's time, in milliseconds since the epoch. It is known once there is a view. */
  serverNow(): number {
    return this.clock.now();
  }

  /** Resolves to true once the action is stored, or to false if it is refused. */
  act(action: Action): Promise<boolean> {
    if (this.ended.peek()) return Promise.resolve(false);
    return new Promise((resolve) => {
      const { id } = this.outbox.add(action, this.seq.peek(), resolve);
      if (this.sent) this.prompt.add(id);
      this.flush();
    });
  }

  /** Posts a line in a side channel, as `act` does an action. Only a spectator gives a name. */
  say(channel: string, text: string, name?: string): Promise<boolean> {
    return this.act({ type: SAY, channel, text, name });
  }

  /** What a brief view leaves out of `you.game`. It is empty if the server cannot say now. */
  details(): Promise<Details> {
    const view = this.view.peek();
    if (!view?.you) return Promise.resolve({});
    if (this.asked?.view !== view) {
      if (!this.sent || this.ended.peek()) return Promise.resolve({});
      this.asked = { view, answer: new Promise((resolve) => this.awaitingDetails.push(resolve)) };
      this.link.send({ t: "details" });
    }
    return this.asked.answer;
  }

  /** A spectator's reaction. It is not kept for later if the link is down. */
  react(reaction: string): void {
    this.link.send({ t: "react", reaction });
  }

  /** A spectator's vote, which replaces an earlier one of the same `voter`. It is not kept either. */
  vote(poll: string, seat: number, voter: string): void {
    this.link.send({ t: "vote", poll, seat, voter });
  }

  /** The page is back in view, or back online. */
  wake(): void {
    this.awayUntil.value = this.seq.peek();
    this.isCatchingUp = true;
    this.outbox.sync();
    this.link.check();
  }

  /** The first view of which `holds` is true. It rejects if the connection ends before that. */
  async until(holds: (view: View) => unknown = () => true): Promise<View> {
    let stop: (() => void) | undefined;
    try {
      return await new Promise((resolve, reject) => {
        stop = effect(() => {
          const view = this.view.value;
          if (view && holds(view)) resolve(view);
          else if (this.ended.value) reject(new Refused(this.ended.value));
        });
      });
    } finally {
      stop?.();
    }
  }

  /** Commands that are still unanswered stay in storage, for the next connection to send. */
  close(): void {
    this.link.stop();
  }

  private forgetSocket(): void {
    this.sent = undefined;
    this.prompt.clear();
    this.giveUpOnDetails();
  }

  private giveUpOnDetails(): void {
    // An answer that has come holds for as long as its view is shown.
    if (this.awaitingDetails.length) this.asked = undefined;
    for (const resolve of this.awaitingDetails.splice(0)) resolve({});
  }

  private flush(): void {
    for (const command of this.outbox.commands.peek()) {
      if (!this.sent || this.sent.has(command.id)) continue;
      this.sent.add(command.id);
      this.link.send(frameOf(command));
    }
  }

  private receive(frame: ServerFrame, roundTrip: number): void {
    if ("now" in frame && frame.now !== undefined) this.clock.hear(frame.now, roundTrip);
    if (frame.t === "state") this.replace(frame);
    else if (frame.t === "patch") this.patch(frame);
    else if (frame.t === "details") this.awaitingDetails.shift()?.(frame.game);
    else if (frame.t === "said") this.hear(frame);
    else if (frame.t === "error") this.refuse(frame);
    else if (frame.t === "audience") {
      if (Object.keys(frame.reactions).length) this.reactions.value = frame.reactions;
      this.poll.value = frame.poll;
    }
    // Another tab may have left commands that it cannot send.
    else if (frame.t === "pong") this.flush();
    else if ((frame.t as string) === "presence") {
      this.watching.value = frame.watching;
      this.connected.value = frame.connected;
    }
    if (frame.t !== "error") this.heardAt = performance.now();
  }

  private replace({ seq, view, news }: StateFrame): void {
    // After lost history the server sends news again from the start.
    const isOlder = (item: NewsItem) => item.seq < (news[0]?.seq ?? seq + 1);
    this.news.value = this.news.value.filter(isOlder);
    this.talk.value = this.talk.value.filter(isOlder);
    this.show(seq, view, news);
    if (performance.now() - this.heardAt > AWAY_MS) this.awayUntil.value = seq;
    this.isCatchingUp = false;
    this.turnedAway.value = undefined;
    this.status.value = "live";
    this.sent = new Set();
    this.outbox.sync();
    this.flush();
  }

  private patch({ seq, ops, news = [], acks = [] }: PatchFrame): void {
    this.show(seq, applyPatch<View>(this.view.value, ops), news);
    for (const id of acks) this.settle(id, true);
  }

  private show(seq: number, view: View, items: NewsItem[]): void {
    this.seq.value = seq;
    this.view.value = view;
    if (this.isCatchingUp) this.awayUntil.value = seq;
    const news = items.filter((item) => !isTalk(item)) as News[];
    const talk = items.filter(isTalk);
    if (news.length) this.news.value = [...this.news.value, ...news].slice(-NEWS_KEPT);
    if (talk.length) this.talk.value = [...this.talk.value, ...talk].slice(-NEWS_KEPT);
  }

  private hear({ channel, lines }: SaidFrame): void {
    const merged = mergeLines(own(this.channels.value, channel) ?? [], lines).slice(-NEWS_KEPT);
    this.channels.value = { ...this.channels.value, [channel]: merged };
    for (const { id, action } of this.outbox.commands.value)
      if (action.channel === channel && lines.some((line) => line.id === id)) this.settle(id, true);
  }

  private refuse({ id, code, message, final }: ErrorFrame): void {
    const refusal = { code, message };
    const commands = this.outbox.commands.value;
    if (id === undefined) this.giveUpOnDetails();
    if (final) {
      this.link.stop();
      this.ended.value = refusal;
      for (const command of commands) this.settle(command.id, false);
      return;
    }
    if (id === undefined && BUSY.includes(code)) {
      this.turnedAway.value = refusal;
      return;
    }
    const command = commands.find((each) => each.id === id);
    // A passing notice would lose a line's words, and be missed by one who tapped long ago.
    const isKept = command && (isLine(command.action) || !this.prompt.has(command.id));
    if (command) this.settle(command.id, false, isKept ? refusal : undefined);
    if (!isKept && (command ?? id === undefined)) this.options.onRefusal?.(refusal);
  }

  private settle(id: string, accepted: boolean, kept?: Refusal): void {
    this.prompt.delete(id);
    this.outbox.settle(id, accepted, kept);
  }
}

function frameOf({ id, action }: Command): ClientFrame {
  const { type, ...line } = action;
  return type === SAY ? ({ t: "say", id, ...line } as ClientFrame) : { t: "act", id, action };
}
